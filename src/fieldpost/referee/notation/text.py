"""From a file as people save it to clean, numbered lines."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

from fieldpost.referee import limits
from fieldpost.refusal import Unreadable

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a", "")
    | {"\u00d7": "x", "\u2192": ">", "\u2022": "- "}
    | {"\u0130": "I", "\u0131": "i"}  # Patterns take these for an i, and `lower` does not.
)
_GAME_NUMBER = re.compile(r"(?i)\A\s*(game)\s*#(?=[0-9])")
"""In `Game #324`, the sign begins no comment."""


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows' Western encoding."""
    _check_size(len(data))
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    start = data[:200]
    if encoding == "utf-8-sig" and start.count(0) > len(start) // 3:
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    if "\0" in text:
        raise Unreadable("record-text", "This is not a text file. Save it as plain text.", line=1)
    return re.sub(r"\r{0,2}\n|\r", "\n", text)


def clean_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, with their numbers, without comments or odd spacing."""
    _check_size(len(text))
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if number > limits.RECORD_LINES:
            raise Unreadable(
                "limit", f"A record has at most {limits.RECORD_LINES:,} lines.", line=number
            )
        if len(line) > limits.LINE_CHARACTERS:
            raise Unreadable(
                "limit", f"A line has at most {limits.LINE_CHARACTERS:,} characters.", line=number
            )
        if words := _GAME_NUMBER.sub(r"\1 ", plain(line)).partition("#")[0].split():
            yield number, " ".join(words)


def plain(line: str) -> str:
    """Without typographers' dashes and quotes, look-alike letters and invisible marks."""
    return (line if line.isascii() else unicodedata.normalize("NFKC", line)).translate(_PLAIN)


def quoted(text: str, most: int = 60) -> str:
    """A player's words, made safe and short enough for a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:most].strip())
    return f"`{shown}{'…' * (len(text) > most)}`"


def _check_size(size: int) -> None:
    if size > limits.RECORD_BYTES:
        raise Unreadable("limit", f"A record has at most {limits.RECORD_BYTES:,} bytes.", line=1)


def with_plain_directions(line: str) -> str:
    """`f/` as `from`, and an arrow as `to`."""
    return re.sub(r" ?[-=]?> ?", " to ", re.sub(r"(?i) ?\bf/ ?", " from ", line))
