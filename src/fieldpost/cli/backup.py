"""`fieldpost backup`"""

from pathlib import Path

import click

from fieldpost.cli.hosting import data_option, in_club


@click.command()
@data_option
@click.argument("file", type=Path)
def backup(data: Path, file: Path) -> None:
    """Write a whole club, with its keys, to one file. The club may be running."""
    with in_club(data):
        from fieldpost.club.backups.saving import back_up

        tables = back_up(file).tables
    games, members = (tables[name].rows for name in ("games_game", "members_member"))
    print(f"Backed up to {file}. Games: {games:,}. Accounts: {members:,}.")
    print("It holds the club's keys and its dice, so keep it where no player can read it.")
