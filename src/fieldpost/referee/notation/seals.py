"""A secret order is sealed in the record when it is given, and the seal is opened afterwards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from fieldpost.refusal import Unreadable

_SEALED = re.compile(r"Seal ([0-9]{1,9}): (\w+) ([0-9a-f]{64})")
_OPENED = re.compile(r"Seal ([0-9]{1,9}) opened: ([0-9a-f]{32}) (.+)")


@dataclass(frozen=True)
class Sealed:
    number: int
    side: str
    digest: str
    text: str | None = None
    """What it holds, if the record goes on to open it."""

    def __str__(self) -> str:
        return f"Seal {self.number}: {self.side} {self.digest}"


@dataclass(frozen=True)
class Opened:
    number: int
    salt: str
    """Without it, the few likely orders could be tried against the digest."""
    text: str

    @property
    def digest(self) -> str:
        return sha256(f"{self.salt} {self.text}".encode(errors="replace")).hexdigest()

    def fits(self, seal: Sealed | None) -> bool:
        return seal is not None and seal.digest == self.digest

    def __str__(self) -> str:
        return f"Seal {self.number} opened: {self.salt} {self.text}"


def read_seal(line: str) -> Sealed | Opened:
    if found := _SEALED.fullmatch(line):
        return Sealed(int(found[1]), found[2], found[3])
    if found := _OPENED.fullmatch(line):
        return Opened(int(found[1]), found[2], found[3])
    raise Unreadable(
        "record-roll", "A seal reads `Seal 1: Allies HASH`, and later `Seal 1 opened: SALT ORDER`."
    )


def write_contents(powers: Sequence[str], line: str, key: str = "") -> str:
    return f"{', '.join(powers)}: {line}" + f"; key {key}" * bool(key)


def read_contents(text: str) -> tuple[list[str], str, str]:
    powers, _, rest = text.partition(": ")
    line, _, key = rest.partition("; key ")
    return powers.split(", "), line, key


def key_digest(key: str) -> str:
    """What a record's head shows of a power's key for secret dice."""
    return sha256(key.encode(errors="replace")).hexdigest()
