"""Income and army value, turn by turn."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from fieldpost.club.charts.line import Axis, LineChart, Series
from fieldpost.club.games.models import Game
from fieldpost.club.history.positions import Past
from fieldpost.referee.game import Game as Position

INCOME, ARMY = "Income", "Army value"


@dataclass(frozen=True)
class Tally:
    time: float
    """In rounds played."""
    figures: Mapping[str, Mapping[str, int]]
    """Of each measure, for each power."""


def charts(game: Game) -> list[tuple[str, list[LineChart]]]:
    """The sides against each other, then each side's powers. None before a turn is over."""
    tallies, sides = list(tallies_of(game)), game.edition_info.sides
    if len(tallies) < 2:
        return []
    groups = {"The two sides": sides} | {
        f"The {side}": {power: (power,) for power in powers}
        for side, powers in sides.items()
        if len(powers) > 1
    }
    return [
        (heading, [_chart(measure, lines, tallies) for measure in (INCOME, ARMY)])
        for heading, lines in groups.items()
    ]


def tallies_of(game: Game) -> Iterator[Tally]:
    """After the bids, after each turn, and where a game that is over stopped."""
    past = Past(game)
    powers = sum(map(len, game.edition_info.sides.values()))
    outline = past.outline
    entries = [(outline.named("bids") or outline.start).entry, *outline.finished]
    if game.is_over and past.last > entries[-1]:
        entries.append(past.last)
    for played, entry in enumerate(entries):
        found = past.position(entry)
        if not found.missed:
            yield Tally(played / powers, _figures(found.game))


def _figures(position: Position) -> dict[str, Mapping[str, int]]:
    army = Counter[str]()
    for units in position.state.units.values():
        for unit in units:
            army[unit.power] += position.type_of(unit).cost
    return {INCOME: {power: position.income(power) for power in position.rules.powers}, ARMY: army}


def _chart(measure: str, lines: Mapping[str, Sequence[str]], tallies: list[Tally]) -> LineChart:
    series = [
        Series(name, [(one.time, sum(one.figures[measure][p] for p in powers)) for one in tallies])
        for name, powers in lines.items()
    ]
    changes = (f"{s.name} from {s.points[0][1]} to {s.points[-1][1]}" for s in series)
    return LineChart(
        measure,
        Axis("Rounds played", lambda time: f"{round(time, 2):g}"),
        Axis("IPCs", span=(0, 1)),
        series,
        summary=f"{measure} in IPCs: {', '.join(changes)}.",
    )
