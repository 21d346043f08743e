"""Orders in Bene's syntax, and rounds as a record has them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from fieldpost.allied import orders
from fieldpost.allied.cards import CARDS, Card
from fieldpost.allied.orders import Line, Order
from fieldpost.allied.pieces import LETTERS
from fieldpost.allied.state import Province, Sea

DRAW = "Draw agreed"


def written(order: Order) -> str:
    times = f"{order.count} " if order.count > 1 else ""
    match order:
        case orders.Move(unit, route, manned, helping):
            mark = f" for {helping}" if helping else ""
            return f"{times}{LETTERS[unit]}{'(A)' * manned} {'-'.join(route)}{mark}"
        case orders.Bombard(unit, start, target):
            return f"! {times}{LETTERS[unit]} {start}-{target}"
        case orders.Create(thing, province, sea):
            return f"* {times}{short(thing)} {province}{f'-{sea}' if sea else ''}"
        case orders.Demolish(building, province):
            return f"X {times}{short(building)} {province}"
        case orders.Retrain(into, province):
            return f"{times}{'N-I' if into == 'worker' else 'I-N'} {province}"
        case orders.Trade(amount, resource, to):
            return f"# {amount} {resource} to {to or 'Trade Center'}"
        case orders.Lose(thing, field):
            return f"lose {times}{short(thing)} {field}"
    return _single(order)


def _single(order: Order) -> str:
    match order:
        case orders.Defend(province):
            return f"def {province}"
        case orders.Play(card, arguments):
            return f"card: {card} {_bracketed(CARDS[card], arguments)}".strip()
        case orders.Give(card, to):
            return f"card: {card} (to {to})"
        case orders.Discard(card):
            return f"discard: {card}"
        case orders.Capital(province):
            return f"capital {province}"
        case orders.BonusFleet(sea):
            return f"bonus fleet {sea}"
        case orders.PlaceArmy(province):
            return f"// army {province}"
    raise TypeError(f"{order!r} has no written form")


def _bracketed(card: Card, values: Iterable[str]) -> str:
    given = zip(card.arguments, values, strict=True)
    text = "".join(f"{'-' if one.step else ', '}{value}" for one, value in given if value)
    return f"({text.removeprefix(', ')})" if text else ""


def card_form(card: Card) -> str:
    """Its arguments as a pattern, such as `(PLAYER, PROVINCE)`."""
    kinds = (argument.kind for argument in card.arguments)
    return _bracketed(card, ("4 N" if kind == "payment" else kind.upper() for kind in kinds))


def short(thing: str) -> str:
    return LETTERS.get(thing, thing.title())


def round_lines(number: int, lines: Mapping[str, Sequence[Line]]) -> list[str]:
    """A round for a record, which plays as these lines do and holds none of the players' words."""
    record = [f"Round {number}"]
    for player, own in lines.items():
        if texts := [_recorded(line) for line in own if line.order or line.fault]:
            record += [f"{player}:", *(f"  {text}" for text in texts)]
    return record


def _recorded(line: Line) -> str:
    if line.order is None:
        return "(a rejected line)"
    # A signature passes over whatever follows a `#`, so a gift is written with a word.
    return written(line.order).replace("# ", "trade ", 1)


def holding(code: str, field: Province | Sea) -> str:
    """A field as the head of a record lists it: `WEU (2 A, 1 Mill)`."""
    if isinstance(field, Sea):
        pieces = {"F": field.fleets, "A": field.armies}
    else:
        pieces = {"A": field.armies, **Counter(map(short, field.buildings))}
        pieces |= {"Farmer": field.farmers, "Worker": field.workers}
    listed = ", ".join(f"{count} {name}" for name, count in pieces.items() if count)
    return f"{code} ({listed or 'empty'})"
