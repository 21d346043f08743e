"""Doing what a player's message says. Whoever calls holds the game's row."""

import re

import msgspec

from fieldpost.club.corrections import replies
from fieldpost.club.correspondence import addresses, answers, reporting_in
from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.correspondence.simultaneous import orders as simultaneous
from fieldpost.club.correspondence.threads import Mark, is_lost
from fieldpost.club.games import play, renewed, teams, turns
from fieldpost.club.games.models import Game, Player, Snapshot, Submission
from fieldpost.refusal import Refusal
from fieldpost.tables import Faulty, Note, Passage, Table, Timing

_RESIGN = re.compile(r"(?:(?:i|we) )?(?:resign|concede)[.!]?", re.I)
_PLAY_ON = re.compile(r"play on[.!]?", re.I)
_NEW_ADDRESS = re.compile(r"new address[.!]?", re.I)


def carry_out(writer: Correspondent, text: str, replied_to: Mark | None, key: str) -> Answer:
    """A `Refusal` means that nothing may be kept of what was done."""
    game, member = writer.game, writer.member
    player = teams.require_player(game, member)
    command, text = _command(text)
    if command in ("help", "status", "map"):
        return _inform(command, text)
    whole = " ".join(text.split())
    if not command and _NEW_ADDRESS.fullmatch(whole):
        addresses.replace(game.number, member)
        return Answer("Your reply address is replaced. Answer this letter, and no earlier one.")
    if replied_to and not command and is_lost(game, replied_to):
        return _lost(text)
    if game.is_simultaneous:
        return simultaneous.carry_out(game.sitting, member, text, replied_to, trial=bool(command))
    if game.stage == Game.Stage.WAITING:
        return reporting_in.take(game, member, text, trial=bool(command))
    turns.require_running(game)
    if not command and (said := replies.take(game, member, whole)):
        return Answer(said)
    if (late := reporting_in.read(text)).bid is not None and not late.faults:
        raise Refusal("not-waiting", f"{game} has started, so it takes no more sealed bids.")
    if _RESIGN.fullmatch(whole):
        text = "Resign"
    if not command and (answer := _for_the_team(game, player, text, whole)):
        return answer
    table, seats = (
        game.snapshots.get(chapter=Snapshot.LATEST).table,
        teams.require_seats(game, member),
    )
    if command:
        return _check(table, seats, text)
    return _play(writer, text, _timing(writer, table, seats, text, replied_to), replied_to, key)


def _command(text: str) -> tuple[str, str]:
    """The word on the first line, if it is one. The other lines keep their numbers."""
    lines = answers.lines_of(text)
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    word = lines[first].strip().rstrip(".!?:").lower()
    if word not in ("check", "help", "status", "map"):
        return "", text
    return word, "\n".join([*lines[:first], "", *lines[first + 1 :]])


def _inform(command: str, rest: str) -> Answer:
    unread = [Passage(f"What followed `{command}` was not played.")] if rest.strip() else []
    if command == "help":
        return Answer("This is how to play by mail.", unread, helps=True)
    return Answer("This is how the game stands.", unread, shows_position=True, shows_orders=True)


def _lost(text: str) -> Answer:
    advice = "If your message fits the game as it now stands, send it again in reply to this one:"
    return Answer(
        "Nothing was done: you answered a letter about play that was lost when the club was "
        "restored from a backup.",
        [Passage(advice, tuple(text.strip().splitlines()))],
        shows_position=True,
    )


def _for_the_team(game: Game, player: Player, text: str, whole: str) -> Answer | None:
    member = player.member
    if _PLAY_ON.fullmatch(whole):
        teams.play_on(game.number, member)
        return Answer("You play on: no offer of yours to resign stands.")
    if text != "Resign":
        return None
    holdouts = teams.holdouts(game, player)
    if game.seats_of(member) and not holdouts:
        return None  # Then it goes in the record, as an order.
    if teams.concede(game.number, member).is_over:
        return Answer("Your team has resigned.", moved=True)
    partners = " and ".join(map(str, holdouts))
    return Answer(
        f"A team resigns together, and yours waits for {partners} to agree.",
        [Passage("Until then the game goes on. To take your offer back, send:", ("Play on",))],
    )


def _check(table: Table, seats: list[str], text: str) -> Answer:
    review = table.review(seats, text)
    found = answers.counted(review.faults) if review.faults else "no fault"
    passages = [*answers.listed(text, review.faults), *answers.noted(review.notes)]
    if review.reading:
        what = "The rest was" if review.faults else "It was"
        passages.append(Passage(f"{what} read as:", tuple(review.reading.splitlines())))
    if not review.faults:
        passages.append(Passage("To play it, send it again without the word `check`."))
    verdict = f"Checked: your message has {found}. Nothing was played, and no die was rolled."
    return Answer(verdict, passages, shows_left_out=True)


def _timing(
    writer: Correspondent, table: Table, seats: list[str], text: str, replied_to: Mark | None
) -> Timing:
    known = replied_to or Mark(writer.told_step, writer.told_entry)
    if known.entry and renewed.as_renewed(writer.game, known.step) == table.step:
        return "meant"
    since = [row.entry for row in writer.game.log.filter(number__gt=known.entry)]
    timing = table.timing(seats, text, since)
    # One who replies to no letter may have the board in front of them.
    return "meant" if timing == "stale" and not replied_to else timing


def _play(
    writer: Correspondent, text: str, timing: Timing, replied_to: Mark | None, key: str
) -> Answer:
    game = writer.game
    if timing == "stale" and replied_to:
        advice = (
            "What has happened since is told below. If your orders still fit, send them again in "
            "reply to this letter:"
        )
        return Answer(
            "Nothing was played: you answered an earlier letter, and the game has moved on.",
            [Passage(advice, tuple(text.strip().splitlines()))],
            tells_from=replied_to.entry,
        )
    step, answering = game.step, timing == "meant"
    try:
        submission = play.submit(
            game.number, writer.member, text, step=step, key=key, by_letter=True, answers=answering
        )
    except Faulty as faulty:
        return answers.faulty(text, faulty.review.faults, faulty.review.notes)
    game.refresh_from_db()
    return _played(submission, moved=game.step != step)


def _played(submission: Submission, *, moved: bool) -> Answer:
    notes = answers.noted(msgspec.convert(submission.notes, list[Note]))
    left = tuple(submission.remainder["text"].splitlines()) if submission.remainder else ()
    if refusal := submission.refusal:
        why = f"Line {refusal['line']} no longer fitted. {refusal['message']} This is what is left:"
        verdict = "Your orders were played as far as the dice allowed."
        return Answer(verdict, [Passage(why, left), *notes], moved)
    if left:
        kept = "These orders are kept secret, and go on by themselves once the answer is in:"
        verdict = "Your orders were played up to where the defender must be asked."
        return Answer(verdict, [Passage(kept, left), *notes], moved)
    if moved:
        return Answer("Your orders were played.", notes, moved)
    return Answer("Your message was taken. It moved nothing.", notes, shows_orders=True)
