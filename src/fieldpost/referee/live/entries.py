"""What each order adds to a live game's record and history."""

import msgspec

from fieldpost.referee.events import TurnBegan
from fieldpost.referee.game import Game
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import (
    Begin,
    Bid,
    BuyTokens,
    EndPhase,
    Keep,
    Move,
    Order,
    Research,
    Resign,
    Special,
)
from fieldpost.referee.play import ways_to_read
from fieldpost.referee.report import sentence
from fieldpost.referee.state import Phase
from fieldpost.tables import Entry


def lines_for(game: Game, order: Order) -> tuple[str, ...]:
    """An order as the record has it. The end of a phase is the next one's heading."""
    phase = game.state.phase
    if isinstance(order, EndPhase):
        if phase in (Phase.BID, Phase.INCOME):
            return ("Done",)
        if game.turn.second_wave == "open":
            return (f"{phase.heading}:",)
        return () if phase is Phase.PLACING else (f"{phase.next.heading}:",)
    if isinstance(order, Begin):
        return ()
    if isinstance(order, Special) and (phase is Phase.RESEARCH or order.heading != phase.heading):
        return (f"{order.heading}: {order.line}",)
    if isinstance(order, Move):
        order = next(ways_to_read(game, order))
    if isinstance(order, Bid | Keep):
        return (f"Bid {order.power}: {write_order(order)}",)
    if isinstance(order, Research | BuyTokens):
        return (f"{phase.heading}: {write_order(order)}",)
    return (write_order(order) if isinstance(order, Resign) else f"  {write_order(order)}",)


def entry_for(before: Game, after: Game, seat: str, lines: tuple[str, ...]) -> Entry:
    state = before.state
    for event in after.events:
        if isinstance(event, TurnBegan):
            lines += ("", f"{event.power} turn {event.round}")
    return Entry(
        seat,
        chapter=_chapter(before),
        section=state.phase.value,
        lines=lines,
        report=tuple(sentence(e) for e in after.events if not isinstance(e, TurnBegan)),
        events=tuple(msgspec.json.decode(msgspec.json.encode(after.events))),
    )


def notice(game: Game, seat: str, lines: tuple[str, ...], *sentences: str) -> Entry:
    """An entry for something that is no order, and moves nothing."""
    return Entry(seat, _chapter(game), game.state.phase.value, lines, sentences, events=())


def ends_turn(entry: Entry) -> bool:
    """Or a side's spending of its bid."""
    return "Done" in entry.lines


def _chapter(game: Game) -> str:
    state = game.state
    return "Bids" if state.phase is Phase.BID else f"{state.power} turn {state.round}"
