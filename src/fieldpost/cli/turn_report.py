"""A replayed record as a report to read in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table

from fieldpost.referee import events
from fieldpost.referee.game import Game
from fieldpost.referee.records import Replayed
from fieldpost.referee.report import sentence, status
from fieldpost.referee.state import Phase
from fieldpost.referee.units import forces_of, forces_text

_TITLES = {Phase.BID: "Bids", Phase.INCOME: "End of turn"}
_WITHIN_BATTLE = (events.Fired, events.Lost, events.Damaged, events.Retreated, events.Submerged)


def print_report(replayed: Replayed, title: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    if title:
        console.print(f"\n{title}", style="bold underline")
    section, turn = None, ""
    for phase, event in replayed.history:
        if isinstance(event, events.TurnBegan):
            section, turn = None, f"\n{event.power} turn {event.round}"
            continue
        if turn:
            console.print(turn, style="bold")
            turn = ""
        if phase is not section:
            section = phase
            console.print(f"  {_TITLES.get(phase, phase.heading)}", style="cyan")
        indent = 6 if phase is Phase.COMBAT and isinstance(event, _WITHIN_BATTLE) else 4
        console.print(" " * indent + sentence(event))
    _print_position(console, replayed.game)
    if replayed.notes:
        console.print("\nNotes", style="bold yellow")
    for note in replayed.notes:
        console.print(f"  Line {note.line}: {note.message}")


def _print_position(console: Console, game: Game) -> None:
    state = game.state
    console.print("\nOn the board", style="bold")
    for name, space in game.board.spaces.items():
        owner, units = state.owners.get(name), game.units_in(name)
        if units or owner != space.owner:
            held = f" ({owner})" if owner else ""
            damage = f"; damage {state.damage[name]}" if state.damage.get(name) else ""
            console.print(f"  {name}{held}: {forces_text(forces_of(units))}{damage}")
    table = Table("Power", "Cash", "Income", "Technology", box=box.SIMPLE_HEAD)
    for power in game.rules.powers:
        technology = ", ".join(state.technology[power])
        table.add_row(power, str(state.cash[power]), str(game.income(power)), technology)
    console.print(table)
    for line in game.rules.victory.standings(game):
        console.print(line)
    console.print(status(game), style="bold")
