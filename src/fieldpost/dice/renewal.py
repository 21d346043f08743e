"""The line with which a restored club announces a new chain. docs/dice.md gives the scheme."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from fieldpost.refusal import Refusal, Unreadable

OPENING = re.compile(r"Renewal [0-9]+:")
_HEX = "[0-9a-f]{64}"
_KEY = rf"; secret dice ([^;]+) ({_HEX})"
_LINE = re.compile(
    rf"Renewal ([1-9][0-9]{{0,8}}): after roll (0|[1-9][0-9]{{0,8}}); chain ({_HEX})"
    rf"((?:{_KEY})*)"
)


@dataclass(frozen=True)
class Renewal:
    """The roll after this line reveals link 1 of the new chain."""

    number: int
    after: int
    """The number of the last roll before it."""
    chain_end: str
    die_keys: Mapping[str, str] = field(default_factory=dict)
    """By power, the digest of its new key for secret dice."""

    @classmethod
    def read(cls, line: str) -> Self:
        if not (found := _LINE.fullmatch(line)):
            raise Unreadable(
                "record-roll", "A renewal reads `Renewal 1: after roll 7; chain HASH`."
            )
        keys = re.findall(_KEY, found[4])
        if len(dict(keys)) < len(keys):
            raise Unreadable("record-roll", "This renewal has two keys for one power.")
        return cls(int(found[1]), int(found[2]), found[3], dict(keys))

    @property
    def moment(self) -> str:
        return f"after roll {self.after}" if self.after else "before the first roll"

    def __str__(self) -> str:
        keys = "".join(f"; secret dice {power} {key}" for power, key in self.die_keys.items())
        return f"Renewal {self.number}: after roll {self.after}; chain {self.chain_end}{keys}"


def announces_renewal(lines: Iterable[str]) -> bool:
    return any(map(OPENING.match, lines))


def check_succession(number: int, chain_end: str, earlier: int, shown: Container[str]) -> None:
    """It follows `earlier` renewals. The links and ends in `shown` are of chains that were seen."""
    if number != earlier + 1:
        raise Refusal("proof-link", f"Renewal {earlier + 1} should come next, not {number}.")
    if chain_end in shown:
        raise Refusal("proof-link", f"Renewal {number} goes on with a chain that was used before.")
