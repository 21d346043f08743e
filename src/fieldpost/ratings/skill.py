"""Ratings for games of many players, by OpenSkill's Plackett-Luce model with its usual numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
START = 1000
POINTS_A_UNIT = 40


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What the player is almost surely worth: three deviations below the estimate."""
        return round(START + POINTS_A_UNIT * (self.mu - 3 * self.sigma))


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The lower place is the better. Equal places are a tie."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(one.mu, one.sigma) for (one,) in _MODEL.rate(teams, ranks=list(places))]
