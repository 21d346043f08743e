"""Kinds of unit. The rules ask for a trait, never for a kind's name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Army = dict[str, int]
"""Units counted by kind."""

Forces = dict[str, Army]
"""Armies by power."""

KINDS = ("inf", "art", "arm", "ftr", "bmb", "aa", "ic", "trn", "sub", "des", "cru", "ac", "bb")
"""The editions' own kinds, in the order in which units are listed."""

_RANKS = {kind: (place, "") for place, kind in enumerate(KINDS)}


def list_after(kind: str, other: str) -> None:
    """Give a house rule's kind its place in lists, and so among dice of equal value."""
    _RANKS.setdefault(kind, (rank_of(other)[0], kind))


def rank_of(kind: str) -> tuple[int, str]:
    return _RANKS.get(kind) or (len(KINDS), kind)


@dataclass(frozen=True, slots=True)
class UnitType:
    kind: str
    name: str
    domain: Literal["land", "air", "sea"]
    cost: int
    attack: int = 0
    defence: int = 0
    move: int = 0
    hits: int = 1
    """Hits that sink it."""
    attack_dice: int = 1
    keeps_best_die: bool = False
    bombard: int = 0
    blitzes: bool = False
    supports: int = 0
    """How many units that take support it raises by one in attack."""
    takes_support: bool = False
    gun: int = 0
    """The value at which it fires at aircraft."""
    rocket_range: int = 0
    launches_freely: bool = False
    """Its rocket may share a territory and a target with others."""
    evades_guns: bool = False
    factory: bool = False
    annex: str = ""
    """For a building that adds a space to the board, its name, with `{}` for the territory."""
    raids: bool = False
    raid_bonus: int = 0
    plunder_dice: int = 0
    """Rolled before its other dice in a raid, for cash that the factory's owner loses."""
    shelter: int = 1
    """For a factory, what the damage of each raid and rocket is divided by."""
    bulk: int = 0
    """The room it takes in a transport's hold; 0 if it cannot be carried."""
    hold: int = 0
    deck: int = 0
    """Places for aircraft."""
    lands_on_decks: bool = False
    submarine: bool = False
    destroyer: bool = False
    finds_submarines: bool = False
    """It is a destroyer in battle, though not for other aircraft, and it stops no move."""
    strikes_first: bool = False
    """It fires with the surprise strike, and what it hits or shells does not fire back."""
    flak: int = 0
    """The value at which one such ship fires at each aircraft that attacks its zone."""
    blocks: bool = True
    """A ship that makes its zone hostile."""
    lost_last: bool = False
    escort: int = 0
    """Its value beside a raid; `intercept`, against one."""
    intercept: int = 0
    assists: bool = False
    """It may join the defence of a neighbouring territory, under a rule that calls for it."""
    drops: str = ""
    """The kind of unit that it can drop by parachute."""
    airlifts: bool = False
    """It drops beyond the first hostile territory too, and carries that unit in non-combat."""
    rides_with_tanks: bool = False
    extra_output: int = 0
    repairs_per_ipc: int = 1
    repairs_add_up: bool = False
    """A turn's repairs to one factory are priced together, and not order by order."""
    for_sale: bool = True
    counts_as: str = ""
    """The kind whose technologies it shares."""
    listed_after: str = ""

    def __hash__(self) -> int:
        # Types are looked up all the time, and these few traits tell most of them apart.
        return hash((self.kind, self.cost, self.attack, self.defence))

    def is_a(self, kind: str) -> bool:
        return kind in (self.kind, self.counts_as)

    @property
    def fights(self) -> bool:
        """Guns and buildings are captured, never hit."""
        return not (self.gun or self.factory or self.annex)

    @property
    def building(self) -> bool:
        return self.factory or bool(self.annex)

    @property
    def warship(self) -> bool:
        return self.domain == "sea" and self.attack > 0


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    id: int
    kind: str
    power: str
    aboard: int | None = None
    """The transport or carrier that it stands on."""
    hits: int = 0
    submerged: bool = False
    commander: str | None = None
    """The power in whose turns it moves and attacks, if that is not its own."""


def army_of(units: Iterable[Unit]) -> Army:
    return in_order(Counter(unit.kind for unit in units))


def in_order(army: Mapping[str, int]) -> Army:
    return {kind: army[kind] for kind in sorted(army, key=rank_of) if army[kind]}


def forces_of(units: Iterable[Unit]) -> Forces:
    by_power: dict[str, list[Unit]] = {}
    for unit in units:
        by_power.setdefault(unit.power, []).append(unit)
    return {power: army_of(own) for power, own in by_power.items()}


def army_text(army: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in army.items()) or "nothing"


def forces_text(forces: Mapping[str, Mapping[str, int]]) -> str:
    return "; ".join(f"{power} {army_text(army)}" for power, army in forces.items()) or "nothing"


def units_text(units: Iterable[Unit]) -> str:
    return army_text(army_of(units))
