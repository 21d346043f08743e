"""Distances over land and sea, which do not change in play."""

from collections.abc import Mapping
from functools import lru_cache

from fieldpost.referee.board import Board

Distances = Mapping[str, int]


class Geography:
    def __init__(self, board: Board) -> None:
        spaces = {
            name: space
            for name, space in board.spaces.items()
            if not space.impassable and name not in board.neutrals
        }
        self.land = [name for name, space in spaces.items() if not space.sea]
        self.sea = [name for name, space in spaces.items() if space.sea]
        self.next_to = {
            name: [n for n in board.airways(name) if n in spaces and spaces[n].sea == space.sea]
            for name, space in spaces.items()
        }
        """Territories for a territory, and zones for a zone."""
        self.shores = {
            name: [n for n in space.borders if n in spaces and spaces[n].sea != space.sea]
            for name, space in spaces.items()
        }
        """Zones for a territory, and territories for a zone."""
        self.steps: dict[str, Distances] = {name: self._from(name) for name in spaces}
        """From each space to those of its own element that it is joined to, nearest first."""

    def _from(self, origin: str) -> Distances:
        steps, frontier = {origin: 0}, [origin]
        for here in frontier:
            for there in self.next_to[here]:
                if there not in steps:
                    steps[there] = steps[here] + 1
                    frontier.append(there)
        return steps

    def drawn(self, name: str, sources: Mapping[str, float], fading: float) -> float:
        """The strongest attraction that reaches a space. Each step leaves `fading` of it."""
        steps = self.steps.get(name, {})
        felt = (one * fading ** steps[at] for at, one in sources.items() if at in steps)
        return max(felt, default=0)

    def within(self, origin: str, most: int) -> list[str]:
        near = []
        for name, steps in self.steps.get(origin, {}).items():
            if steps > most:
                break
            near.append(name)
        return near


@lru_cache(maxsize=32)
def geography_of(board: Board) -> Geography:
    return Geography(board)
