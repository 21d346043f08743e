"""`fieldpost serve`"""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for the club's database, keys and mail.")
    ] = Path("fieldpost-data"),
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 is everywhere.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port.")] = 8000,
    demo: Annotated[
        bool, typer.Option("--demo", help="Add two members and a game between them.")
    ] = False,
) -> None:
    """Run the club."""
    from fieldpost.club import server
    from fieldpost.club.environment import SetupError

    try:
        server.serve(data, host, port, demo=demo)
    except SetupError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
