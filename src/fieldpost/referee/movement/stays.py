"""What house rules have against where moves end. A unit may pass on, so it counts at the close."""

from collections.abc import Iterator

from fieldpost.referee.game import Game
from fieldpost.referee.points import movement as points
from fieldpost.refusal import Refusal


def house_faults(game: Game) -> Iterator[Refusal]:
    """In the present phase of movement, each blaming the order that caused it."""
    if points.stay_veto(game):
        legs = (leg for leg in game.turn.legs if leg.phase is game.state.phase)
        moved = {number for leg in legs for number in leg.units}
        for space, unit in game.own_units():
            if unit.id in moved and (refusal := game.cannot_stay(unit.power, unit.kind, space)):
                refusal.step = game.journey(unit).step
                yield refusal
    for faults in points.crowding(game):
        yield from faults(game)
