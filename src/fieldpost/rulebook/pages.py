"""A book as HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from fieldpost.rulebook.books import markdown

_parser = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Page:
    summary: str
    """The opening paragraph."""
    contents: dict[str, str]
    """Each section's heading, by its anchor."""
    html: str


def _anchor_of(heading: str) -> str:
    """The anchor that code hosts give a heading, so that links work in the docs too."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def page(edition: str, picture: Callable[[str], str] = lambda kind: "") -> Page:
    return page_of(markdown([edition], picture))


def page_of(text: str) -> Page:
    tokens = _parser.parse(text)
    contents = {}
    for opening, heading in pairwise(tokens):
        if style := opening.attrs.pop("style", None):  # which the club's policy would block
            opening.attrSet("class", str(style).replace(":", "-"))
        if opening.type == "heading_open":
            opening.attrSet("id", anchor := _anchor_of(heading.content))
            if opening.tag == "h2":
                contents[anchor] = heading.content
    return Page(tokens[1].content, contents, _parser.renderer.render(tokens, _parser.options, {}))
