"""`fieldpost referee`: replay records."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.referee.notation.items import Note
    from fieldpost.referee.records import Replayed


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
@click.option("--map", "picture", type=Path, metavar="FILE.png", help="Draw the final position.")
def referee(files: tuple[str, ...], as_json: bool, picture: Path | None) -> None:
    """Replay game records and report on them.

    A FILE of - is standard input. Exits with 1 if any record breaks a rule.
    """
    from fieldpost.cli.files import read_record
    from fieldpost.referee.notation.text import decode
    from fieldpost.referee.records import replay

    if picture and len(files) > 1:
        raise click.BadParameter("it draws one record at a time.", param_hint="--map")
    records = [read_record(name) for name in files]
    refused = False
    for name, data in zip(files, records, strict=True):
        text = ""
        notes: list[Note] = []
        try:
            replayed = replay(text := decode(data), notes)
        except Refusal as refusal:
            refused = True
            _tell_refusal(name, text, refusal, notes, as_json)
            continue
        if as_json:
            _print_json({"ok": True, **replayed.position}, notes)
        else:
            from fieldpost.cli.turn_report import print_report

            print_report(replayed, title=name if len(files) > 1 else "")
        if picture:
            _draw(replayed, picture)
    raise SystemExit(1 if refused else 0)


def _print_json(answer: dict[str, Any], notes: list["Note"]) -> None:
    listed = [{"line": note.line, "message": note.message} for note in notes]
    sys.stdout.write(json.dumps({**answer, "notes": listed}) + "\n")


def _tell_refusal(
    name: str, text: str, refusal: Refusal, notes: list["Note"], as_json: bool
) -> None:
    from fieldpost.referee.notation.text import quoted

    line = refusal.line or 1
    if as_json:
        kind, rule, message = refusal.kind, refusal.rule, refusal.message
        answer = {"ok": False, "kind": kind, "line": line, "rule": rule, "message": message}
        _print_json(answer, notes)
        return
    source = "standard input" if name == "-" else name
    for note in notes:
        click.echo(f"{source}, line {note.line}: note: {note.message}", err=True)
    click.echo(f"{source}, line {line}: {refusal.kind} (rule {refusal.rule})", err=True)
    for words in text.split("\n")[line - 1 : line]:
        click.echo(f"  {quoted(words.strip(), most=120)}", err=True)
    click.echo(f"  {refusal.message}", err=True)


def _draw(replayed: "Replayed", path: Path) -> None:
    from fieldpost.atlas import draw_png
    from fieldpost.referee.report import status

    spaces = replayed.position["spaces"]
    png = draw_png(
        replayed.game.board.name,
        {name: space["owner"] for name, space in spaces.items()},
        {name: space["units"] for name, space in spaces.items()},
        caption=status(replayed.game),
        damage={name: space["damage"] for name, space in spaces.items()},
    )
    try:
        path.write_bytes(png)
    except OSError as error:
        raise click.BadParameter(
            f"cannot write {path}: {error.strerror}.", param_hint="--map"
        ) from None
