"""What each game's players will send, and what must come of it.

Whoever knows a chain's secret can foresee its dice, so a script is played through beforehand.
"""

from pathlib import Path

import msgspec
from msgspec import Struct


class Order(Struct):
    side: str
    step: int
    text: str
    undoes: int | None
    locks: list[tuple[str, ...]]
    """The lines, rolls included, of each entry that it adds to the history."""


class Script(Struct):
    game: int
    sessions: dict[str, str]
    """Each side's cookie."""
    last_entry: int
    orders: list[Order]

    def history(self, played: int) -> list[tuple[str, ...]]:
        return [lines for order in self.orders[:played] for lines in order.locks]


def write(scripts: list[Script], file: Path) -> None:
    file.write_bytes(msgspec.json.encode(scripts))


def read(file: Path) -> list[Script]:
    return msgspec.json.decode(file.read_bytes(), type=list[Script])
