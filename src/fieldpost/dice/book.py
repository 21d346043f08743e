"""A dice book: the numbered rolls of a game that is played elsewhere, as text.

docs/dice-server.md gives the scheme in full. Stored books depend on every byte of it.
"""

import hmac
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

from fieldpost.dice import HANDS

BATTLE = "a step of a battle"


@dataclass(frozen=True)
class Head:
    """What is fixed before a book's first roll. Bytes are written in hexadecimal."""

    book: int
    kept_for: str
    """`game 12`, or `members 3 7`."""
    club_key: str
    chain_end: str

    def lines(self) -> list[str]:
        return [
            f"Dice book: {self.book}",
            f"Kept for: {self.kept_for}",
            f"Club key: {self.club_key}",
            f"Dice chain: {self.chain_end}",
        ]


@dataclass(frozen=True)
class Shape:
    """The dice that are asked for. A battle asks for none: each hand rolls what it needs."""

    dice: int
    lines: int = 1
    sides: int = 6

    def roll(self, key: bytes) -> list[list[int]]:
        return [faces(key, row, self.dice, self.sides) for row in row_names(self)]

    def __str__(self) -> str:
        return f"{self.lines} x {self.dice}d{self.sides}"


def row_names(shape: Shape | None) -> Sequence[str]:
    return [f"line {number + 1}" for number in range(shape.lines)] if shape else HANDS


def request_lines(number: int, shape: Shape | None, details: Mapping[str, str]) -> list[str]:
    # A bare # would begin a comment, and so leave the rest of a purpose unsigned.
    escaped = {name: text.replace("%", "%25").replace("#", "%23") for name, text in details.items()}
    return [
        f"Request {number}: {shape or BATTLE}",
        *(f"{name}: {text}" for name, text in escaped.items() if text),
    ]


def roll_line(number: int, rows: Sequence[Sequence[int]], link: str) -> str:
    written = "; ".join(" ".join(map(str, row)) or "none" for row in rows)
    return f"Roll {number}: {written}; link {link}"


def omission_line(rolls: int, digest: str) -> str:
    """What stands for the earlier rolls on the slip of a single one."""
    return f"Earlier rolls: {rolls}; digest {digest}"


def key_of(link: bytes, digest: bytes) -> bytes:
    """The key of the roll that reveals `link`, after the lines that `digest` sums up."""
    return hmac.digest(link, b"fieldpost book 1" + digest, "sha256")


def faces(key: bytes, row: str, dice: int, sides: int) -> list[int]:
    """Unbiased dice of any size. With six sides, they are those of `KeyedDice`."""
    return list(islice((face for _, face in draws(key, row, sides) if face), dice))


def draws(key: bytes, row: str, sides: int) -> Iterator[tuple[int, int | None]]:
    """Each number in a row's stream with its face, or with none if it would favour low faces."""
    width = max(1, -(-(sides - 1).bit_length() // 8))
    fair = 256**width - 256**width % sides
    blocks = (hmac.digest(key, f"{row} {block}".encode(), "sha256") for block in count())
    stream = (byte for block in blocks for byte in block)
    while True:
        number = int.from_bytes(islice(stream, width), "big")
        yield number, number % sides + 1 if number < fair else None
