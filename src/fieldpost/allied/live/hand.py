"""A player's cards, each with the form for its arguments."""

from msgspec import Struct

from fieldpost.allied import pieces, position
from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.allied.cards import CARDS, Argument, Card
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Discard, Play
from fieldpost.allied.state import State

_MOST_FACTORIES = 6


class Blank(Struct, frozen=True):
    label: str
    kind: str
    """player, province, sea, field, building, number, payment or card."""
    optional: bool
    joiner: str
    """What stands between it and the argument before."""
    choices: tuple[str, ...]


class HeldCard(Struct, frozen=True):
    """It is played by `card: NAME (ARGUMENTS)`, and given away by `card: NAME (to SEAT)`."""

    name: str
    text: str
    negative: bool
    """It is played on its first argument, acts a round later, and cannot be given away."""
    blanks: tuple[Blank, ...]
    fallback: str
    """What is taken for arguments that are left out."""
    example: str
    discard: str


def held(known: State, seat: str, name: str) -> HeldCard:
    card = CARDS[name]
    blanks = tuple(
        Blank(
            one.label,
            one.kind,
            one.optional,
            "-" if one.step else ", ",
            tuple(_choices(known, seat, card, one)),
        )
        for one in card.arguments
    )
    example = Play(name, tuple("" if one.optional else one.kind.upper() for one in blanks))
    discard = written(Discard(name))
    return HeldCard(
        name, card.text, card.negative, blanks, card.fallback, written(example), discard
    )


def _choices(known: State, seat: str, card: Card, argument: Argument) -> list[str]:
    own, facing = position.owned(known.provinces, seat), known.players[seat].facing
    others = [name for name in position.capital_order(known) if name != seat]
    if card.name == "Shield":
        named = {"card": "card", "player": "user"}.get(argument.kind, "field")
        return sorted({getattr(laid, named) for laid in facing} - {""})
    foreign = [code for code in PROVINCES if code not in own]
    return {
        "player": sorted(others, key=list(known.players).index),
        "province": {"own": own, "foreign": foreign}.get(argument.whose, list(PROVINCES)),
        "sea": list(SEAS),
        "field": list(FIELDS),
        "building": [building.title() for building in pieces.BUILDINGS],
        "number": [str(number) for number in range(1, _MOST_FACTORIES + 1)],
        "payment": [f"{amount} {resource}" for resource, amount in pieces.EXCHANGE.items()],
    }[argument.kind]
