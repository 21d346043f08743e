"""A replayed game of Allied as a report to read in a terminal."""

from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table

from fieldpost.allied.events import Ordered, Step
from fieldpost.allied.notation.writing import holding
from fieldpost.allied.position import standing
from fieldpost.allied.records import Replayed
from fieldpost.allied.state import State
from fieldpost.allied.telling import status, tell

_COLUMNS = ("Units", "Nutrition", "Industry", "Production", "Capital", "Actions", "Points")


def print_report(replayed: Replayed, title: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    if title:
        console.print(f"\n{title}", style="bold underline")
    told = ((number, step) for number, step in replayed.history if step.events)
    for number, steps in groupby(told, key=lambda pair: pair[0]):
        console.print(f"\nRound {number}", style="bold")
        for _, step in steps:
            _print_step(console, step)
    _print_position(console, replayed.state)
    if replayed.notes:
        console.print("\nNotes", style="bold yellow")
    for note in replayed.notes:
        console.print(f"  Line {note.line}: {note.message}")


def _print_step(console: Console, step: Step) -> None:
    # Whoever has the record knows its secrets, so orders are shown as they were written.
    events = [event for event in step.events if not isinstance(event, Ordered)]
    events += (Ordered(outcome, step="Orders") for outcome in step.outcomes)
    for heading, group in groupby(events, key=lambda event: event.step):
        console.print(f"  {heading}", style="cyan")
        console.print("\n".join(f"    {tell(event)}" for event in group))


def _print_position(console: Console, state: State) -> None:
    console.print("\nOn the board", style="bold")
    fields = state.provinces | state.seas
    for name, player in state.players.items():
        items = [holding(code, field) for code, field in fields.items() if field.owner == name]
        items += ["marked"] * player.marked + ["eliminated"] * player.eliminated
        items += [f"hand {', '.join(player.hand)}"] * bool(player.hand)
        items += (
            f"facing {laid.card}{f' ({laid.field})' * bool(laid.field)} from {laid.user}"
            for laid in player.facing
        )
        console.print(f"  {name}: {'; '.join(items)}")
    if neutral := [holding(c, p) for c, p in state.provinces.items() if p.armies and not p.owner]:
        console.print(f"  Neutral: {'; '.join(neutral)}")
    if bonuses := [f"{code} {one.bonus}" for code, one in state.provinces.items() if one.bonus]:
        console.print(f"  Bonuses: {', '.join(bonuses)}")
    table = Table("Player", *_COLUMNS, box=box.SIMPLE_HEAD, collapse_padding=True)
    for name in state.players:
        row = standing(state, name)
        cells = (getattr(row, column.lower()) for column in _COLUMNS)
        table.add_row(name, *("" if cell is None else str(cell) for cell in cells))
    console.print(table)
    console.print(status(state), style="bold")
