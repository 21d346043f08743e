"""A letter's two faces, text and HTML, both made from what its template wrote."""

import re
from dataclasses import dataclass
from itertools import groupby
from secrets import token_hex
from textwrap import dedent
from typing import Literal

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from fieldpost.club.mail.envelope import Picture

PICTURE = "[The map is attached]"
"""A line that stands where the letter's picture is to be shown."""

OWN_URL = f"https://{token_hex(12)}.invalid"
"""What templates get as `club_url`. It never leaves this process, so no member can type it:
a link that begins with it is the club's own word, and any other is text."""

_LINK = rf"{re.escape(OWN_URL)}(?:/\S*[^\s.,;:!?)]|/)?"
_BUTTON = re.compile(rf"(?P<label>\S.{{0,59}}): (?P<url>{re.escape(OWN_URL)}\S*)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

Shape = Literal["blank", "button", "table", "quote", "heading", "picture", "paragraph"]


@dataclass(frozen=True)
class Footer:
    why: str
    links: dict[str, str]
    """Whole addresses, by their labels."""


@dataclass(frozen=True)
class Block:
    shape: Shape
    words: str
    url: str = ""


def one_line(subject: str) -> str:
    return _spelt_out(_CONTROLS.sub("", " ".join(subject.split())))


def as_text(body: str, footer: Footer) -> str:
    # Two hyphens on a line begin the footer, and mail programs set what follows apart.
    lines = ["- -" if line.strip() == "--" else line for line in _lines(body)]
    links = [f"{label}: {url}" for label, url in footer.links.items()]
    return _spelt_out("\n".join([*lines, "", "-- ", footer.why, *links, ""]))


def as_html(subject: str, body: str, footer: Footer, picture: Picture | None = None) -> str:
    blocks = [
        block
        for shape, lines in groupby(_lines(body), _shape)
        for block in _blocks(shape, list(lines))
    ]
    context = {
        "subject": subject,
        "blocks": blocks,
        "main_button": next((block for block in blocks if block.shape == "button"), None),
        "footer": footer,
        "picture": picture,
    }
    return _spelt_out(render_to_string("mail/letter.html", context))


def _lines(body: str) -> list[str]:
    lines = [_CONTROLS.sub("", line).rstrip() for line in body.splitlines()]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n").split("\n")


def _shape(line: str) -> Shape:
    if not line:
        return "blank"
    if line.startswith(("  ", "\t")):
        return "table"
    if line.startswith(">"):
        return "quote"
    if line.startswith("== ") and line.endswith(" =="):
        return "heading"
    if line == PICTURE:
        return "picture"
    return "button" if _BUTTON.fullmatch(line) else "paragraph"


def _blocks(shape: Shape, lines: list[str]) -> list[Block]:
    match shape:
        case "blank":
            return []
        case "button":
            return [Block(shape, *line.rsplit(": ", 1)) for line in lines]
        case "heading":
            return [Block(shape, line[3:-3]) for line in lines]
        case "table":
            return [Block(shape, _linked(dedent("\n".join(lines))))]
        case "quote":
            lines = [line[1:].removeprefix(" ") for line in lines]
    return [Block(shape, _linked("\n".join(lines)))]


def _linked(text: str) -> SafeString:
    link = '<a href="{0}" style="color:#27497a">{0}</a>'
    parts = re.split(f"({_LINK})", text)
    marked_up = ([format_html(link, part) if part.startswith(OWN_URL) else part] for part in parts)
    return format_html_join("", "{}", marked_up)


def _spelt_out(text: str) -> str:
    return text.replace(OWN_URL, settings.CLUB_URL)
