"""Reading a player's orders for a round. A faulty line is rejected, and the rest stand."""

from collections import Counter
from collections.abc import Iterable

from fieldpost.allied.notation.lines import numbered
from fieldpost.allied.notation.names import Aliases
from fieldpost.allied.notation.order_lines import OrderReader
from fieldpost.allied.orders import Discard, Give, Line, Order, Play
from fieldpost.allied.state import State
from fieldpost.refusal import Refusal

LONGEST_LINE = 300
MOST_ORDERS = 2_000
"""Single orders in one player's round."""


def read_orders(
    state: State, player: str, text: str, aliases: Aliases | None = None
) -> tuple[Line, ...]:
    return read_lines(state, player, numbered(text), aliases)


def read_lines(
    state: State, player: str, texts: Iterable[tuple[int, str]], aliases: Aliases | None = None
) -> tuple[Line, ...]:
    reader, hand = OrderReader(state, player, aliases), state.players[player].hand
    lines, laid_out, singles = [], Counter[str](), 0
    for number, text in texts:
        try:
            if len(text.partition("//")[0]) > LONGEST_LINE:
                raise Refusal("limit", f"An order has at most {LONGEST_LINE} characters.")
            order = reader.read(text)
            _check_hand(order, hand, laid_out)
            if order and (singles := singles + order.count) > MOST_ORDERS:
                raise Refusal("limit", f"A round has at most {MOST_ORDERS:,} single orders.")
            lines.append(Line(number, text, order))
        except Refusal as refusal:
            lines.append(Line(number, text, fault=refusal.message))
    return tuple(lines)


def _check_hand(order: Order | None, hand: tuple[str, ...], laid_out: Counter[str]) -> None:
    if not isinstance(order, Play | Give | Discard):
        return
    if order.card not in hand:
        held = f"You hold {', '.join(hand)}." if hand else "You hold no card."
        raise Refusal("order-card", f"{order.card} is not in your hand. {held}")
    if not isinstance(order, Discard):
        if laid_out[order.card] == hand.count(order.card):
            raise Refusal("order-card", f"An earlier line already uses your last {order.card}.")
        laid_out[order.card] += 1
