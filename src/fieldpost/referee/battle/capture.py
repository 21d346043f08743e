"""Taking territory: conquest, liberation and capitals."""

from fieldpost.referee.events import Captured, Plundered, Returned
from fieldpost.referee.game import Game
from fieldpost.referee.points import battle as points
from fieldpost.referee.units import Unit


def capture(game: Game, name: str) -> None:
    """The mover takes a space, for itself or for the ally that first owned it."""
    space, mover = game.board[name], game.mover
    first = space.original_owner
    keeps_nothing = space.sea or mover in game.rules.militias
    liberated = (
        first
        and game.is_friend(first)
        and (space.capital or keeps_nothing or game.holds_capital(first))
    )
    owner = first if first and liberated else mover
    for hook in points.conqueror(game):
        owner = hook(game, name, owner)
    enemies = [] if space.sea else game.enemies_in(name)
    booty = [unit for unit in enemies if not game.type_of(unit).fights]
    _hand_over(game, name, owner)
    game.alter(name, booty, power=owner)
    game.note([unit for unit in booty if game.type_of(unit).gun], spent="was captured")
    game.tell(Captured(name, mover, owner))
    if not space.capital or not first:
        return
    if liberated:
        _restore(game, first)
    else:
        cash = game.state.cash
        game.tell(Plundered(mover, first, cash[first]))
        cash[mover] += cash[first]
        cash[first] = 0


def takes_convoy(game: Game, units: list[Unit], zone: str) -> bool:
    """Whether these units, with no enemy ship left to stop them, take an enemy's convoy zone."""
    held = game.board[zone].sea and game.is_enemy(game.state.owners.get(zone))
    return held and not game.hostile(zone) and any(game.type_of(unit).warship for unit in units)


def _restore(game: Game, power: str) -> None:
    """With its capital free, a power gets back what its allies kept for it."""

    def goes_back(unit: Unit) -> bool:
        just_taken = game.journey(unit).spent == "was captured"
        return game.type_of(unit).factory or (just_taken and game.rules.guns_follow_late_liberation)

    for territory, owner in list(game.state.owners.items()):
        if game.board[territory].original_owner == power != owner and game.is_friend(owner):
            _hand_over(game, territory, power)
            game.alter(territory, filter(goes_back, game.units_in(territory)), power=power)
            game.tell(Returned(territory, power))


def _hand_over(game: Game, territory: str, owner: str) -> None:
    game.turn.former_owners.setdefault(territory, game.state.owners.get(territory))
    game.state.owners[territory] = owner
