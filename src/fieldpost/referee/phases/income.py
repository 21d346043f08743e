"""Collecting income."""

from collections.abc import Iterator

from fieldpost.referee.events import Collected
from fieldpost.referee.game import Game
from fieldpost.referee.points import economy
from fieldpost.referee.points.economy import Takings


def collect(game: Game) -> None:
    mover, cash = game.mover, game.state.cash
    if mover in game.rules.militias:
        _take(game, cash[mover])
        return
    income = game.income(mover) if game.has_economy() else 0
    # Oil is part of an income, but it is not the bank that pays it.
    income -= sum(map(game.yield_of, oil_fields(game))) if income else 0
    cash[mover] += income
    game.tell(Collected(mover, income, cash[mover]))
    if game.has_economy():
        _take(game, cash[mover] - income)


def _take(game: Game, saved: int) -> None:
    """All that comes beside the territories' own value. `saved` is the cash from before."""
    cash = game.state.cash
    for entry in further_takings(game, game.mover):
        amount = entry.settle(game, cash[game.mover] - saved) if entry.settle else entry.cash
        if amount := max(amount, -cash[game.mover]):
            game.transfer(game.mover, amount, entry.reason)


def further_takings(game: Game, power: str) -> list[Takings]:
    """What a power's next income would bring beside its territories, as things stand."""
    hooks = (*game.rules.takings, _objectives, *economy.takings(game))
    return sorted((entry for hook in hooks for entry in hook(game, power)), key=lambda e: e.last)


def _objectives(game: Game, power: str) -> Iterator[Takings]:
    for objective in game.rules.objectives:
        if objective.power == power and objective.is_met(game):
            yield Takings(str(objective), objective.pays)


def oil_fields(game: Game) -> list[str]:
    """Those that the mover holds."""
    owners = game.state.owners
    return [name for name in owners if game.board[name].oil and owners[name] == game.mover]
