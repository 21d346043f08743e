"""From a file's bytes to rows of cells, numbered as a spreadsheet shows them."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from unicodedata import normalize

from fieldpost.refusal import Unreadable

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SAVE_AS_CSV = "Open it in your spreadsheet, and save it as CSV."

_OTHER_FORMATS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"{\\rtf", b"\x89PNG")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if not content.startswith(_OTHER_FORMATS):
        for encoding in _likely_encodings(content):
            try:
                text = content.decode(encoding).lstrip("\ufeff").rstrip("\0")
            except UnicodeDecodeError:
                continue
            if len(_CONTROLS.findall(start := text[:4000])) <= len(
                start
            ) / 30 and not _MARKUP.match(text):
                return text, encoding
    raise Unreadable("file", f"This is a workbook or another file that is not CSV. {SAVE_AS_CSV}")


def _likely_encodings(content: bytes) -> list[str]:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["UTF-32"]
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["UTF-16"]
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) / 4:
        return ["UTF-16BE" if even > odd else "UTF-16LE"]
    # The Mac's small accented letters lie where Windows keeps punctuation, and the other way round.
    mac, windows = (
        len(re.findall(b, content)) for b in (rb"[\x80-\x90\x98-\x9f]", rb"[\xe0-\xfc]")
    )
    if b"\r" in content and b"\r\n" not in content and mac > windows:
        return ["UTF-8", "Mac-Roman"]
    return ["UTF-8", "Windows-1252", "Mac-Roman"]


def separators(text: str) -> tuple[str, list[str]]:
    """The text without a `sep=` line, which a spreadsheet hides, and what may part its cells."""
    if declared := _DECLARED.match(text):
        return text[declared.end() :], [declared[1]]
    return text, list(SEPARATORS)


def rows(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Unless it is `strict`, a quotation mark that is not closed swallows the rows below it."""
    lines, number = io.StringIO(text, newline=""), 0
    damaged = strict and _CONTROLS.search(text)
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        for number, cells in enumerate(reader, 1):
            if damaged and any(map(_CONTROLS.search, cells)):
                cause = "A cell holds an invisible control character. Type the row again."
                raise Unreadable("file", cause, line=number)
            yield number, [tidy(cell) for cell in cells]
    except csv.Error:
        if strict:
            fix = "Remove the mark, or save the file as CSV from a spreadsheet."
            cause = f'A cell begins with a quotation mark (") but does not end with one. {fix}'
            raise Unreadable("file", cause, line=number + 1) from None


def unpadded(text: str, separator: str) -> str:
    """Without the spaces that people type between a closing quotation mark and the next cell."""
    return re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)


def tidy(cell: str) -> str:
    """Without stray spaces, or the marks that keep a spreadsheet from reading it as a number."""
    if not cell.isascii() or "\x1a" in cell:
        cell = normalize("NFKC", cell).translate(_INVISIBLE).replace("\u2019", "'")
    cell = " ".join(cell.split())
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell.removeprefix("'").strip()
