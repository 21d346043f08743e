"""`fieldpost serve`"""

from pathlib import Path

import click


@click.command(context_settings={"show_default": True})
@click.option(
    "--data",
    type=Path,
    metavar="DIR",
    default="fieldpost-data",
    help="The folder for the club's database, keys and mail.",
)
@click.option(
    "--host", metavar="ADDRESS", default="127.0.0.1", help="Where to listen; 0.0.0.0 is everywhere."
)
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", default=8000, help="The port.")
@click.option("--demo", is_flag=True, help="Add two accounts, and in a new club a season.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    metavar="N",
    default=2,
    help="How many processes answer the web.",
)
def serve(data: Path, host: str, port: int, demo: bool, workers: int) -> None:
    """Run the club."""
    from fieldpost.club import server
    from fieldpost.club.environment import SetupError

    try:
        server.serve(data, host, port, demo=demo, workers=workers)
    except SetupError as error:
        click.echo(error, err=True)
        raise SystemExit(1) from None
