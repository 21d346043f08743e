"""The backup file, as docs/formats.md describes it: a ZIP that ends in its own checksum."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec

from fieldpost.club.environment import SetupError
from fieldpost.club.folder import SECRET_BYTES

FORMAT = "Fieldpost backup"
VERSION = 1
MANIFEST = "manifest.json"
SIGNING_KEY = "keys/signing.key"
SESSION_KEY = "keys/session.key"
SEAL = f"{FORMAT}, SHA-256: ".encode()
DIGITS = 64
LARGEST_MANIFEST = 10_000_000
CHUNK = 1 << 20
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    last_id: int | None
    """The highest number ever given out, which may be that of a deleted row."""


class Head(msgspec.Struct):
    """What the manifest of every version has."""

    format: str
    version: int


class Manifest(Head):
    made_by: str
    made_at: Annotated[datetime, msgspec.Meta(tz=True)]
    club_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    checksums: dict[str, str]


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


class Writer:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)
        self.checksums: dict[str, str] = {}

    def add(self, name: str, lines: Iterable[bytes]) -> int:
        """Says how many lines there were."""
        digest, count = sha256(), 0
        with self._zip.open(name, "w", force_zip64=True) as member:
            for line in lines:
                digest.update(line)
                member.write(line)
                count += 1
        self.checksums[name] = digest.hexdigest()
        return count

    def finish(self, manifest: Manifest) -> None:
        self._zip.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest), indent=1))
        self._zip.comment = SEAL + b"0" * DIGITS
        self._zip.close()
        self._file.write(_checksum(self._file))

    def close(self) -> None:
        self._zip.close()


class Reader:
    """Nothing is unpacked to disk, so a member's name never becomes a path."""

    def __init__(self, archive: zipfile.ZipFile, manifest: Manifest) -> None:
        self._zip, self.manifest = archive, manifest

    def key(self, name: str) -> bytes:
        with self._zip.open(name) as member:
            return bytes.fromhex(member.read(4 * SECRET_BYTES).decode())

    def lines(self, table: str) -> Iterator[bytes]:
        with self._zip.open(member_for(table)) as member:
            yield from member

    def fault(self) -> str | None:
        tables = self.manifest.tables
        expected = {SIGNING_KEY, SESSION_KEY, *map(member_for, tables)}
        plain = all(re.fullmatch(r"\w+", table, re.ASCII) for table in tables)
        if not plain or sorted(self._zip.namelist()) != sorted([MANIFEST, *expected]):
            return "it does not hold the files that a backup holds"
        for name in sorted(expected):
            with self._zip.open(name) as member:
                digest = file_digest(member, "sha256")  # type: ignore[call-overload]
            if digest.hexdigest() != self.manifest.checksums.get(name):
                return f"{name} does not match its checksum"
        if any(len(self.key(name)) != SECRET_BYTES for name in (SIGNING_KEY, SESSION_KEY)):
            return "a key is incomplete"
        return None


@contextmanager
def opened(path: Path) -> Iterator[Reader]:
    """Every byte has been checked by then. Raises `SetupError`."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        try:
            reader = _check(file, path)
        except UNREADABLE as error:
            raise SetupError(
                f"{path} is damaged, cut short, or not a Fieldpost backup. Use another copy."
            ) from error
        yield reader


def club_key_in(path: Path) -> str | None:
    """Whose backup it is, if it is one. Nothing is checked."""
    try:
        with zipfile.ZipFile(path) as archive:
            return msgspec.json.decode(_manifest(archive), type=Manifest).club_key
    except UNREADABLE:
        return None


def _check(file: BinaryIO, path: Path) -> Reader:
    archive = zipfile.ZipFile(file)
    text = _manifest(archive)
    head = msgspec.json.decode(text, type=Head)
    if head.format != FORMAT:
        raise ValueError(head.format)
    if head.version > VERSION:
        raise SetupError(
            f"{path} was made by a newer version of Fieldpost: it has format {head.version}, and "
            f"this one reads up to {VERSION}. Upgrade Fieldpost, then restore it."
        )
    reader = Reader(archive, msgspec.json.decode(text, type=Manifest))
    fault = reader.fault()
    if fault or _checksum(file) != file.read():
        fault = fault or "it does not match its checksum"
        raise SetupError(f"{path} is damaged: {fault}. Use another copy.")
    return reader


def _manifest(archive: zipfile.ZipFile) -> bytes:
    with archive.open(MANIFEST) as member:
        return member.read(LARGEST_MANIFEST)


def _checksum(file: BinaryIO) -> bytes:
    """Of all but the digits at the end, where the file is left standing."""
    digest, left = sha256(), file.seek(0, os.SEEK_END) - DIGITS
    file.seek(0)
    while left > 0 and (chunk := file.read(min(left, CHUNK))):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()
