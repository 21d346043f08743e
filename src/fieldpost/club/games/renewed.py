"""Telling what was seen before a restore from what was seen in the play that it lost."""

from fieldpost.club.games.models import Game


def is_lost(game: Game, step: int) -> bool:
    """Whether a page or letter of this step shows something that has not happened in this club."""
    leaps = list(game.renewals.values_list("old_step", "step"))
    return bool(leaps) and (step > game.step or any(old < step < new for old, new in leaps))


def as_renewed(game: Game, step: int) -> int:
    """The step that the same position had last. A renewal changes the step, and moves nothing."""
    for old, new in game.renewals.values_list("old_step", "step"):
        step = new if step == old else step
    return step
