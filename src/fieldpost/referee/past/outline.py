"""A game's turns, phases and orders, with the names that clubs give their positions: `G1CMS`."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import msgspec
from msgspec import Struct

from fieldpost.referee.past.retracing import is_notice
from fieldpost.referee.state import Phase
from fieldpost.tables import Corrected, undone

LETTERS = {"USSR": "R", "UK": "UK", "USA": "US"}
"""Any other power goes by its initial."""
OTHER_LETTERS = {"USSR": "R", "SU": "R", "B": "UK", "GB": "UK", "USA": "US", "A": "US"}

PARTS = {
    "BUY": "purchases",
    "CMS": "combat moves",
    "RES": "battles",
    "NCMS": "non-combat moves",
    "F": "placing and income",
}
_PART_OF = {
    Phase.RESEARCH: "BUY",
    Phase.PURCHASES: "BUY",
    Phase.COMBAT_MOVEMENT: "CMS",
    Phase.COMBAT: "RES",
    Phase.NONCOMBAT: "NCMS",
    Phase.PLACING: "F",
    Phase.INCOME: "F",
}
_OPENED_BY = {f"{phase.heading}:": part for phase, part in _PART_OF.items()}


class Glimpse(Struct):
    """As much of an entry as places it in the game."""

    chapter: str
    section: str
    lines: list[str]
    events: list[msgspec.Raw]
    correction: Corrected | None = None


class Stop(Struct):
    """The position after `entry`, as reached by the entries that follow `after`."""

    name: str
    title: str
    after: int
    entry: int
    eventful: bool = True


class Outline(Struct):
    start: Stop
    turns: list[Stop]
    phases: list[Stop]
    orders: list[int]
    """The entries in which something happened."""
    finished: list[int]
    """Those that end a turn, and still stand."""
    last: int

    def named(self, name: str) -> Stop | None:
        name = re.sub(r"^[A-Z]+(?=\d)", lambda m: OTHER_LETTERS.get(m[0], m[0]), name.upper())
        stops = (self.start, *self.turns, *self.phases)
        return next((stop for stop in stops if stop.name.upper() == name), None)

    def since_turn_of(self, powers: Collection[str]) -> int:
        """Where the powers' last turn ended. Turns that they play in a row count as one."""
        own = [turn_of(stop.title)[0] in powers for stop in self.turns]
        if all(own):
            return self.turns[-1].after if own else self.start.entry
        while own[-1]:
            own.pop()
        ended = [stop.entry for stop, is_own in zip(self.turns, own, strict=False) if is_own]
        return ended[-1] if ended else self.start.entry


def turn_of(chapter: str) -> tuple[str, int]:
    """Its power and round. The bids have neither."""
    found = re.match(r"(.+) turn (\d+)", chapter)
    return (found[1], int(found[2])) if found else ("", 0)


def name_of(chapter: str) -> str:
    power, number = turn_of(chapter)
    return f"{LETTERS.get(power, power[0])}{number}" if power else chapter.lower()


def taken_back(start: int, entries: Sequence[Glimpse]) -> set[int]:
    """`entries` are all that follow the one numbered `start`, here and in `outline_of`."""
    return undone([*[Glimpse("", "", [], [])] * start, *entries])


def outline_of(start: int, entries: Sequence[Glimpse]) -> Outline:
    # A notice is dated by the open orders, and yet stands before them: it marks no place.
    moves = [
        (number, entry)
        for number, entry in enumerate(entries, start + 1)
        if not is_notice(entry.lines, entry.events)
    ]
    gone = taken_back(start, entries)
    return Outline(
        Stop("start", "The set-up", start, start),
        turns=_named(list(_runs(start, moves, by_part=False)), gone),
        phases=_named(list(_runs(start, moves, by_part=True)), gone),
        orders=[number for number, entry in moves if entry.events or entry.correction],
        finished=[
            number
            for number, entry in moves
            if entry.section == Phase.INCOME and "Done" in entry.lines and number not in gone
        ],
        last=start + len(entries),
    )


def _named(stops: list[Stop], gone: Collection[int]) -> list[Stop]:
    """What was played twice gives its name to the time that stands."""
    standing = {stop.name: stop for stop in stops if stop.entry not in gone}
    for stop in stops:
        if standing.get(stop.name) is not stop:
            stop.name = f"{stop.after}-{stop.entry}"
            stop.title += " (taken back)" * (stop.entry in gone)
    return stops


def _runs(after: int, moves: Sequence[tuple[int, Glimpse]], *, by_part: bool) -> Iterator[Stop]:
    corrections = [number for number, entry in moves if entry.correction]

    def place(move: tuple[int, Glimpse]) -> tuple[str, str, int]:
        number, entry = move
        return entry.chapter, _part(entry) if by_part else "", bisect(corrections, number)

    for (chapter, part, _), run in groupby(moves, place):
        numbers, entries = zip(*run, strict=True)
        title = f"{chapter}: {PARTS[part]}" if part else chapter
        eventful = any(entry.events or entry.correction for entry in entries)
        yield Stop(name_of(chapter) + part, title, after, numbers[-1], eventful)
        after = numbers[-1]


def _part(entry: Glimpse) -> str:
    """A heading opens the next part, unless it closes its own with a loss.

    Guns fire as combat movement closes, and no die belongs in `CMS`.
    """
    own = _PART_OF.get(Phase(entry.section), "")
    opened = _OPENED_BY.get(entry.lines[0]) if entry.lines else None
    return opened if opened and (own == "CMS" or not entry.events) else own
