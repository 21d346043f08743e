"""What a power's next income is made of, as things stand."""

from collections.abc import Iterator

from msgspec import Struct

from fieldpost.referee.game import Game
from fieldpost.referee.phases.income import further_takings
from fieldpost.referee.points import economy


class IncomeLine(Struct):
    reason: str
    cash: int
    estimate: str = ""
    """In place of the cash, if dice will settle it."""


def breakdown(game: Game, power: str) -> list[IncomeLine]:
    if power in game.state.departed:
        return []
    if not game.holds_capital(power):
        return [IncomeLine(f"nothing while {game.board.capitals[power]} is lost", 0)]
    lines = [] if power in game.rules.militias else list(_territories(game, power))
    further = (one for one in further_takings(game, power) if one.cash or one.estimate)
    return lines + [IncomeLine(one.reason, one.cash, one.estimate) for one in further]


def _territories(game: Game, power: str) -> Iterator[IncomeLine]:
    paying = {s: game.rules.yields(game, s) for s, o in game.state.owners.items() if o == power}
    yield IncomeLine("territories", sum(paying.values()))
    for rule in game.rules.house.values():
        for pays in (plug for point, plug in rule.plugs if point is economy.pays):
            if idle := [space for space, cash in paying.items() if cash and not pays(game, space)]:
                yield IncomeLine(f"{rule.title}: {', '.join(idle)}", -sum(map(paying.pop, idle)))
