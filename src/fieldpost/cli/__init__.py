"""The `fieldpost` command. Each command's module imports what it needs only when it runs."""

import click

from fieldpost.cli.backup import backup
from fieldpost.cli.doctor import doctor
from fieldpost.cli.odds import odds
from fieldpost.cli.referee import referee
from fieldpost.cli.restore import restore
from fieldpost.cli.selfplay import selfplay
from fieldpost.cli.serve import serve
from fieldpost.cli.verify import verify
from fieldpost.cli.worker import worker


@click.group(commands=[backup, doctor, odds, referee, restore, selfplay, serve, verify, worker])
@click.version_option(package_name="fieldpost", message="Fieldpost %(version)s")
def main() -> None:
    """A club and referee for wargames played at a distance."""
