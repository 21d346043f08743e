"""A small enemy landing at home, which calls for a detachment and not for the whole army."""

from collections.abc import Iterable, Sequence

from fieldpost.bot.staff.forces import Piece, guess
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.units import Unit

SURE = 0.9
"""The chance with which a detachment is to win."""


def steps_to_a_beachhead(survey: Survey, name: str) -> int | None:
    steps = survey.world.steps.get(name, {})
    return min((steps[at] for at in survey.beachheads if at in steps), default=None)


def is_enough(survey: Survey, troops: Sequence[Piece]) -> bool:
    game = survey.game
    landed = (unit for name in survey.beachheads for unit in game.enemies_in(name))
    foes = survey.pieces(unit for unit in landed if game.type_of(unit).fights)
    return guess(troops, foes).chance >= SURE


def detachment(survey: Survey, troops: Iterable[tuple[Unit, str]]) -> list[Unit]:
    """Those that can be there soonest, until they are enough."""
    turns = {
        unit: steps / survey.game.type_of(unit).move
        for unit, name in troops
        if (steps := steps_to_a_beachhead(survey, name))
    }
    chosen: list[Unit] = []
    for unit in sorted(turns, key=turns.__getitem__):
        if is_enough(survey, survey.pieces(chosen)):
            break
        chosen.append(unit)
    return chosen
