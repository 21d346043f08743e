"""How games of Allied go between `strong` players.

`python -m benchmarks.allied_playtest [DEALS [OPTION ...]]` plays each deal twice, at each size.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mean, median

from benchmarks.allied_selfplay import FIRST_SEED, SIZES
from fieldpost.allied.board import PROVINCES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.charts import COLOURS
from fieldpost.allied.events import Ended
from fieldpost.allied.position import owned, worth
from fieldpost.allied.settings import Settings, read_options
from fieldpost.allied.state import State
from fieldpost.bot.allied.selfplay import tables

LONG_LULL = 4
EARLY = 6


@dataclass(frozen=True)
class Game:
    states: list[State]
    """Before each round, and at the end."""
    ending: str

    @property
    def end(self) -> State:
        return self.states[-1]

    @property
    def lulls(self) -> list[int]:
        """The lengths of the runs of rounds in which no province changed hands."""
        owners = ([one.owner for one in state.provinces.values()] for state in self.states[1:])
        runs = groupby(before == after for before, after in pairwise(owners))
        return [len(list(rounds)) for quiet, rounds in runs if quiet]

    def won_by_best(self, number: int, merit: Callable[[State, str], float]) -> float:
        """Whether the best player before that round won. Ties share the credit."""
        state = self.states[min(number, len(self.states) - 1)]
        merits = {name: merit(state, name) for name in state.players}
        best = [name for name, own in merits.items() if own == max(merits.values())]
        return mean(name in self.end.winners for name in best) / len(self.end.winners)


def play(settings: Settings, size: int, seed: int, rematch: int) -> Game:
    played = list(tables(settings, dict.fromkeys(COLOURS[:size], "strong"), seed, rematch))
    (ended,) = (event for event in played[-1].stored.events if isinstance(event, Ended))
    last = played[-1].stored.state.round == settings.last_round and ended.by == "points"
    return Game([table.stored.state for table in played], "last round" if last else ended.by)


def _worth(state: State, name: str) -> int:
    return sum(worth(code, state.settings) for code in owned(state.provinces, name))


def _bonuses(state: State, name: str) -> int:
    return sum(bool(state.provinces[code].bonus) for code in owned(state.provinces, name))


def _borders(state: State, name: str) -> int:
    own = owned(state.provinces, name)
    return sum(other in own for code in own for other in PROVINCES[code].land)


def _first_card(state: State, name: str) -> int:
    return sum(not CARDS[card].negative for card in state.players[name].hand)


def _provinces(state: State, name: str) -> int:
    return len(owned(state.provinces, name))


PREDICTORS = {
    "Won by the deal of most worth": (0, _worth),
    "Won by the deal with most bonuses": (0, _bonuses),
    "Won by the deal with most borders between its provinces": (0, _borders),
    "Won by a given player whose first card is positive": (1, _first_card),
    f"Won by who has most provinces after round {EARLY}": (EARLY + 1, _provinces),
}


def figures(games: list[Game]) -> Iterator[tuple[str, str]]:
    rounds, endings = [game.end.round for game in games], Counter(game.ending for game in games)
    yield "Rounds: least, median, most", f"{min(rounds)}, {median(rounds):g}, {max(rounds)}"
    yield "Ended by conquest", str(endings["provinces"] + endings["survival"])
    yield "Ended by a Reckoning before the last round", str(endings["points"])
    yield "Ended by the last round", str(endings["last round"])
    yield "Reckonings in a game, mean", f"{mean(game.end.reckonings for game in games):.1f}"
    out = (one.eliminated for game in games for one in game.end.players.values())
    yield "Players eliminated", f"{mean(out):.0%}"
    yield "Rounds with no conquest", f"{sum(sum(game.lulls) for game in games) / sum(rounds):.0%}"
    stalled = sum(max(game.lulls, default=0) >= LONG_LULL for game in games)
    yield f"Games with {LONG_LULL} such rounds running", str(stalled)
    again = (
        one.end.winners == other.end.winners
        for one, other in zip(games[::2], games[1::2], strict=True)
    )
    yield "Deals won twice by the same seat", f"{mean(again):.0%}"
    for title, (number, merit) in PREDICTORS.items():
        yield title, f"{mean(game.won_by_best(number, merit) for game in games):.0%}"


def main(deals: int, settings: Settings) -> None:
    seeds, columns = range(FIRST_SEED, FIRST_SEED + deals), []
    for size in SIZES:
        games = [play(settings, size, seed, rematch) for seed in seeds for rematch in (0, 1)]
        columns.append(dict(figures(games)))
    print(f"| Of {2 * deals} games each |", " | ".join(f"{size} players" for size in SIZES), "|")
    print("| --- |" + " ---: |" * len(SIZES))
    for title in columns[0]:
        print(f"| {title} |", " | ".join(column[title] for column in columns), "|")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 25, read_options(sys.argv[2:]))
