"""A mail's tree of parts.

The standard library's parser recurses without limit, and takes quadratic time over deep nesting
and long parameters. This one opens a part only when it is asked to.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from fieldpost.mailreading import charsets

MOST_HEADER_BYTES = 256 * 1024

_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]{0,9}:(.*(?:\n[ \t].*)*+)", re.M)
_END_OF_HEAD = re.compile(rb"^(?![!-9;-~]{1,100}[ \t]{0,9}:|[ \t]|From )(?:\r{0,2}\n)?", re.M)
_EMPTY_LINE = re.compile(rb"^\r{0,2}\n", re.M)
_PARAMETER = re.compile(r';\s*+([\w-]++)(?:\*\d*+)?(\*?)\s*+=\s*+(?:"([^"]*+)"?|([^;\s]*+))')


@dataclass(frozen=True)
class Part:
    fields: dict[str, list[bytes]]
    body: bytes

    @classmethod
    def read(cls, raw: bytes) -> Self:
        end = _EMPTY_LINE.search(raw) if _FIELD.match(raw) else None
        end = end or _END_OF_HEAD.search(raw)
        head, body = (raw[: end.start()], raw[end.end() :]) if end else (raw, b"")
        fields: dict[str, list[bytes]] = {}
        for name, value in _FIELD.findall(head[:MOST_HEADER_BYTES]):
            fields.setdefault(name.decode().lower(), []).append(value)
        return cls(fields, body)

    def headers(self, name: str) -> list[str]:
        return [_unfolded(value) for value in self.fields.get(name, ())]

    def header(self, name: str) -> str:
        return _unfolded(self.fields[name][0]) if name in self.fields else ""

    def keyword(self, name: str) -> str:
        """A header's value without its parameters and comments."""
        return re.split(r"[;( ]", self.header(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, header: str = "content-type") -> str:
        return "".join(
            unquote(quoted or bare) if escaped else quoted or bare
            for key, escaped, quoted, bare in _PARAMETER.findall(self.header(header))
            if key.lower() == name
        )

    @property
    def kind(self) -> str:
        kind = self.keyword("content-type")
        return kind if "/" in kind else "text/plain"

    @property
    def filename(self) -> str:
        return self.parameter("filename", "content-disposition") or self.parameter("name")

    def children(self) -> Iterator["Part"]:
        boundary = self.parameter("boundary").encode()
        delimiter, start = b"\n--" + boundary, None
        body = b"\n" + self.body + b"\n"
        at = body.find(delimiter) if boundary else -1
        while at >= 0:
            line_end = body.index(b"\n", at + 1)
            rest = body[at + len(delimiter) : line_end].strip()
            if rest in (b"", b"--"):
                if start is not None:
                    yield Part.read(body[start:at].removesuffix(b"\r"))
                if rest:
                    return
                start = line_end + 1
            at = body.find(delimiter, line_end)
        if start is not None:
            yield Part.read(body[start:])

    def text(self) -> str:
        data = self.body
        match self.keyword("content-transfer-encoding"):
            case "base64":
                data = from_base64(data)
            case "quoted-printable":
                data = binascii.a2b_qp(data)
        return charsets.decode(data, self.parameter("charset"))


def from_base64(data: bytes) -> bytes:
    """Padding may be missing, or stand after every line."""
    runs = re.findall(rb"[^=]{2,}", re.sub(rb"[^A-Za-z0-9+/=]+", b"", data))
    return b"".join(
        binascii.a2b_base64((run[:-1] if len(run) % 4 == 1 else run) + b"==") for run in runs
    )


def _unfolded(value: bytes) -> str:
    return " ".join(charsets.decode(value).split())
