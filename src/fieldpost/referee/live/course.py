"""The course of a live game as it now stands: where it can go back to, and what is final."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fieldpost.dice.renewal import announces_renewal
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.tables import Entry, Point, undone

Numbered = list[tuple[int, Entry]]


def standing(locked: Sequence[Entry]) -> Numbered:
    gone = undone(locked)
    return [(number, entry) for number, entry in enumerate(locked, 1) if number not in gone]


def ends_turn(entry: Entry) -> bool:
    return entry.section == Phase.INCOME.value and "Done" in entry.lines


def finished_turns(locked: Sequence[Entry]) -> Counter[str]:
    return Counter(entry.seat for _, entry in standing(locked) if ends_turn(entry))


def points(rules: Rules, locked: Sequence[Entry]) -> list[Point]:
    """Each order that can be taken back, and each round that can be rolled again."""
    course = standing(locked)
    final = last_final(rules, course)
    found = [
        Point(number, 0, entry.chapter, _words(entry), final=number <= final)
        for number, entry in _orders(course)
    ]
    found += (
        Point(number, round_, entry.chapter, f"Round {round_} in {space}", final=number <= final)
        for number, entry, space, round_ in _rounds(course)
    )
    return sorted(found, key=lambda point: (point.entry, point.round))


def last_final(rules: Rules, course: Numbered) -> int:
    """The last entry of the latest turn on which the other side has played a whole turn."""
    final, ends = 0, dict[str, int]()
    for number, entry in course:
        if ends_turn(entry) or (entry.section == Phase.BID.value and "Done" in entry.lines):
            side = rules.side_of[entry.seat]
            if ends_turn(entry):
                final = max([final, *(end for other, end in ends.items() if other != side)])
            ends[side] = number
    return final


def first_undone(locked: Sequence[Entry], number: int) -> int:
    """`Done` also closes the placing, whose entry has no line of its own."""
    if ends_turn(locked[number - 1]):
        for earlier, entry in reversed(standing(locked[: number - 1])):
            if _is_order(entry):
                break
            if entry.events and not announces_renewal(entry.lines):
                return earlier
    return number


def _is_order(entry: Entry) -> bool:
    first = entry.lines[0] if entry.lines else ""
    return bool(first) and not first.startswith(("Seal ", "Renewal "))


def _orders(course: Numbered) -> Iterator[tuple[int, Entry]]:
    """Without those that only carry on the one before, since play cannot rest between them."""
    carries_on = False
    for number, entry in course:
        if _is_order(entry):
            if not carries_on:
                yield number, entry
            carries_on = _consults(entry) or bool(entry.correction and entry.correction.round)


def _consults(entry: Entry) -> bool:
    return entry.lines[0].endswith(" is consulted")


def _words(entry: Entry) -> str:
    line = entry.lines[0].strip()
    if entry.correction:
        return entry.report[0]
    if ends_turn(entry):
        return "End of the turn"
    if line.endswith(":") or line == "Done" or _consults(entry):
        return f"End of {entry.section}"
    return f"Purchases: {line}" if entry.section == Phase.PURCHASES.value else line


def _rounds(course: Numbered) -> Iterator[tuple[int, Entry, str, int]]:
    """Each with the entry whose order rolled its first die. A raid has no rounds."""
    battle, latest = "", 0
    for number, entry in course:
        # A re-roll's entry tells again of the rounds that it kept.
        rolled_by = entry.correction.back_to if entry.correction else number
        for event in entry.events:
            if event["event"] in ("BattleBegan", "BattleEnded"):
                battle, latest = event["space"] if event["event"] == "BattleBegan" else "", 0
            elif event["event"] == "Fired" and battle and event["round"] > latest:
                latest = event["round"]
                yield rolled_by, entry, battle, latest
