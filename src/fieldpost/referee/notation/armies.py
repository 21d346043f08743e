"""Lists of units, such as `3 inf, 1 trn (1 arm), UK 2 ftr`."""

import re
from collections.abc import Iterable

from fieldpost.referee import limits
from fieldpost.referee.notation.names import (
    NUMBER,
    number,
    read_kind,
    read_space,
    split_power,
    unit_names,
)
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import Lot, Mention, Pin
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal, Unreadable

MOST_LOTS = 200

_COUNTS = {str(count): count for count in range(1, limits.COUNT + 1)}
_SEPARATOR = re.compile(r"[,;+&]| (?:and|then) |(?<=[a-z)]) (?=[0-9])", re.I)
_NEXT_LOSS = re.compile(r" (?:then|lastly|finally) |\. | ?-?> ?", re.I)
_FILLER = re.compile(
    r"\b(?:then|other|the|my|first|next|last(?:ly)?|finally|will|dies?|go(?:es)?|lose)\b", re.I
)
_LOT = re.compile(
    rf"(?:(?P<count>{NUMBER}) ?(?:x )?)?(?P<name>[^\d()]+?)(?: x ?(?P<times>[0-9]+))?"
    r"(?: ?\((?P<cargo>[^()]*)\))?(?P<damaged> damaged)?",
    re.I,
)


def read_lots(rules: Rules, text: str) -> tuple[Lot, ...]:
    if plain := _plain_lots(rules, text):
        return plain
    pieces = _pieces(rules, text)
    if not pieces:
        raise Unreadable("units", "Name some units, as in `3 inf, 1 arm`.")
    if len(pieces) > MOST_LOTS:
        raise Refusal("limit", f"A list names at most {MOST_LOTS} groups of units.")
    return tuple(_read_lot(rules, piece) for piece in pieces)


def read_mentions(rules: Rules, text: str) -> tuple[Mention, ...]:
    """An order of losses. `2 inf` is two mentions."""
    kinds = text.split(", ")
    if len(kinds) <= MOST_LOTS and rules.units.keys() >= set(kinds):
        return tuple(map(Mention, kinds))
    if text.lower().rstrip(".") == "default":
        return ()
    words = text.split()
    if all(map(unit_names(rules).whole, words)) and not unit_names(rules).whole(text):
        text = ", ".join(words)
    lots = read_lots(rules, _FILLER.sub(" ", _NEXT_LOSS.sub(", ", text)))
    if sum(lot.count for lot in lots) > MOST_LOTS:
        raise Refusal("limit", f"An order of losses has at most {MOST_LOTS} places.")
    return tuple(Mention(lot.kind, lot.power) for lot in lots for _ in range(lot.count))


def read_pins(text: str) -> tuple[Pin, ...]:
    pins = [
        re.fullmatch(r" ?([0-9]{1,9})(?: on ([0-9]{1,9}))? ?", p, re.I) for p in text.split(",")
    ]
    if not all(pins):
        raise Unreadable("units", "`using` lists units by number, as in `using 12, 13 on 40`.")
    return tuple(Pin(int(pin[1]), int(pin[2]) if pin[2] else None) for pin in pins if pin)


def write_lots(lots: Iterable[Lot]) -> str:
    return ", ".join(map(_write_lot, lots))


def write_mentions(mentions: Iterable[Mention]) -> str:
    return ", ".join(f"{m.power} {m.kind}" if m.power else m.kind for m in mentions) or "default"


def write_pins(pins: tuple[Pin, ...]) -> str:
    listed = ", ".join(f"{pin.unit} on {pin.ship}" if pin.ship else str(pin.unit) for pin in pins)
    return f" using {listed}" if pins else ""


def _write_lot(lot: Lot) -> str:
    cargo = "" if lot.cargo is None else f" ({write_lots(lot.cargo) or 'empty'})"
    cargo += f" ({lot.facing})" if lot.facing else ""
    power = f"{lot.power} " if lot.power else ""
    return f"{power}{lot.count} {lot.kind}{cargo}{' damaged' * lot.damaged}"


def _plain_lots(rules: Rules, text: str) -> tuple[Lot, ...]:
    """A short cut for lists just as we write them. It gives nothing for any other."""
    lots = []
    for piece in text.split(", "):
        count, _, kind = piece.partition(" ")
        if kind not in rules.units or count not in _COUNTS:
            return ()
        lots.append(Lot(_COUNTS[count], kind))
    return tuple(lots) if len(lots) <= MOST_LOTS else ()


def _pieces(rules: Rules, text: str) -> list[str]:
    """Split a list, but not inside brackets and not between a power and its number."""
    text = " ".join(text.split())
    masked = re.sub(r"\([^()]*\)", lambda cargo: "(" + "_" * (len(cargo[0]) - 2) + ")", text)
    pieces, start = [], 0
    for separator in _SEPARATOR.finditer(masked):
        piece = text[start : separator.start()].strip()
        if separator[0] == " " and not _is_lot(rules, piece):
            continue
        pieces.append(piece)
        start = separator.end()
        if len(pieces) > MOST_LOTS:
            break
    return [piece for piece in (*pieces, text[start:].strip()) if piece]


def _is_lot(rules: Rules, piece: str) -> bool:
    return len(piece) > 60 or (
        split_power(rules, f"{piece} 1")[1] != "1" and not piece.lower().endswith(" x")
    )


def _read_lot(rules: Rules, text: str) -> Lot:
    power, rest = split_power(rules, text.rstrip("."))
    found = _LOT.fullmatch(rest) if len(rest) < 200 else None
    if not found or re.match(r"-\s*\d", rest):
        raise Unreadable("units", f"{quoted(text)} is not a count and a unit, such as `3 inf`.")
    name, damaged = found["name"].strip(), bool(found["damaged"])
    if name.lower().startswith("damaged "):
        name, damaged = name[8:], True
    named, name = split_power(rules, name)
    cargo: tuple[Lot, ...] | None = None
    facing = None
    if (inside := found["cargo"]) is not None:
        if inside.strip().lower() == "damaged":
            damaged = True
        elif rules.house and rules.units[read_kind(rules, name)].annex:
            facing = read_space(rules, re.sub(r"(?i)^ ?(?:on|facing) ", "", inside))
        else:
            cargo = () if inside.strip().lower() in ("", "empty") else read_lots(rules, inside)
    kind = read_kind(rules, name)
    count = number(found["count"] or found["times"] or "1")
    return Lot(count, kind, power or named, cargo, damaged, facing)
