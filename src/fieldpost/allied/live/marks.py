"""An unevaluated order as a page shows it: in words, and as a mark on a field or a card."""

from msgspec import Struct

from fieldpost.allied import orders
from fieldpost.allied.cards import CARDS
from fieldpost.allied.orders import Order
from fieldpost.allied.pieces import BUILDINGS, CIVILIANS, counted


class Mark(Struct, frozen=True):
    kind: str
    """As an offer's, or trade, play, give or discard."""
    thing: str
    """A piece or a card."""
    field: str
    """Where the piece starts or appears."""
    count: int
    words: str


def mark_of(order: Order) -> Mark:
    kind, thing, field, words = _of_pieces(order) or _of_others(order)
    return Mark(kind, thing, field, order.count, words)


def _of_pieces(order: Order) -> tuple[str, str, str, str] | None:
    count = order.count
    match order:
        case orders.Move(unit, (start, *between, end), manned, helping):
            thing = "manned fleet" if manned else unit
            way = "".join(f" via {code}" for code in between)
            words = f"Send {counted(count, thing)} from {start}{way} to {end}"
            return "move", thing, start, f"{words}, to help {helping}" if helping else words
        case orders.Bombard(unit, start, target):
            return "bombard", unit, start, f"Bombard {target} with {counted(count, unit)}"
        case orders.Create(thing, province, sea):
            verb = "Build" if thing in BUILDINGS else "Train" if thing in CIVILIANS else "Produce"
            return "create", thing, sea or province, f"{verb} {counted(count, thing)}"
        case orders.Demolish(building, province):
            return "demolish", building, province, f"Demolish {counted(count, building)}"
        case orders.Retrain(into, province):
            return "retrain", into, province, f"Retrain into {counted(count, into)}"
        case orders.Lose(thing, field):
            return "lose", thing, field, f"If you must choose, give up {counted(count, thing)}"
    return None


def _of_others(order: Order) -> tuple[str, str, str, str]:
    match order:
        case orders.Trade(amount, resource, None):
            return "exchange", "", "", f"Exchange {amount} {resource}"
        case orders.Trade(amount, resource, to):
            return "trade", "", "", f"Give {to} {amount} {resource}"
        case orders.Defend(province):
            return "defend", "", province, "Hire mercenaries"
        case orders.Play(card):
            return "play", card, "", CARDS[card].text.removesuffix(".")
        case orders.Give(card, to):
            return "give", card, "", f"Give the card to {to}"
        case orders.Discard(card):
            return "discard", card, "", "Throw the card away"
        case orders.Capital(province):
            return "capital", "", province, "Make it your capital"
        case orders.BonusFleet(sea):
            return "bonus fleet", "fleet", sea, "Place the fleet of the bonus"
        case orders.PlaceArmy(province):
            return "place", "army", province, "Place the event's army"
    raise TypeError(f"{order!r} has no mark")
