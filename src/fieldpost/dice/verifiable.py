"""Dice that anyone can check: a hash chain, the players' entropy and the locked orders.

docs/dice.md gives the scheme in full. Stored games depend on every byte of it.
"""

import hmac
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Self

from msgspec import Struct

from fieldpost.dice import HANDS, Hand
from fieldpost.dice.sources import DiceQueues, KeyedDice
from fieldpost.refusal import Refusal, Unreadable

CHAIN_LENGTH = 2**16
_STRIDE = 2**8
EMPTY_DIGEST = bytes(32)


@lru_cache(maxsize=256)
def milestones_of(secret: bytes) -> bytes:
    """Every 256th hash of the secret, so that a link costs at most 255 more. They are as secret."""
    hashes = [_hashed(secret, _STRIDE)]
    while len(hashes) < CHAIN_LENGTH // _STRIDE:
        hashes.append(_hashed(hashes[-1], _STRIDE))
    return b"".join(hashes)


def _hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = sha256(value).digest()
    return value


class Chain:
    """A secret hashed over and over. Link 0 is published; link n hashes to link n - 1."""

    def __init__(self, secret: bytes, milestones: bytes = b"") -> None:
        self._secret, self._milestones = secret, milestones

    @property
    def end(self) -> bytes:
        return self.link(0)

    def link(self, number: int) -> bytes:
        if number >= CHAIN_LENGTH:
            raise Refusal("limit", f"A game has at most {CHAIN_LENGTH - 1:,} rolls.")
        milestone, rest = divmod(CHAIN_LENGTH - number, _STRIDE)
        if not milestone:
            return _hashed(self._secret, rest)
        milestones = self._milestones or milestones_of(self._secret)
        return _hashed(milestones[32 * (milestone - 1) : 32 * milestone], rest)

    def salt(self, number: int) -> bytes:
        """For sealing a secret order. It can be shown without giving away any link."""
        return hmac.digest(self._secret, f"fieldpost seal {number}".encode(), "sha256")[:16]

    def die_key(self, power: str) -> str:
        """For a power's secret dice. It too gives away no link."""
        message = f"fieldpost secret dice {power}".encode()
        return hmac.digest(self._secret, message, "sha256")[:16].hex()

    def disclosure(self) -> str:
        """The line that lets salts and keys be checked. It gives away every link."""
        return f"Chain secret: {self._secret.hex()}"


class Terms(Struct, frozen=True):
    """What is fixed and published before the first roll. Bytes are written in hexadecimal."""

    game: int
    club_key: str
    chain_end: str
    entropy: dict[str, str]
    """Each side's 32 bytes."""

    def head_lines(self) -> list[str]:
        return [
            f"Game: {self.game}",
            f"Club key: {self.club_key}",
            f"Dice chain: {self.chain_end}",
            *(f"Entropy: {side} {entropy}" for side, entropy in self.entropy.items()),
        ]

    def dice(self, link: bytes, digest: bytes) -> KeyedDice:
        """The dice of the roll that reveals `link`, after the orders that `digest` sums up."""
        entropy = b"".join(map(bytes.fromhex, self.entropy.values()))
        return KeyedDice(hmac.digest(link, b"fieldpost roll 1" + entropy + digest, "sha256"))


def digest_after(digest: bytes, lines: Iterable[str]) -> bytes:
    """Fold more lines of the record into its digest. Spacing and comments do not count."""
    for line in lines:
        if words := line.partition("#")[0].split():
            digest = sha256(digest + " ".join(words).encode()).digest()
    return digest


@dataclass(frozen=True)
class Roll:
    """All the dice that one order caused, as a line of the record."""

    number: int
    faces: Mapping[Hand, list[int]]
    link: bytes

    @classmethod
    def of(cls, number: int, dice: DiceQueues, link: bytes) -> Self:
        return cls(number, {hand: dice.faces(hand, 0, dice.used[hand]) for hand in HANDS}, link)

    @classmethod
    def read(cls, line: str) -> Self:
        found = re.fullmatch(
            r"roll (\d{1,9}): (?:attacker((?: [1-6])+); )?(?:defender((?: [1-6])+); )?"
            r"link ([0-9a-f]{64})",
            " ".join(line.lower().split()),
        )
        if not found:
            raise Unreadable(
                "record-roll", "A roll reads `Roll 1: attacker 1 6; defender 3; link HASH`."
            )
        rows = (list(map(int, (row or "").split())) for row in found.group(2, 3))
        return cls(int(found[1]), dict(zip(HANDS, rows, strict=True)), bytes.fromhex(found[4]))

    def __str__(self) -> str:
        hands = (f"{hand} {' '.join(map(str, row))}; " for hand, row in self.faces.items() if row)
        return f"Roll {self.number}: {''.join(hands)}link {self.link.hex()}"
