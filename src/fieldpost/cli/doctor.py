"""`fieldpost doctor`"""

import re
from pathlib import Path

import click

from fieldpost.cli.hosting import data_option

COLOURS = {"ok": "green", "WARNING": "yellow", "FAULT": "red"}


@click.command()
@data_option
@click.option("--mail-to", metavar="ADDRESS", help="Send a test letter there.")
def doctor(data: Path, mail_to: str | None) -> None:
    """Check a club's settings, database, mail, public address and HTTPS."""
    from fieldpost.club.doctor.examination import examine
    from fieldpost.club.doctor.findings import Verdict
    from fieldpost.club.folder import DataFolder

    if mail_to is not None and not re.fullmatch(r"[^\s@<>,;]+@[^\s@<>,;]+", mail_to):
        raise click.BadParameter("Give one plain address.", param_hint="--mail-to")
    verdicts, above = [], ""
    for heading, finding in examine(DataFolder(data), mail_to):
        if heading != above:
            click.secho(above := heading, bold=True)
        label = click.style(f"{finding.verdict:<8}", fg=COLOURS.get(finding.verdict))
        # Other servers' words are in it.
        text = "".join(sign if sign.isprintable() else " " for sign in finding.text)
        click.echo(f"  {label} {text}")
        verdicts.append(finding.verdict)
    faults, warnings = verdicts.count(Verdict.FAULT), verdicts.count(Verdict.WARNING)
    click.echo(f"\nFaults: {faults}. Warnings: {warnings}.")
    raise SystemExit(1 if faults else 0)
