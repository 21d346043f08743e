"""Sharing out places of limited room: fighters to decks, new units to factories."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)


def share_out(
    wishes: Sequence[Sequence[Place]], room: Mapping[Place, int]
) -> dict[Place, list[int]]:
    """Give as many claimants as possible one of the places they wish for; list each place's."""
    given: dict[Place, list[int]] = {place: [] for place in room}
    for claimant in range(len(wishes)):
        _settle(claimant, wishes, room, given, set())
    return given


def _settle(
    claimant: int,
    wishes: Sequence[Sequence[Place]],
    room: Mapping[Place, int],
    given: dict[Place, list[int]],
    tried: set[Place],
) -> bool:
    for place in wishes[claimant]:
        if len(given[place]) < room[place]:
            given[place].append(claimant)
            return True
    for place in wishes[claimant]:
        if place not in tried:
            tried.add(place)
            for seat, holder in enumerate(given[place]):
                if _settle(holder, wishes, room, given, tried):
                    given[place][seat] = claimant
                    return True
    return False
