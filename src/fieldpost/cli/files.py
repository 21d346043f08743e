"""Reading the files named on a command line."""

import sys
from pathlib import Path

import click

from fieldpost.referee import limits


def read_record(name: str) -> bytes:
    """A record's bytes, or just enough of them to show that it is too long. `-` is stdin."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(limits.RECORD_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(limits.RECORD_BYTES + 1)
    except OSError as error:
        click.echo(f"Cannot read {name}: {error.strerror}.", err=True)
        raise SystemExit(2) from None
