"""Allied's board in the form that maps are built, checked and drawn from."""

from dataclasses import dataclass
from functools import cache

from fieldpost.allied.board import BRIDGES, CHANNELS, FIELDS, SEAS
from fieldpost.referee.board import Board, Canal, Space

ALLIED = "allied"


@dataclass(frozen=True, slots=True)
class Field(Space):
    """Its `name` is its code. Its `borders` include those by a channel or the land bridge."""

    title: str = ""
    nutrition: int = 0
    industry: int = 0
    cities: tuple[str, ...] = ()
    """The name of each, which is empty where none is known."""


@cache
def field_of(code: str) -> Field:
    field = FIELDS[code]
    links = [*BRIDGES, *(channel.between for channel in CHANNELS.values())]
    linked = (end for ends in links if code in ends for end in ends if end != code)
    return Field(
        code,
        sea=code in SEAS,
        borders=tuple(sorted([*field.land, *field.seas, *linked])),
        title=field.name,
        nutrition=field.nutrition,
        industry=field.industry,
        cities=field.city_names + ("",) * (field.cities - len(field.city_names)),
    )


@cache
def allied_board() -> Board:
    canals = {
        frozenset(channel.between): Canal(name, channel.between, (channel.province,))
        for name, channel in CHANNELS.items()
    }
    return Board(ALLIED, ALLIED, {code: field_of(code) for code in FIELDS}, canals, {}, ())
