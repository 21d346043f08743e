"""`fieldpost worker`"""

import os
from pathlib import Path

import click

from fieldpost.cli.hosting import data_option, in_club


@click.command()
@data_option
def worker(data: Path) -> None:
    """Help a club with its mail, its clocks and the computer's moves."""
    with in_club(data):
        from django.conf import settings

        from fieldpost.club import background, schema, startup
        from fieldpost.club.environment import SetupError

        settings.DATA_FOLDER.require_club(sqlite=startup.is_on_sqlite(settings.DATA_FOLDER))
        if not os.environ.get("FIELDPOST_URL"):
            raise SetupError("Set FIELDPOST_URL to the club's address, since letters link to it.")
        schema.bring_up_to_date()
        background.work(lambda: print(f"Working for {settings.CLUB_URL}/", flush=True))
