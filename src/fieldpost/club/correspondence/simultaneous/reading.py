"""A message's parts: words to the club, orders for the table and, last, talk for other players."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from fieldpost.club.correspondence.answers import lines_of

WORDS = {
    "ready": r"(?:i am |i'm )?(?:ready|done)",
    "not ready": r"(?:i am |i'm )?(?:not ready|unready)",
    "add": r"add",
    "no orders": r"(?:no|cancel(?: all| my)?) orders",
    "pause": r"(?:vote (?:to |for )?)?pause",
    "resume": r"(?:vote (?:to |for )?)?resume",
    "draw": r"(?:offer |vote (?:to |for )?)?(?:a )?draw",
    "computer": r"(?:vote for )?(?:the )?computer",
    "play on": r"play on",
    "resign": r"(?:i )?(?:resign|concede)",
}
EVERYONE = ("all", "everyone", "everybody")
_TALK = re.compile(r"\s*to\s+([^:]{1,200}?)\s*:(.*)", re.I)


@dataclass
class Talk:
    line: int
    to: list[str]
    """As written."""
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


@dataclass
class Message:
    words: set[str] = field(default_factory=set)
    orders: str = ""
    """With every other line left empty, so that a fault's number is that of the message."""
    talk: list[Talk] = field(default_factory=list)


def read(text: str) -> Message:
    message, orders = Message(), []
    for number, line in enumerate(lines_of(text), 1):
        if found := _TALK.fullmatch(line):
            message.talk.append(Talk(number, re.split(r"\s*,\s*", found[1]), [found[2]]))
        elif message.talk:
            message.talk[-1].lines.append(line)
        elif word := word_in(line):
            message.words.add(word)
            orders.append("")
        else:
            orders.append(line)
    message.orders = "\n".join(orders).rstrip()
    return message


def word_in(line: str) -> str | None:
    plain = " ".join(line.replace("\u2019", "'").split()).rstrip(".!:")
    return next((word for word, form in WORDS.items() if re.fullmatch(form, plain, re.I)), None)


def seat_called(name: str, names: Mapping[str, str]) -> str | None:
    """A colour goes before a nickname, as in orders."""
    called = {nickname.casefold(): seat for seat, nickname in names.items()}
    called |= {seat.casefold(): seat for seat in names}
    return called.get(" ".join(name.split()).casefold())
