"""What the club says to a message. The worker adds the news, the map and what is asked next."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from fieldpost.tables import Fault, Note, Passage

LONGEST_ECHO = 200


class Answer(Struct):
    verdict: str
    passages: list[Passage] = []
    moved: bool = False
    """The message changed the game for all to see."""
    helps: bool = False
    shows_position: bool = False
    shows_orders: bool = False
    shows_left_out: bool = False
    tells_from: int | None = None
    """The entry after which the news is told again."""
    message_id: str = ""


def refused(reason: str) -> Answer:
    return Answer("Nothing was done.", [Passage(reason)], shows_left_out=True)


def faulty(text: str, faults: Sequence[Fault], notes: Sequence[Note] = ()) -> Answer:
    return Answer(
        f"Nothing was played and no die was rolled: your message has {counted(faults)}.",
        [
            *listed(text, faults),
            Passage("Put that right, and send the whole message again."),
            *noted(notes),
        ],
        shows_left_out=True,
    )


def counted(faults: Sequence[Fault]) -> str:
    return "one fault" if len(faults) == 1 else f"{len(faults)} faults"


def listed(text: str, faults: Iterable[Fault]) -> list[Passage]:
    written = dict(enumerate(lines_of(text), 1))
    return [
        Passage(
            f"Line {fault.line}: {fault.message} {fault.remedy}".strip(),
            set_apart(written.get(fault.line, "")),
        )
        for fault in faults
    ]


def noted(notes: Iterable[Note]) -> list[Passage]:
    lines = tuple(dict.fromkeys(f"Line {note.line}: {note.message}" for note in notes))
    return [Passage("The referee notes:", lines)] if lines else []


def set_apart(text: str) -> tuple[str, ...]:
    """The writer's own words, cut to a size that can be shown back."""
    return tuple(line.strip()[:LONGEST_ECHO] for line in text.splitlines() if line.strip())[:10]


def lines_of(text: str) -> list[str]:
    """As the referee counts them."""
    return re.split(r"\r\n|\r|\n", text)
