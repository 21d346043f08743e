"""What the host's commands share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

data_option = click.option(
    "--data",
    type=Path,
    metavar="DIR",
    default="fieldpost-data",
    show_default=True,
    help="The club's data folder.",
)


@contextmanager
def in_club(data: Path) -> Iterator[None]:
    """Sets Django up, and makes nothing. A `SetupError` ends the command with its message."""
    from fieldpost.club import startup
    from fieldpost.club.environment import SetupError
    from fieldpost.club.folder import DataFolder

    # As Ctrl-C does, so that what is half made is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        startup.enter(DataFolder(data))
        yield
    except SetupError as error:
        click.echo(error, err=True)
        raise SystemExit(1) from None
