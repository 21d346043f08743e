"""Random orders for Allied, and games played with them. Tests and benchmarks use both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from fieldpost.allied import position
from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.allied.cards import CARDS, Argument
from fieldpost.allied.events import Step
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.opening import open_round
from fieldpost.allied.pieces import BUILDINGS
from fieldpost.allied.play import evaluate
from fieldpost.allied.settings import DEFAULTS, Settings
from fieldpost.allied.setup import new_game
from fieldpost.allied.state import State


class OrderWriter:
    """A player with no plan. The share `wild` of its picks ignores what would be possible."""

    def __init__(self, state: State, player: str, random: Random, wild: float = 0.0) -> None:
        self.state, self.player, self.random, self.wild = state, player, random, wild
        self.own = position.owned(state.provinces, player)
        self.others = [name for name in position.capital_order(state) if name != player]

    def orders(self) -> str:
        lines = [*self._cards(), *self._economy()]
        lines += [*self._armies(), *self._fleets()] if self.state.round else self._round_zero()
        if self.wild:
            self.random.shuffle(lines)
        return "\n".join(lines)

    def _pick(self, sensible: Sequence[str], anything: Sequence[str] = tuple(FIELDS)) -> str:
        wild = not sensible or self.random.random() < self.wild
        return self.random.choice(anything if wild else sensible)

    def _often(self, share: float) -> bool:
        return self.random.random() < share

    def _player(self) -> str:
        return self._pick(self.others, sorted(self.state.players))

    def _round_zero(self) -> list[str]:
        code = self._pick(self.own)
        sea = self._pick(FIELDS[code].seas)
        return [
            f"capital {code}",
            f"* Barracks {code}",
            f"* F {code}-{sea}",
            f"bonus fleet {self._pick(FIELDS[self._pick(self.own)].seas)}",
            *(f"* {one} {code}" for code in self.own for one in ("N", "3 I")),
        ]

    def _economy(self) -> Iterator[str]:
        for code in self.own:
            province = self.state.provinces[code]
            if "barracks" in province.buildings or self._often(self.wild):
                yield f"* {province.buildings.count('barracks') or 1} A {code}"
            if "harbor" in province.buildings and self._often(0.5):
                yield f"* F {code}-{self._pick(PROVINCES[code].seas)}"
            if position.free_work_spaces(code, province) and self._often(0.5):
                yield f"* {self.random.choice('NI')} {code}"
            if province.bonus == "Mercenaries":
                yield f"def {code}"
        code, building = self._pick(self.own), self.random.choice((*BUILDINGS, "barracks"))
        yield f"* {building} {code}"
        rare = (
            f"X {building} {code}",
            f"{self.random.choice(('N-I', 'I-N'))} {code}",
            f"# {self.random.randint(1, 6)} {self.random.choice('NI')} to {self._player()}",
            f"# {self.random.choice(('4 N', '2 I'))} to Trade Center",
            f"lose {self.random.choice(('A', 'F', 'N', 'I', building))} {self._pick(self.own)}",
            f"// army {code}",
        )
        yield from (line for line in rare if self._often(0.1 + self.wild))

    def _armies(self) -> Iterator[str]:
        for code in self.own:
            seas = (sea for sea in FIELDS[code].seas if self.state.seas[sea].owner == self.player)
            if armies := self.state.provinces[code].armies:
                yield from self._march("A", armies, code, [*FIELDS[code].land, *seas])

    def _fleets(self) -> Iterator[str]:
        for code, sea in self.state.seas.items():
            if sea.owner == self.player:
                unit = "F(A)" if sea.armies and self._often(0.5) else "F"
                yield from self._march(unit, sea.fleets, code, SEAS[code].seas)
                if sea.armies:
                    yield from self._march("A", sea.armies, code, SEAS[code].land)

    def _march(self, unit: str, most: int, start: str, ends: Sequence[str]) -> Iterator[str]:
        for _ in range(self.random.randint(1, 2)):
            count = self.random.randint(1, most)
            if self._often(0.12):
                yield f"! {count} {unit[0]} {start}-{self._pick(FIELDS[start].land)}"
            elif ends:
                route = [start, self._pick(ends)]
                if self._often(0.1 + self.wild):
                    near = FIELDS[route[1]]
                    route.append(self._pick(near.land if unit == "A" else near.seas))
                helping = f" for {self._player()}" if self._often(0.1 + self.wild) else ""
                yield f"{count} {unit} {'-'.join(route)}{helping}"

    def _cards(self) -> Iterator[str]:
        for name in self.state.players[self.player].hand:
            if self._often(0.1):
                yield self.random.choice(
                    (f"discard: {name}", f"card: {name} (to {self._player()})")
                )
            elif self._often(0.8):
                values: list[str] = []
                for argument in CARDS[name].arguments:
                    if argument.optional and not argument.step and self._often(0.5):
                        break
                    values.append(self._argument(argument, values[-1] if values else ""))
                yield f"card: {name} ({', '.join(values)})"

    def _argument(self, argument: Argument, previous: str) -> str:
        if argument.kind == "player":
            return self._player()
        if argument.kind in ("province", "field"):
            foreign = [code for code in PROVINCES if code not in self.own]
            usual = foreign if argument.whose == "foreign" else self.own
            return self._pick(FIELDS[previous].land if previous in FIELDS else usual)
        choices: dict[str, Sequence[str]] = {
            "sea": list(SEAS),
            "building": BUILDINGS,
            "number": "123",
            "payment": ("4 N", "2 I"),
            "card": [laid.card for laid in self.state.players[self.player].facing],
        }
        return self._pick(choices[argument.kind], list(CARDS))


@dataclass(frozen=True)
class Played:
    before: State
    orders: dict[str, str]
    step: Step


def play_round(state: State, orders: dict[str, str]) -> Step:
    return evaluate(state, {name: read_orders(state, name, text) for name, text in orders.items()})


def random_game(
    players: Sequence[str], seed: int, settings: Settings = DEFAULTS, wild: float = 0.0
) -> Iterator[Played]:
    """Each round of a game, to its end. Its shuffles follow from `str(seed)`."""
    state, random = new_game(players, str(seed), settings).state, Random(seed)
    while not state.over:
        writers = (OrderWriter(state, n, random, wild) for n in position.capital_order(state))
        orders = {writer.player: writer.orders() for writer in writers}
        step = play_round(state, orders)
        yield Played(state, orders, step)
        state = open_round(step.state).state
