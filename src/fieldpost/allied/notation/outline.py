"""A record, cut into its head and its rounds."""

import re
from dataclasses import dataclass, field

from fieldpost.allied.notation.lines import blaming, numbered, unbulleted, uncommented
from fieldpost.allied.notation.renewals import Reseeding
from fieldpost.dice.renewal import OPENING
from fieldpost.referee import limits
from fieldpost.refusal import Unreadable

PROOF_KEYS = ("game", "club key", "dice chain", "entropy", "link", "signature")
"""What a club adds to prove its shuffles. Playing passes over these lines."""

HEAD_LINES = 300

_PROOF = re.compile(rf"(?:{'|'.join(PROOF_KEYS)}|seal of [^:]*) ?:|game #? ?[0-9]+$", re.I)
_ROUND = re.compile(r"(?:orders (?:for |of )?)?round #?([0-9]{1,9})(?: orders)? ?:?", re.I)
_ORDERS = re.compile(r"orders ?:?(?: none)?", re.I)
_DRAW = re.compile(r"(?:draw agreed|agreed draw|draw)\.?", re.I)

Numbered = list[tuple[int, str]]


@dataclass
class Section:
    line: int
    number: int | None = None
    """The round that its heading names."""
    lines: Numbered = field(default_factory=list)
    draw: bool = False
    renewal: Reseeding | None = None


def outline(text: str) -> tuple[Numbered, list[Section]]:
    _check_size(text)
    head: Numbered = []
    sections: list[Section] = []
    for number, written in numbered(text):
        if len(written) > limits.ORDER_CHARACTERS:
            raise Unreadable(
                "limit", f"A line has at most {limits.ORDER_CHARACTERS:,} characters.", line=number
            )
        line = unbulleted(written)
        bare = re.sub(r"(?:^| )#(?: .*|[^0-9].*|$)", "", uncommented(line))
        if _PROOF.match(bare) or bare.lower() in ("done", "none"):
            continue
        if OPENING.match(bare):
            sections += _renewal(number, written)
        elif found := _ROUND.fullmatch(bare):
            sections.append(Section(number, int(found[1])))
        elif _DRAW.fullmatch(bare):
            sections.append(Section(number, draw=True))
        elif _ORDERS.fullmatch(bare):
            if not sections or sections[-1].number is None or _has_orders(sections[-1]):
                sections.append(Section(number))
        elif sections:
            sections[-1].lines.append((number, line))
        elif bare:
            head.append((number, bare))
        if len(head) > HEAD_LINES or (sections and len(sections[-1].lines) > limits.TURN_LINES):
            most = f"{HEAD_LINES} lines, and a round {limits.TURN_LINES:,}"
            raise Unreadable("limit", f"A head has at most {most}.", line=number)
    return head, sections


def _renewal(number: int, written: str) -> list[Section]:
    """One from before the deal has no seed of its own, and nothing to shuffle."""
    with blaming(number):
        renewal = Reseeding.read(written)
    return [Section(number, renewal=renewal)] if renewal.seed else []


def _check_size(text: str) -> None:
    if len(text) > limits.RECORD_BYTES or text.count("\n") > limits.RECORD_LINES:
        most = f"{limits.RECORD_BYTES:,} bytes and {limits.RECORD_LINES:,} lines"
        raise Unreadable("limit", f"A record has at most {most}.", line=1)


def _has_orders(section: Section) -> bool:
    return any(not re.match(r"(?i)event\b|//|#", text) for _, text in section.lines)
