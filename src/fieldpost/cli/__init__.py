"""The `fieldpost` command. Each command's module imports what it needs only when it runs."""

import typer

app = typer.Typer(
    help="A club and referee for wargames played at a distance.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
