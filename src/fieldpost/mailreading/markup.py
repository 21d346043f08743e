"""From HTML to the lines that a reader sees, with ">" before those that are quoted.

`html.parser` takes quadratic time over unclosed tags in many of the Pythons that we support.
"""

import re
from collections import Counter
from dataclasses import dataclass
from html import unescape

# Every branch that scans ahead also matches at the end of the text, so nothing is scanned twice.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(style|script|title|xml)\b.*?(?:</\1\s{0,9}>|\Z)"
    r"""|<(?P<closing>/?)(?P<name>[a-z][\w:-]*+)(?=[\s/>]|\Z)"""
    r"""(?P<attributes>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+)>?"""
    r"|<[!?][^>]*+>?"
    r"|(?P<text>[^<]++|<)",
    re.I | re.S,
)
_BLOCKS = re.compile(r"p|div|blockquote|pre|li|[oud]l|d[dt]|tr|table|h[1-6r]|section|center")
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "base", "area"}
_QUOTE = re.compile(r"yahoo_quoted|protonmail_quote|zmail_extra|type=.?cite|name=.?quote\b")
_HISTORY = re.compile(r"divrplyfwdmsg|outlookmessageheader|olk_src_body_section|stopspelling")
_INDENT = re.compile(r"border: ?(?:none|medium|0)")
_HIDDEN = re.compile(r"display: ?none|line-through|mso-list: ?ignore")
_PREFORMATTED = re.compile(r"white-space(?:-collapse)?: ?(?:pre|break-spaces)")


@dataclass(frozen=True)
class _Element:
    name: str = ""
    quoted: bool = False
    hidden: bool = False
    preformatted: bool = False
    history_from: int | None = None
    """For Gmail's frame round a quotation, the line at which it begins."""


def lines_of(html: str) -> list[str]:
    page = _Page()
    for token in _TOKEN.finditer(html):
        if token["text"]:
            # Python refuses to read a number of thousands of digits.
            page.write(unescape(re.sub(r"&#\d{9,}", "", token["text"])))
        elif token["closing"]:
            page.close(token["name"].lower())
        elif token["name"]:
            page.open(token["name"].lower(), token["attributes"].lower())
    page.end_line()
    return page.lines


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._open = [_Element()]
        self._open_names: Counter[str] = Counter()
        self._line_is_quoted = False
        self._in_history = False
        self._quoted_until = 0

    def open(self, name: str, attributes: str) -> None:
        self._separate(name)
        self._in_history |= bool(_HISTORY.search(attributes))
        if name in _EMPTY:
            return
        # Gmail indents with a blockquote that has no border.
        indents = _INDENT.search(attributes) and "border-left" not in attributes
        quotes = _QUOTE.search(attributes) or (name == "blockquote" and not indents)
        struck_out = name in ("s", "strike", "del")
        outer = self._open[-1]
        self._open_names[name] += 1
        self._open.append(
            _Element(
                name,
                outer.quoted or bool(quotes),
                outer.hidden or struck_out or bool(_HIDDEN.search(attributes)),
                outer.preformatted or name == "pre" or bool(_PREFORMATTED.search(attributes)),
                len(self.lines) if "gmail_quote" in attributes else None,
            )
        )

    def close(self, name: str) -> None:
        self._separate(name)
        while self._open_names[name]:
            closed = self._open.pop()
            self._open_names[closed.name] -= 1
            # Answers may stand in the frame beside a blockquote. Without one, all of it is quoted.
            if (start := closed.history_from) is not None and start >= self._quoted_until:
                self.lines[start:] = [f"> {line}" for line in self.lines[start:]]
                self._quoted_until = len(self.lines)
            if closed.name == name:
                break

    def write(self, text: str) -> None:
        element = self._open[-1]
        if element.hidden:
            return
        for number, piece in enumerate(text.split("\n") if element.preformatted else [text]):
            if number:
                self.end_line(even_if_empty=True)
            self._pieces.append(piece)
            if piece.strip():
                self._line_is_quoted |= element.quoted or self._in_history

    def end_line(self, *, even_if_empty: bool = False) -> None:
        words = " ".join("".join(self._pieces).split())
        if words or even_if_empty:
            self.lines.append(f"> {words}" if self._line_is_quoted else words)
        if self._line_is_quoted:
            self._quoted_until = len(self.lines)
        self._pieces, self._line_is_quoted = [], False

    def _separate(self, name: str) -> None:
        if name == "br" or _BLOCKS.fullmatch(name):
            self.end_line(even_if_empty=name == "br")
        elif name in ("td", "th"):
            self._pieces.append(" ")
