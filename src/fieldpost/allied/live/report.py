"""What a viewer is told of the round before, in sentences and in arrows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from fieldpost.allied import events, orders
from fieldpost.allied.board import FIELDS, PROVINCES
from fieldpost.allied.events import Event, Step
from fieldpost.allied.live.stored import Arrow, Stored
from fieldpost.allied.orders import Line, Outcome
from fieldpost.allied.telling import tell


class Sentence(Struct, frozen=True):
    text: str
    kind: str
    """The name of its event, such as Battle."""
    fields: tuple[str, ...]
    """Where it happened."""
    private: bool


class Section(Struct, frozen=True):
    title: str
    sentences: tuple[Sentence, ...]


class Report(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]
    """The last is the opening of the present round, unless the game is over."""
    orders: tuple[Outcome, ...]
    """Everyone's. Only the viewer's own name the cards that are still secret."""
    arrows: tuple[Arrow, ...]


def report_for(stored: Stored, seat: str | None) -> Report:
    seen = events.visible(stored.events, seat)
    told = (event for event in seen if not isinstance(event, events.Ordered))
    sections = [
        Section(
            f"Round {stored.round} opens" if step == "Opening" else step,
            tuple(map(_sentence, within)),
        )
        for step, within in groupby(told, key=lambda event: event.step)
    ]
    others = [e.outcome for e in seen if isinstance(e, events.Ordered) and e.outcome.player != seat]
    own = [outcome for outcome in stored.outcomes if outcome.player == seat]
    title = f"Round {stored.round - 1}" if stored.round else "The deal"
    return Report(title, tuple(sections), (*own, *others), stored.arrows)


def _sentence(event: Event) -> Sentence:
    places = [getattr(event, name, "") for name in ("field", "province", "start", "target")]
    places += (code for name in ("fields", "route") for code in getattr(event, name, ()))
    fields = tuple(code for code in places if code in FIELDS)
    return Sentence(tell(event), type(event).__name__, fields, event.seen_by is not None)


def arrows_of(step: Step, lines: Mapping[str, Sequence[Line]]) -> Iterator[Arrow]:
    """All are public, since every move is published with its outcome."""
    for event in step.events:
        if isinstance(event, events.Fired):
            route = (event.start, event.target)
            yield Arrow(event.player, "bombard", event.unit, route, event.count)
        elif isinstance(event, events.Moved):
            end = event.route[-1]
            holder = (step.state.provinces if end in PROVINCES else step.state.seas)[end].owner
            beaten = event.kind == "attack" and holder not in (event.player, event.helping)
            yield Arrow(event.player, event.kind, event.unit, event.route, event.count, beaten)
    given = {(seat, line.number): line.order for seat, own in lines.items() for line in own}
    for outcome in step.outcomes:
        order, left = given[outcome.player, outcome.line], outcome.count - outcome.done
        if left and isinstance(order, orders.Move):
            yield Arrow(outcome.player, "move", order.unit, order.route, left, failed=True)
        elif left and isinstance(order, orders.Bombard):
            route = (order.start, order.target)
            yield Arrow(outcome.player, "bombard", order.unit, route, left, failed=True)
