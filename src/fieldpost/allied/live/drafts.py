"""What a player's unevaluated orders come to."""

import re
from collections import Counter

from msgspec import Struct

from fieldpost.allied.charts import COLOURS
from fieldpost.allied.live.marks import Mark, mark_of
from fieldpost.allied.live.stored import Arrow
from fieldpost.allied.notation.card_lines import FILLER
from fieldpost.allied.notation.names import CARD, FIELD, THING, key
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Bombard, Line, Move, Outcome
from fieldpost.allied.preview import preview
from fieldpost.allied.state import State
from fieldpost.allied.telling import verdict
from fieldpost.tables import Fault, simultaneous
from fieldpost.tables.simultaneous import Budget, Names

_RESERVED = {*map(key, COLOURS), "tradecenter", "thetradecenter"}


class DraftLine(Struct, frozen=True):
    line: int
    order: str
    """As we write it. Empty if it is rejected."""
    status: str
    """done, partly done, annulled, dropped or rejected, if nobody else did anything."""
    reason: str
    actions: int
    industry: int
    done: int
    """How many of its single orders."""
    arrow: Arrow | None
    mark: Mark | None


class Preview(simultaneous.Preview, frozen=True):
    lines: tuple[DraftLine, ...]
    marked: bool
    """As out of supply, so that using more nutrition than there is costs units."""


def preview_of(state: State, seat: str, text: str, names: Names) -> Preview:
    lines = {line.number: line for line in read_orders(state, seat, text, _aliases(names))}
    kept = {number: written(line.order) for number, line in lines.items() if line.order}
    # It is the reading that will be evaluated, so that is tried, each order in its own line.
    spaced = (kept.get(number, "") for number in range(1, max(kept, default=0) + 1))
    tried = preview(state, seat, "\n".join(spaced))
    rejected = (
        Outcome(seat, n, "", "rejected", one.fault) for n, one in lines.items() if one.fault
    )
    outcomes = sorted((*tried.lines, *rejected), key=lambda outcome: outcome.line)
    actions = [] if tried.budget is None else [Budget("Actions", tried.budget, tried.actions_used)]
    return Preview(
        faults=tuple(_fault(outcome) for outcome in outcomes if outcome.status != "done"),
        reading="\n".join(kept.values()),
        budgets=(
            *actions,
            Budget("Industry", tried.industry_used + tried.industry_left, tried.industry_used),
            Budget("Nutrition", tried.nutrition, tried.need),
        ),
        lines=tuple(
            DraftLine(
                one.line,
                kept.get(one.line, ""),
                one.status,
                one.reason,
                one.actions,
                one.industry,
                one.done,
                _arrow(state, lines[one.line], one),
                mark_of(order) if (order := lines[one.line].order) else None,
            )
            for one in outcomes
        ),
        marked=tried.marked,
    )


def _fault(outcome: Outcome) -> Fault:
    if outcome.status == "rejected":
        return Fault(outcome.line, "unreadable", "orders", outcome.reason)
    return Fault(outcome.line, "illegal", "orders", f"It would be {verdict(outcome)}")


def _arrow(state: State, line: Line, outcome: Outcome) -> Arrow | None:
    order, seat, failed = line.order, outcome.player, not outcome.done
    if isinstance(order, Bombard):
        return Arrow(seat, "bombard", order.unit, (order.start, order.target), order.count, failed)
    if not isinstance(order, Move):
        return None
    if (end := order.route[-1]) in state.provinces:
        kind = "move" if state.provinces[end].owner == seat else "attack"
    elif order.unit == "army":
        kind = "board"
    else:
        kind = "move" if state.seas[end].owner in (seat, None) else "attack"
    kind = "help" if order.helping else kind
    return Arrow(seat, kind, order.unit, order.route, order.count, failed)


def _aliases(names: Names) -> dict[str, list[str]]:
    """The nicknames that mean nothing else. A member called India must not catch others' cards."""
    uses = Counter(map(key, names.values()))
    return {
        seat: [nickname]
        for seat, nickname in names.items()
        if uses[key(nickname)] == 1
        and not _has_a_meaning(nickname)
        and not all(map(_has_a_meaning, re.findall(r"[^\W\d_]+", nickname)))
    }


def _has_a_meaning(words: str) -> bool:
    named = any(known.find(words) for known in (FIELD, THING, CARD))
    return named or key(words) in _RESERVED or bool(FILLER.fullmatch(words))
