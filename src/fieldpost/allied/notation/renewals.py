"""The line with which a restored club announces a new seed. docs/allied-games.md gives it."""

import re
from dataclasses import dataclass
from typing import Self

from fieldpost.refusal import Unreadable

_HEX = "([0-9a-f]{64})"
_LINE = re.compile(rf"Renewal ([1-9][0-9]{{0,8}}): chain {_HEX}(?:; link {_HEX}; seed {_HEX})?")


@dataclass(frozen=True)
class Reseeding:
    number: int
    chain_end: str
    link: str = ""
    seed: str = ""
    """Like the link, it is withheld until the game is over."""

    @classmethod
    def read(cls, line: str) -> Self:
        if not (found := _LINE.fullmatch(line)):
            raise Unreadable(
                "record-renewal", "A renewal reads `Renewal 1: chain HASH; link HASH; seed HASH`."
            )
        return cls(int(found[1]), found[2], found[3] or "", found[4] or "")

    def __str__(self) -> str:
        opened = f"; link {self.link}; seed {self.seed}" if self.seed else ""
        return f"Renewal {self.number}: chain {self.chain_end}{opened}"
