"""The end of a turn, and the beginning of the next."""

from fieldpost.referee.events import Collected, Lost, TurnBegan, Won
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, seat
from fieldpost.referee.phases.noncombat import without_landing
from fieldpost.referee.state import Phase, Turn
from fieldpost.referee.units import Unit, forces_of


def close(game: Game) -> None:
    state, powers = game.state, game.rules.powers
    _land_aircraft(game)
    for technology in game.turn.breakthroughs:
        game.learn(technology)
    income = game.income(game.mover) if game.holds_capital(game.mover) else 0
    state.cash[game.mover] += income
    game.tell(Collected(game.mover, income, state.cash[game.mover]))
    if game.mover == powers[-1]:
        _check_victory(game)
        state.round += 1
    state.power = powers[(powers.index(game.mover) + 1) % len(powers)]
    begin_turn(game)


def begin_turn(game: Game) -> None:
    state = game.state
    zones = [space for space in state.units if game.board[space].sea]
    state.phase = Phase.RESEARCH
    state.turn = Turn(hostile_zones=tuple(filter(game.hostile, zones)))
    for zone in zones:
        # The mover's fighters fly by their own orders, so they no longer ride with a carrier.
        own = [unit for unit in game.own_in(zone) if game.type_of(unit).domain == "air"]
        game.alter(zone, own, aboard=None)
    if not state.winner:
        game.tell(TurnBegan(state.power, state.round))


def _land_aircraft(game: Game) -> None:
    lost: dict[str, list[Unit]] = {}
    for space, unit in without_landing(game):
        lost.setdefault(space, []).append(unit)
    for space, aircraft in lost.items():
        game.remove(space, aircraft)
        game.tell(Lost(space, forces_of(aircraft), "no-landing"))
    for space in list(game.state.units):
        if game.board[space].sea:
            seat(game, space, aloft(game, space))


def _check_victory(game: Game) -> None:
    for side in game.rules.sides:
        if (cities := len(game.cities(side))) >= game.rules.cities_to_win:
            game.state.winner = side
            game.tell(Won(side, cities))
