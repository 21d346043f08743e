"""The rules in force in one game: an edition's data and named rules, as its options leave them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from fieldpost.referee.board import Board
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.referee.game import Game
    from fieldpost.referee.state import Battle, Question

BattleStep = Callable[["Game", "Battle"], "Question | None"]
"""One step of a round. If it asks a question it is run again afterwards, so it must roll no die."""

EntryVeto = Callable[["Game", UnitType, str], Refusal | None]
"""A further reason why the mover's units of some type may not enter a space."""


@dataclass(frozen=True, slots=True)
class Technology:
    name: str
    number: int
    """The face of the die that discovers it."""
    effect: str
    upgrades: Mapping[str, Mapping[str, Any]]
    """For each kind of unit, the traits that change."""


@dataclass(frozen=True, eq=False)
class Rules:
    edition: str
    title: str
    board: Board
    side_of: Mapping[str, str]
    """Each power's side, in turn order."""
    cash: Mapping[str, int]
    units: Mapping[str, UnitType]
    technologies: Mapping[str, Technology]
    battle_steps: Mapping[str, BattleStep]
    """A round of battle, in order. Stored games rest at a step's name."""
    cities_to_win: int
    research_die_cost: int
    options: tuple[str, ...] = ()

    bids: Mapping[str, int] = field(default_factory=dict)
    """What each side may spend before play."""
    research_allowed: bool = True
    breakthroughs_wait_for_turn_end: bool = False
    entry_vetoes: tuple[EntryVeto, ...] = ()
    guns_fire_in_noncombat: bool = True
    transports_rest_after_combat: bool = False
    low_luck: bool = False
    raids_share_one_limit: bool = False
    """Whether a territory's value caps all of a turn's raids and rockets together."""
    fighters_wait_for_new_carriers: bool = False
    fighters_board_new_carriers: bool = True
    new_fighters_use_old_carriers: bool = False
    unplaced_units_are_kept: bool = False

    _upgraded: dict[tuple[str, ...], Mapping[str, UnitType]] = field(
        default_factory=dict, init=False, repr=False
    )

    @property
    def powers(self) -> tuple[str, ...]:
        return tuple(self.side_of)

    @property
    def sides(self) -> dict[str, tuple[str, ...]]:
        return {
            side: tuple(power for power in self.side_of if self.side_of[power] == side)
            for side in sorted(set(self.side_of.values()), reverse=True)
        }

    def units_with(self, technologies: tuple[str, ...]) -> Mapping[str, UnitType]:
        """The unit table of a power that holds these technologies."""
        if technologies not in self._upgraded:
            units = dict(self.units)
            for name in technologies:
                for kind, traits in self.technologies[name].upgrades.items():
                    units[kind] = replace(units[kind], **traits)
            self._upgraded[technologies] = units
        return self._upgraded[technologies]
