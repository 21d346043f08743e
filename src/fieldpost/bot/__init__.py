"""The computer player. It sees a position as its seat does, and answers with ordinary orders."""

from typing import Literal

Level = Literal["strong", "easy", "random"]
LEVELS: tuple[Level, ...] = ("strong", "easy", "random")
