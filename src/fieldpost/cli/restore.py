"""`fieldpost restore`"""

from pathlib import Path

import click

from fieldpost.cli.hosting import data_option, in_club


@click.command()
@data_option
@click.argument("file", type=Path)
def restore(data: Path, file: Path) -> None:
    """Make a club from a backup, in an empty folder. Its games get new dice."""
    with in_club(data):
        from fieldpost.club.backups import restoring

        lines = restoring.restore(file)
    print(*lines, sep="\n")
    print("Passwords, sign-ins, API tokens, bans and erased accounts are as they were then, too.")
    print(f"Make sure that the old club is stopped, then run: fieldpost serve --data {data}")
