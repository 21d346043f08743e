"""`fieldpost referee`: replay records."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost import tables
    from fieldpost.referee.notation.items import Note
    from fieldpost.referee.records import Replayed

ALLIED = re.compile(r"(?im)^[^\w#/\n]*edition[^\w\n]+allied\b")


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

    if picture and len(files) > 1:
        raise click.BadParameter("it draws one record at a time.", param_hint="--map")
    records = [read_record(name) for name in files]
    refused = False
    for name, data in zip(files, records, strict=True):
        text = ""
        notes: list[Note] = []
        title = name if len(files) > 1 else ""
        try:
            if ALLIED.search(text := decode(data)):
                _referee_allied(text, title, as_json, picture)
            else:
                _referee(text, notes, title, as_json, picture)
        except Refusal as refusal:
            refused = True
            _tell_refusal(name, text, refusal, notes, as_json)
    raise SystemExit(1 if refused else 0)


def _referee(
    text: str, notes: list["Note"], title: str, as_json: bool, picture: Path | None
) -> None:
    from fieldpost.referee.records import replay

    replayed = replay(text, notes)
    if as_json:
        _print_json({"ok": True, **replayed.position}, notes)
    else:
        from fieldpost.cli.turn_report import print_report

        print_report(replayed, title)
    if picture:
        _save(_drawn(replayed), picture)


def _referee_allied(text: str, title: str, as_json: bool, picture: Path | None) -> None:
    from fieldpost.allied import replay

    replayed = replay(text)
    if as_json:
        _print_json({"ok": True, **replayed.position}, replayed.notes)
    else:
        from fieldpost.cli.allied_report import print_report

        print_report(replayed, title)
    if picture:
        from fieldpost.allied.charts import chart
        from fieldpost.atlas import draw_allied_png

        _save(draw_allied_png(chart(replayed.state)), picture)


def _print_json(answer: dict[str, Any], notes: Sequence["Note | tables.Note"]) -> None:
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


def _drawn(replayed: "Replayed") -> bytes:
    from fieldpost.atlas import draw_png
    from fieldpost.referee.report import status

    spaces = replayed.position["spaces"]
    return draw_png(
        replayed.game.board.name,
        {name: space["owner"] for name, space in spaces.items()},
        {name: space["units"] for name, space in spaces.items()},
        caption=status(replayed.game),
        damage={name: space["damage"] for name, space in spaces.items()},
        annexes={annex.name: annex.borders for annex in replayed.game.board.annexes},
    )


def _save(png: bytes, path: Path) -> None:
    try:
        path.write_bytes(png)
    except OSError as error:
        raise click.BadParameter(
            f"cannot write {path}: {error.strerror}.", param_hint="--map"
        ) from None
