"""The members' club's titles and the war club's ranks, each listed from the lowest up."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

TITLES = (
    "Private",
    "Corporal",
    "Sergeant",
    "Lieutenant",
    "Captain",
    "Major",
    "Lieutenant Colonel",
    "Colonel",
    "General",
    "General of the Club",
)
TITLE_FLOORS = (1415, 1430, 1450, 1475, 1500, 1530, 1560, 1620, 1680)
"""Where each title but the first begins."""

RANKS = (
    "Private",
    "Corporal",
    "Sergeant",
    "Lieutenant",
    "Captain",
    "Major",
    "Colonel",
    "General",
    "Field Marshal",
)
RANK_CEILINGS = (250, 500, 750, 1000, 1250, 1500, 1750, 2000)
"""Where each rank but the last ends."""

_HIGHEST_KEPT = TITLES.index("Lieutenant Colonel")
_HIGHEST_SHARED = TITLES.index("General")


def members_club_title(
    rating: int,
    best: int,
    *,
    leader: bool = False,
    floors: Sequence[int] = TITLE_FLOORS,
    earned: int = 0,
) -> str:
    """The title for a rating and the best ever held. Only the `leader` can have the highest.

    `earned` is the place in `TITLES` of a title won while the floors were lower.
    """
    kept = min(max(bisect_right(floors, best), earned), _HIGHEST_KEPT)
    held = max(bisect_right(floors, rating), kept)
    return TITLES[held if leader else min(held, _HIGHEST_SHARED)]


def war_club_rank(rating: int, *, ceilings: Sequence[int] = RANK_CEILINGS) -> str:
    return RANKS[bisect_left(ceilings, rating)]
