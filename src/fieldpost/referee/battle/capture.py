"""Taking territory: conquest, liberation and capitals."""

from fieldpost.referee.events import Captured, Plundered, Returned
from fieldpost.referee.game import Game
from fieldpost.referee.points import battle as points
from fieldpost.referee.units import Unit


def capture(game: Game, name: str, taker: str | None = None) -> None:
    """The mover or another power takes a space, for itself or for the ally that first owned it."""
    space, taker = game.board[name], taker or game.mover
    first = game.original_owner(name)
    keeps_nothing = space.sea or taker in game.rules.militias
    liberated = (
        first
        and not game.at_war(first, taker)
        and (space.capital or keeps_nothing or game.holds_capital(first))
    )
    owner = first if first and liberated else taker
    takers = game.seen_by(taker)
    for hook in () if game.is_enemy(taker) else points.conqueror(game):
        owner = hook(takers, name, owner)
    game.state.memory = takers.state.memory
    booty = [
        unit
        for unit in (() if space.sea else game.units_in(name))
        for traits in [game.type_of(unit)]
        if not traits.fights and (game.at_war(unit.power, taker) or traits.building)
    ]
    hand_over(game, name, owner)
    game.alter(name, booty, power=owner, commander=None)
    game.note([unit for unit in booty if game.type_of(unit).gun], spent="was captured")
    game.tell(Captured(name, taker, owner))
    if not space.capital or not first:
        return
    if liberated:
        _restore(game, first)
    else:
        cash = game.state.cash
        game.tell(Plundered(taker, first, cash[first]))
        cash[taker] += cash[first]
        cash[first] = 0


def captor(game: Game, space: str, units: list[Unit]) -> str:
    """The power that units under the mover's orders take a space for."""
    answers = (hook(game, space, units) for hook in points.captor(game))
    return next(filter(None, answers), game.mover)


def takes_convoy(game: Game, units: list[Unit], zone: str) -> bool:
    """Whether these units, with no enemy ship left to stop them, take an enemy's convoy zone."""
    held = game.board[zone].sea and game.is_enemy(game.state.owners.get(zone))
    return held and not game.hostile(zone) and any(game.type_of(unit).warship for unit in units)


def _restore(game: Game, power: str) -> None:
    """With its capital free, a power gets back what its allies kept for it."""

    def goes_back(unit: Unit) -> bool:
        just_taken = game.journey(unit).spent == "was captured"
        return game.type_of(unit).building or (
            just_taken and game.rules.guns_follow_late_liberation
        )

    for territory, owner in list(game.state.owners.items()):
        if game.original_owner(territory) == power != owner and not game.at_war(owner, power):
            if any(keeps(game, territory) for keeps in points.keeps(game)):
                continue
            hand_over(game, territory, power)
            game.alter(territory, filter(goes_back, game.units_in(territory)), power=power)
            game.tell(Returned(territory, power))


def hand_over(game: Game, territory: str, owner: str) -> None:
    game.turn.former_owners.setdefault(territory, game.state.owners.get(territory))
    game.state.owners[territory] = owner
    if territory in game.state.contested:
        game.state.contested = tuple(name for name in game.state.contested if name != territory)
        game.turn.settled += (territory,)
