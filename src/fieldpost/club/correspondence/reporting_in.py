"""A message to a game that has not started: a sealed bid, and a share in the dice."""

import re
from dataclasses import dataclass, field

from fieldpost.club.correspondence import answers
from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.models import Member
from fieldpost.tables import Fault, Passage

_BID = re.compile(r"(?:i |my |sealed )?bid(?: is)? ?[:=]? ?([0-9]{1,6})(?: ?ipcs?)?[.!]?", re.I)
_SHARE = re.compile(r"(?:dice|share) ?: ?(.*)", re.I)
_ACCEPT = re.compile(r"(?:i )?(?:report(?:ing)? in|accept|(?:am )?ready)[.!]?", re.I)
_DECLINE = re.compile(r"(?:i )?decline[.!]?", re.I)

EXAMPLE_SHARE = "any words of your own"
MOST_FAULTS = 25


@dataclass
class Reading:
    bid: int | None = None
    words: str = ""
    declines: bool = False
    understood: int = 0
    faults: list[Fault] = field(default_factory=list)


def read(text: str) -> Reading:
    reading = Reading()
    for number, written in enumerate(answers.lines_of(text), 1):
        if line := " ".join(written.split()):
            if not (trouble := _read_line(line, reading)):
                reading.understood += 1
            elif len(reading.faults) < MOST_FAULTS:
                reading.faults.append(Fault(number, "unreadable", "report-in", trouble))
    return reading


def _read_line(line: str, reading: Reading) -> str:
    """Gives what is wrong with it, if anything."""
    if found := _BID.fullmatch(line):
        if reading.bid not in (None, int(found[1])):
            return "That is a second bid. Send only one."
        reading.bid = int(found[1])
    elif found := _SHARE.fullmatch(line):
        reading.words = f"{reading.words} {found[1]}".strip()
    elif _DECLINE.fullmatch(line):
        reading.declines = True
    elif not _ACCEPT.fullmatch(line):
        return "The game has not started. It takes `Bid 9`, `Dice: some words` or `Report in`."
    return ""


def take(game: Game, member: Member, text: str, *, trial: bool) -> Answer:
    reading = read(text)
    if reading.faults:
        return answers.faulty(text, reading.faults)
    if not reading.understood:
        return answers.refused("There is nothing in your message to check.")
    if reading.declines:
        if reading.understood > 1:
            return answers.refused("Either report in, or send Decline by itself.")
        if trial:
            return Answer("Checked, and nothing was done. It would decline the invitation.")
        seating.decline(game.number, member)
        return Answer("You have declined.", moved=True)
    was_ready = game.players.filter(member=member, ready=True).exists()
    # Words that the club put in their mouth would be no share of theirs.
    words = "" if reading.words.lower() == EXAMPLE_SHARE else reading.words
    if trial:
        # Sealing a bid on trial could open the other side's.
        bid = [] if reading.bid is None else [f"Bid {reading.bid}"]
        lines = (*bid, f"Dice: {words}" if words else "Report in")
        return Answer("Checked, and nothing was done.", [Passage("It was read as:", lines)])
    arranging.report_in(game.number, member, words=words, bid=reading.bid)
    return Answer("You have reported in.", _receipt(game, reading, was_ready), moved=not was_ready)


def _receipt(game: Game, reading: Reading, was_ready: bool) -> list[Passage]:
    game.refresh_from_db()
    said = []
    if reading.bid is not None:
        said.append(f"Your bid is {reading.bid}.")
        if game.bids_are_sealed:
            said.append("It is sealed, and you can change it until the other is in.")
    if was_ready and reading.words:
        said.append("Your share in the dice was given before, and stays as it is.")
    elif not was_ready and reading.words.lower() in ("", EXAMPLE_SHARE):
        said.append("You gave no words of your own, so the club drew your share in the dice.")
    return [Passage(" ".join(said))] if said else []
