"""Choosing, among a mail's parts, the words that the writer meant to send."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fieldpost.mailreading import headers, markup, wrapping
from fieldpost.mailreading.mime import Part
from fieldpost.mailreading.orders import may_be_an_order
from fieldpost.mailreading.quotes import is_quoted, unquoted
from fieldpost.mailreading.signatures import unsigned
from fieldpost.refusal import Unreadable

MOST_PARTS = 200
DEEPEST = 12
MOST_CHARACTERS = 2_000_000
"""In all its texts together. A thread that has quoted itself for a whole game is long."""
MOST_LINES = 50_000

_TEXT_FILE = re.compile(r"\.(?:txt|text|md)$", re.I)
_ENCLOSURE = re.compile(r"attach|enclos|anhang|anbei|joint|adjunt|allegat|bijlage", re.I)


@dataclass(frozen=True)
class Words:
    text: str = ""
    left_out: str = ""

    @property
    def has_orders(self) -> bool:
        return any(map(may_be_an_order, self.text.split("\n")))


def words_of(message: Part, writer: str) -> Words:
    contents = _Contents(message)
    body = _body(contents, writer)
    files = [_own(lines, writer) for lines in contents.files]
    files = [file for file in files if file.has_orders or not body.text]
    words = _with_files(body, files) if files else body
    if words.text:
        return words
    if any(line.strip() for line in (*contents.plain, *contents.rich)):
        raise Unreadable(
            "mail-text",
            "Your mail has nothing but quoted text, a greeting or a signature. Write your orders "
            "at the top of your reply, above the quoted letter.",
        )
    raise Unreadable(
        "mail-text",
        "Your mail has no text that can be read. Write your orders in the mail itself, or attach "
        "them as a plain text file (.txt).",
    )


class _Contents:
    """A mail's texts as lines: its body in the plainest and the richest form, and its files."""

    def __init__(self, message: Part) -> None:
        self.plain: list[str] = []
        self.rich: list[str] = []
        self.files: list[list[str]] = []
        self.may_be_wrapped = False
        self._parts = self._characters = self._lines = 0
        for part, is_alternative in self._leaves(message):
            self._add(part, is_alternative)

    def _leaves(
        self, part: Part, depth: int = 0, is_alternative: bool = False
    ) -> Iterator[tuple[Part, bool]]:
        self._parts += 1
        if self._parts > MOST_PARTS or depth > DEEPEST:
            raise Unreadable(
                "limit", "Your mail has too many parts. Send your orders without attachments."
            )
        if not part.kind.startswith("multipart/"):
            yield part, is_alternative
            return
        is_alternative |= part.kind == "multipart/alternative"
        for child in part.children():
            yield from self._leaves(child, depth + 1, is_alternative)

    def _add(self, part: Part, is_alternative: bool) -> None:
        is_html = part.kind == "text/html"
        name = headers.decoded(part.filename)
        if not (is_html or part.kind == "text/plain" or _TEXT_FILE.search(name)):
            return
        lines, is_flowed = self._lines_of(part), part.parameter("format").lower() == "flowed"
        if name or part.keyword("content-disposition") == "attachment":
            self.files.append(lines)
            return
        self.may_be_wrapped |= not is_html and not is_flowed
        if is_html or not is_alternative:
            self.rich += lines
        if not is_html or not is_alternative:
            self.plain += lines

    def _lines_of(self, part: Part) -> list[str]:
        text = part.text()
        self._characters += len(text)
        if self._characters <= MOST_CHARACTERS:
            lines = _split(part, text)
            self._lines += len(lines)
            if self._lines <= MOST_LINES:
                return lines
        raise Unreadable(
            "limit", "Your mail has too much text. Send your orders without the quoted letters."
        )


def _split(part: Part, text: str) -> list[str]:
    if part.kind == "text/html":
        return markup.lines_of(text)
    if part.parameter("format").lower() == "flowed":
        return wrapping.unflowed(text, delete_space=part.parameter("delsp").lower() == "yes")
    return text.split("\n")


def _body(contents: _Contents, writer: str) -> Words:
    if contents.rich == contents.plain or not any(contents.rich):
        return _own(contents.plain, writer, may_be_wrapped=contents.may_be_wrapped)
    rich = _own(contents.rich, writer)
    try:
        plain = _own(contents.plain, writer, may_be_wrapped=contents.may_be_wrapped)
    except Unreadable:
        return rich
    # Where both say the same, the HTML knows better where lines end and quotations begin.
    agree = _letters(plain.text).startswith(_letters(rich.text))
    is_stub = not plain.has_orders and not any(map(is_quoted, contents.plain))
    return rich if agree or (is_stub and rich.has_orders) else plain


def _own(lines: list[str], writer: str, *, may_be_wrapped: bool = False) -> Words:
    kept, left_out = unsigned(unquoted(lines), writer)
    if may_be_wrapped:
        kept = wrapping.unwrapped(kept)
    text = "\n".join(line.rstrip() for line in kept).strip("\n")
    return Words(re.sub(r"\n{3,}", "\n\n", text), "\n".join(left_out))


def _with_files(body: Words, files: list[Words]) -> Words:
    """The files, after whatever of the body is more than a covering note."""
    texts = list(dict.fromkeys(file.text for file in files))
    kept: list[str] = []
    left_out = [body.left_out, *(file.left_out for file in files)]
    if _letters(body.text) not in map(_letters, texts):
        is_note = not body.has_orders
        for line in body.text.split("\n"):
            covers = is_note or (_ENCLOSURE.search(line) and not may_be_an_order(line))
            # Whoever asks for a check, in whatever words, must not find the file played.
            (left_out if covers and "check" not in line.lower() else kept).append(line)
    return Words("\n".join([*kept, *texts]).strip("\n"), "\n".join(filter(None, left_out)))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
