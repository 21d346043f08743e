"""The `fieldpost` command. Each command's module imports what it needs only when it runs."""

import typer

from fieldpost.cli.referee import referee
from fieldpost.cli.serve import serve
from fieldpost.cli.verify import verify

app = typer.Typer(
    help="A club and referee for wargames played at a distance.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(referee)
app.command()(serve)
app.command()(verify)


def main() -> None:
    app()
