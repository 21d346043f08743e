"""Taking territory: conquest, liberation and capitals."""

from fieldpost.referee.events import Captured, Plundered, Returned
from fieldpost.referee.game import Game


def capture(game: Game, territory: str) -> None:
    """The mover takes a hostile territory, for itself or for the ally that first owned it."""
    space, mover = game.board[territory], game.mover
    first = space.owner
    liberated = first and game.is_friend(first) and (space.capital or game.holds_capital(first))
    owner = first if first and liberated else mover
    booty = [unit for unit in game.enemies_in(territory) if not game.type_of(unit).fights]
    _hand_over(game, territory, owner)
    game.alter(territory, booty, power=owner)
    game.note([unit for unit in booty if game.type_of(unit).gun], spent="was captured")
    game.tell(Captured(territory, mover, owner))
    if not space.capital or not first:
        return
    if liberated:
        _restore(game, first)
    else:
        cash = game.state.cash
        game.tell(Plundered(mover, first, cash[first]))
        cash[mover] += cash[first]
        cash[first] = 0


def _restore(game: Game, power: str) -> None:
    """With its capital free, a power gets back what its allies kept for it."""
    for territory, owner in list(game.state.owners.items()):
        if game.board[territory].owner == power != owner and game.is_friend(owner):
            _hand_over(game, territory, power)
            factories = [unit for unit in game.units_in(territory) if game.type_of(unit).factory]
            game.alter(territory, factories, power=power)
            game.tell(Returned(territory, power))


def _hand_over(game: Game, territory: str, owner: str) -> None:
    game.turn.former_owners.setdefault(territory, game.state.owners.get(territory))
    game.state.owners[territory] = owner
