"""What a seat can tell from its view, before it gives an order."""

from collections.abc import Sequence
from functools import cached_property

from fieldpost.allied import position
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.live.view import View
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Line, Move, Order
from fieldpost.allied.play import ROUND
from fieldpost.allied.state import Laid, Player, Province, Sea, State
from fieldpost.allied.steps.parts import Task
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.routes import against_move

_UP_TO_INCOME = ROUND[: [name for name, _ in ROUND].index("Income") + 1]
_ROUNDS_TO_A_RECKONING = 5


def known_state(view: View) -> State:
    """The view in the form that the rules take."""
    players = {
        row.player: Player(
            row.capital,
            row.industry,
            row.points,
            row.marked,
            tuple(card.name for card in view.hand if row.player == view.seat),
            tuple(Laid(c.name, c.user, c.field) for c in view.laid if c.target == row.player),
            row.eliminated,
        )
        for row in view.players
    }
    held = view.fields
    provinces = {
        code: Province(f.owner, f.armies, f.farmers, f.workers, f.buildings, f.bonus or None)
        for code, f in held.items()
        if code in PROVINCES
    }
    seas = {code: Sea(held[code].owner, held[code].fleets, held[code].manned) for code in SEAS}
    event = view.event.name if view.event else None
    return State(view.settings, "", players, provinces, seas, view.round, True, event, view.level)


class Survey:
    """The position once the cards that it knows of have acted, and income has come in."""

    def __init__(self, view: View, seat: str, first: Sequence[Order]) -> None:
        self.view, self.seat, self.settings = view, seat, view.settings
        lines = [Line(number, written(order), order) for number, order in enumerate(first)]
        self.now = Round(known_state(view), {seat: lines})
        self.now.run(_UP_TO_INCOME if view.round else ())
        self.state = self.now.closed()
        self.me = self.now.players[seat]
        self.provinces, self.seas = self.state.provinces, self.state.seas
        self.own = position.owned(self.provinces, seat)
        self.foreign = [code for code in PROVINCES if code not in self.own]
        self.rows = {row.player: row for row in view.players if not row.eliminated}
        self.capitals = {row.capital for row in view.players}
        self.seats = {
            row.capital
            for row in view.players
            if row.capital and self.provinces[row.capital].owner == row.player
        }
        """The capitals that their own players hold."""
        self._waters: dict[str, list[str]] = {}

    def choose_capital(self, code: str) -> None:
        self.me.capital = code
        self.seats.add(code)
        self.capitals.add(code)

    def allows(self, unit: str, *route: str) -> bool:
        return not against_move(self.now, Task(self.seat, 0, Move(unit, route)))

    def neighbours(self, code: str) -> list[str]:
        return position.neighbours(self.provinces, code, self.seat)

    def hostile(self, sea: str) -> bool:
        return self.seas[sea].owner not in (None, self.seat)

    def walls(self, code: str) -> int:
        """The strength that a province has with no army."""
        return self.settings.capital_defence if code in self.seats else 0

    def points(self, code: str) -> int:
        capital = self.settings.capital_points if code in self.capitals else 0
        return self.settings.province_points + capital

    def score(self, player: str) -> int:
        """Their points after a Reckoning now."""
        held = position.owned(self.provinces, player)
        return self.rows[player].points + sum(map(self.points, held))

    @cached_property
    def rivals(self) -> list[str]:
        """The leader first."""
        others = (name for name in self.rows if name != self.seat)
        return sorted(others, key=lambda name: (-self.score(name), -self.rows[name].production))

    def waters(self, sea: str) -> list[str]:
        """Where its fleets may sail in one step."""
        if sea not in self._waters:
            shores = (PROVINCES[code].seas for code in SEAS[sea].land if code in self.own)
            near = sorted({*SEAS[sea].seas}.union(*shores))
            self._waters[sea] = [other for other in near if self.allows("fleet", sea, other)]
        return self._waters[sea]

    @cached_property
    def reckoning_near(self) -> bool:
        fixed = self.settings.fixes_reckoning(self.view.round)
        return fixed or self.state.level >= self.settings.reckoning_level - 1

    @cached_property
    def rounds_left(self) -> int:
        """After this one. Only a fixed Reckoning is sure to come, and the rest is a guess."""
        view, settings = self.view, self.settings
        to_come = settings.reckonings_to_end - view.reckonings
        guess = round((to_come - view.level / settings.reckoning_level) * _ROUNDS_TO_A_RECKONING)
        end = max(settings.earliest_end, view.round + max(1, guess))
        fixed = filter(settings.fixes_reckoning, range(view.round, end))
        last = (
            n for count, n in enumerate(fixed, 1) if count >= to_come and n >= settings.earliest_end
        )
        return max(0, min(next(last, end), settings.last_round) - view.round)
