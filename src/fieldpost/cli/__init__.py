"""The `fieldpost` command. Each command's module imports what it needs only when it runs."""

import click

from fieldpost.cli.odds import odds
from fieldpost.cli.referee import referee
from fieldpost.cli.selfplay import selfplay
from fieldpost.cli.serve import serve
from fieldpost.cli.verify import verify


@click.group(commands=[odds, referee, selfplay, serve, verify])
def main() -> None:
    """A club and referee for wargames played at a distance."""
