"""Telling what was seen before a restore from what was seen in the play that it lost."""

from fieldpost.club.games.models import Game
from fieldpost.club.games.play import Stale


def is_lost(game: Game, step: int) -> bool:
    """Whether a page or letter of this step shows something that has not happened in this club."""
    leaps = list(game.renewals.values_list("old_step", "step"))
    return bool(leaps) and (step > game.step or any(old < step < new for old, new in leaps))


def require_not_lost(game: Game, step: int | None) -> None:
    """For what answers a round, which may come again. It need not say which step it was sent at."""
    if step is not None and is_lost(game, step):
        raise Stale(
            "stale",
            "That was meant for play that was lost when the club was restored from a backup. "
            "Look at the position, and send it again if it still fits.",
        )


def as_renewed(game: Game, step: int) -> int:
    """The step that the same position had last. A renewal changes the step, and moves nothing."""
    for old, new in game.renewals.values_list("old_step", "step"):
        step = new if step == old else step
    return step
