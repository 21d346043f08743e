"""From a turn as its player wrote it to the order in which it is played.

A mailed turn repeats its pre-combat part, says `Done` after any section, and gives totals before
the lines that they add up.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from msgspec.structs import replace as changed

from fieldpost.referee.notation import claims
from fieldpost.referee.notation.armies import MOST_LOTS
from fieldpost.referee.notation.claims import Claim, Remark
from fieldpost.referee.notation.items import Done, Item, Line, Section, Standing, TurnHeading
from fieldpost.referee.notation.targets import Target
from fieldpost.referee.orders import (
    Bid,
    EndPhase,
    Keep,
    Move,
    Order,
    Purchase,
    Repair,
    lots_in,
)
from fieldpost.referee.phases.purchases import army_in
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable


@dataclass(frozen=True)
class LastPart(Remark):
    """The heading of the end-of-turn part."""


@dataclass(frozen=True)
class _SectionDone(Remark):
    """A `Done` after which the turn goes on."""


def in_playing_order(lines: Iterable[Line], phase: Phase) -> Iterator[Line]:
    """`phase` is the one that the text begins in."""
    for turn in _turns(lines):
        if isinstance(turn[0].item, TurnHeading):
            phase = Phase.RESEARCH
        turn = _with_one_done(turn, phase)
        if any(isinstance(line.item, Claim) for line in turn):
            turn = _with_claims_when_due(_without_repetition(_with_targets_checked(turn)))
        yield from turn


def _turns(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Split at each turn's heading, but not at the one that its end-of-turn part repeats."""
    turn: list[Line] = []
    may_repeat, announced = True, False
    for line in lines:
        item = line.item
        if isinstance(item, TurnHeading) and turn:
            if item == turn[0].item and may_repeat and (announced or item.game is not None):
                turn.append(replace(line, item=LastPart()))
                continue
            yield turn
            turn, may_repeat, announced = [], True, False
        announced = announced or isinstance(item, LastPart)
        may_repeat = may_repeat and not _opens(item, after=Phase.COMBAT)
        turn.append(line)
    if turn:
        yield turn


def _opens(item: Item, after: Phase) -> bool:
    return isinstance(item, Section) and after.before(item.phase)


def _with_one_done(turn: list[Line], phase: Phase) -> list[Line]:
    """A `Done` closes only its section if the turn goes on with a later one, or with a list."""
    kept: list[Line] = []
    done: int | None = None
    in_section = False
    for line in turn:
        item = line.item
        phase = Phase.BID if isinstance(item, Bid | Keep) else phase
        goes_on = _opens(item, after=phase) or (isinstance(item, Section) and item.implied)
        if done is not None and (goes_on or (isinstance(item, LastPart) and _is_early(phase))):
            kept[done], done = replace(kept[done], item=_SectionDone()), None
        elif not isinstance(item, Claim):
            done = None
        if isinstance(item, Section):
            in_section = True
            if not item.implied or _is_early(phase):
                phase = Phase.COMBAT if item.implied else item.phase
        elif isinstance(item, Done) and in_section and phase is not Phase.BID:
            done = len(kept)
        kept.append(line)
    if _lacks_its_done(kept):
        kept.append(Line(kept[-1].number, Done()))
    return kept


def _is_early(phase: Phase) -> bool:
    return phase.before(Phase.NONCOMBAT)


def _lacks_its_done(turn: list[Line]) -> bool:
    """Whether it hands over, or has only closing lists and instructions after its last `Done`."""
    items = [line.item for line in turn]
    if any(isinstance(item, Done | Refusal) for item in items):
        return False
    for item in reversed(items):
        if isinstance(item, claims.NextUp | _SectionDone):
            return True
        plays_on = isinstance(item, Section) and not item.implied and item.phase is not Phase.INCOME
        if plays_on or isinstance(item, LastPart | claims.Outcome):
            break
    return False


def _with_targets_checked(turn: list[Line]) -> list[Line]:
    """A space's name with nothing under it is half an order."""
    checked, filled = [], False
    for line in reversed(turn):
        item = line.item
        if isinstance(item, Target) and not filled:
            message = f"Nothing is sent to {item.space}. Under it, write `w/3 inf f/ SPACE`."
            line = replace(line, item=Unreadable("order", message, line=line.number))
        if isinstance(item, Target | Section | Done | TurnHeading):
            filled = False
        elif not isinstance(item, Remark | claims.Defenders):
            filled = True
        checked.append(line)
    return checked[::-1]


def _without_repetition(turn: list[Line]) -> list[Line]:
    """The pre-combat part is played once. Its copy may leave orders out, but must add none."""
    start = next((n for n, line in enumerate(turn) if isinstance(line.item, LastPart)), len(turn))
    first, rest = turn[:start], turn[start:]
    if not any(isinstance(line.item, Section) for line in first) or any(
        _opens(line.item, after=Phase.COMBAT) for line in first
    ):
        return turn
    end = next((n for n, line in enumerate(rest) if _ends_copy(line.item)), len(rest))
    given = Counter[Hashable]()
    for line in first:
        given.update(_contents(line.item))
    unrepeated, said = given.copy(), {line.item for line in first if isinstance(line.item, Claim)}
    totals, copy, in_combat = [], [], False
    for line in rest[:end]:
        item, contents = line.item, _contents(line.item)
        in_combat = in_combat or item == Section(Phase.COMBAT)
        if isinstance(item, Claim) and not isinstance(item, Remark) and item not in said:
            totals.append(line)
        elif isinstance(item, Refusal) or (in_combat and not (contents and contents <= given)):
            copy.append(line)
        elif contents <= unrepeated:
            unrepeated.subtract(contents)
            copy.append(replace(line, item=Remark()))
        else:
            copy.append(replace(line, item=_not_a_copy(line.number)))
    if unrepeated != given and not any(isinstance(line.item, Refusal) for line in copy):
        first = [_if_left_out(line, unrepeated) for line in first]
    # What the copy adds up is checked where the first part has the orders.
    opening = int(isinstance(first[0].item, TurnHeading))
    return first[:opening] + totals + first[opening:] + copy + rest[end:]


def _ends_copy(item: Item) -> bool:
    return _opens(item, after=Phase.COMBAT) or isinstance(item, Done)


def _contents(item: Item) -> Counter[Hashable]:
    """An order taken apart, so that it does not matter how units are grouped into lines."""
    contents = Counter[Hashable]()
    if isinstance(item, Move | Purchase):
        for lot in item.units:
            contents[changed(item, units=(changed(lot, count=1),))] += lot.count
    elif isinstance(item, Order | Standing):
        contents[item] += 1
    return contents


def _not_a_copy(line: int) -> Refusal:
    return Refusal(
        "record-order",
        "The pre-combat part has no such order, and the end-of-turn part only repeats it. "
        "Make the two agree.",
        line=line,
    )


def _if_left_out(line: Line, unrepeated: Counter[Hashable]) -> Line:
    if isinstance(line.item, Move | Purchase) and any(map(unrepeated.get, _contents(line.item))):
        words = "The end-of-turn part does not repeat all of this. It was played as it stands here."
        return replace(line, notes=(*line.notes, words))
    return line


def _with_claims_when_due(turn: list[Line]) -> list[Line]:
    bought = _bought([line.item for line in turn])
    played: list[Line] = []
    waiting: dict[Phase, list[Line]] = {phase: [] for phase in Phase}
    late: list[Line] = []
    spent_from: int | None = None
    for line in _with_broken_lists_joined(turn):
        item = line.item
        if isinstance(item, claims.Price):
            line = replace(line, item=replace(item, of=bought))
        if isinstance(item, Claim) and item.due:
            waiting[item.due].append(line)
        elif isinstance(item, claims.BuyingPower) and spent_from is not None:
            late.append(line)
        else:
            if isinstance(item, Section | Done | EndPhase):
                until = item.phase if isinstance(item, Section) else Phase.INCOME
                for phase in filter(lambda phase: phase.before(until), Phase):
                    played += waiting[phase]
                    waiting[phase].clear()
            if spent_from is None and isinstance(item, Purchase | Repair):
                spent_from = len(played)
            played.append(line)
    played[spent_from or 0 : spent_from or 0] = late
    return played + [line for lines in waiting.values() for line in lines]


def _bought(items: list[Item]) -> tuple[Purchase | Repair, ...]:
    army = army_in(tuple(lot for item in items if isinstance(item, Purchase) for lot in item.units))
    units = Purchase(lots_in(army))
    return (units, *(item for item in items if isinstance(item, Repair)))


def _with_broken_lists_joined(turn: list[Line]) -> list[Line]:
    """Units of one space that are listed over several lines make one claim."""
    joined: list[Line] = []
    for line in turn:
        item, last = line.item, joined[-1].item if joined else None
        if (
            isinstance(item, claims.Survivors | claims.OnBoard)
            and isinstance(last, type(item))
            and last.space == item.space
            and len(last.units) < MOST_LOTS
        ):
            whole = replace(item, units=last.units + item.units)
            joined[-1] = Line(joined[-1].number, whole, joined[-1].notes + line.notes)
        else:
            joined.append(line)
    return joined
