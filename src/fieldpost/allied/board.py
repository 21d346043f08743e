"""The 24 provinces and 17 sea fields, known by their codes."""

from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct


class Field(Struct, frozen=True):
    name: str
    anchor: tuple[float, float]
    land: tuple[str, ...]
    """The provinces that it touches, by code."""
    seas: tuple[str, ...]
    nutrition: int = 0
    """What one farmer yields here."""
    industry: int = 0
    cities: int = 0
    city_names: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    polar: bool = False
    """A step to or from it runs neither east nor west."""


class Channel(Struct, frozen=True):
    between: tuple[str, str]
    province: str


class _Board(Struct, frozen=True):
    provinces: dict[str, Field]
    seas: dict[str, Field]
    channels: dict[str, Channel]
    bridges: tuple[tuple[str, str], ...]


_board = msgspec.toml.decode(files(__package__).joinpath("board.toml").read_bytes(), type=_Board)

PROVINCES = _board.provinces
SEAS = _board.seas
FIELDS = PROVINCES | SEAS
CHANNELS = _board.channels
BRIDGES = _board.bridges


def touch(one: str, other: str) -> bool:
    """By a border or a coast, which anyone may cross."""
    return other in FIELDS[one].land or other in FIELDS[one].seas


def bridged(one: str, other: str) -> bool:
    return (one, other) in BRIDGES or (other, one) in BRIDGES


def heading(start: str, end: str, least_degrees: int) -> Literal["east", "west"] | None:
    if FIELDS[start].polar or FIELDS[end].polar:
        return None
    eastwards = (FIELDS[end].anchor[0] - FIELDS[start].anchor[0] + 180) % 360 - 180
    if abs(eastwards) < least_degrees:
        return None
    return "east" if eastwards > 0 else "west"
