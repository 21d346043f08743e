"""All that the referee knows of a game between two orders, as plain data with no secrets.

Stored snapshots are these structures in JSON: a new field needs a default, and none is renamed.
"""

from copy import copy
from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct, field

from fieldpost.dice import Hand
from fieldpost.referee.orders import Instruction, Mention
from fieldpost.referee.units import Army, Unit


class Phase(StrEnum):
    BID = "bid"
    RESEARCH = "research"
    PURCHASES = "purchases"
    COMBAT_MOVEMENT = "combat movement"
    COMBAT = "combat"
    NONCOMBAT = "non-combat moves"
    PLACING = "placing"
    INCOME = "income"

    def before(self, other: "Phase") -> bool:
        return _PHASES.index(self) < _PHASES.index(other)

    @property
    def next(self) -> "Phase":
        return _PHASES[_PHASES.index(self) + 1]


_PHASES = tuple(Phase)


class Journey(Struct, frozen=True, omit_defaults=True):
    """What one unit has done in this turn."""

    route: tuple[str, ...] = ()
    combat_steps: int = 0
    """How much of the route belongs to combat movement."""
    step: int = 0
    """The last order that moved it."""
    bombing: bool = False
    fought: bool = False
    retreated: bool = False
    spent: Literal["", "fired a rocket", "was captured"] = ""
    boarded: bool = False
    landing: str | None = None
    """Where this cargo, or this transport's, goes ashore."""
    ashore: bool = False
    loaded: Phase | None = None
    """The phase in which this transport last took on cargo."""
    assaulted: bool = False
    """This transport landed cargo in combat movement."""

    @property
    def steps(self) -> int:
        return max(len(self.route) - 1, 0)


UNMOVED = Journey()


class Leg(Struct, frozen=True):
    """Units that one order sent along one route."""

    step: int
    phase: Phase
    units: tuple[int, ...]
    route: tuple[str, ...]


class Engagement(Struct, frozen=True, omit_defaults=True):
    """A battle, raid or rocket that is still to be settled."""

    kind: Literal["rocket", "raid", "sea", "land"]
    space: str
    zones: tuple[str, ...] = ()
    """For a landing, the zones that it comes from."""


class Plan(Struct, frozen=True):
    step: int
    power: str
    instruction: Instruction


class Hits(Struct, frozen=True):
    """Hits that one side has yet to take."""

    on: Hand
    count: int
    ships_only: bool = False
    fire_back: bool = True


class Question(Struct, frozen=True):
    """A choice that play waits for."""

    kind: Literal["loss-order", "losses", "retreat", "submerge", "divert"]
    power: str
    space: str
    routine: bool = False
    """Clubs take the default here without asking."""


class Battle(Struct):
    space: str
    sides: dict[Hand, tuple[int, ...]]
    """The units still in it, those marked as casualties included."""
    commander: str
    """The power that chooses the defenders' losses."""
    attacking: Army
    """The attackers as the battle began."""
    origins: tuple[str, ...]
    """Where the attackers may retreat to."""
    ashore: bool
    step: str
    round: int = 1
    hits: tuple[Hits, ...] = ()
    marked: tuple[int, ...] = ()
    silenced: tuple[int, ...] = ()
    """Those of the marked that do not fire back."""
    loss_orders: dict[Hand, tuple[Mention, ...]] = field(default_factory=dict)
    """What is left of each side's order of losses. A side with none is asked."""
    answered: tuple[str, ...] = ()
    """The powers that have had their say in this step."""
    carried_out: tuple[int, ...] = ()
    """The steps of the plans that are done with."""
    last_hit: int = 0
    """The latest round in which anybody scored."""
    over: bool = False


class Placement(Struct, frozen=True):
    """A new unit, and the factories of which any one may have built it."""

    unit: int
    space: str
    factories: tuple[str, ...]


class Turn(Struct, omit_defaults=True):
    """What is remembered until the turn ends."""

    hostile_zones: tuple[str, ...] = ()
    """As the turn began."""
    former_owners: dict[str, str | None] = field(default_factory=dict)
    """For territories that have changed hands, the owner when the turn began."""
    researched: bool = False
    breakthroughs: tuple[str, ...] = ()
    journeys: dict[int, Journey] = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    rockets: dict[str, str] = field(default_factory=dict)
    """The target of each territory's rocket."""
    engagements: tuple[Engagement, ...] = ()
    plans: tuple[Plan, ...] = ()
    battle: Battle | None = None
    question: Question | None = None
    bombed: dict[str, int] = field(default_factory=dict)
    adrift: tuple[int, ...] = ()
    """Aircraft that found no landing place."""
    placements: tuple[Placement, ...] = ()
    new_factories: tuple[str, ...] = ()
    fighters_boarded: tuple[tuple[str, str], ...] = ()
    """The territory and zone of each fighter that went aboard a new carrier."""


class State(Struct):
    round: int
    power: str
    phase: Phase
    owners: dict[str, str]
    units: dict[str, tuple[Unit, ...]]
    cash: dict[str, int]
    technology: dict[str, tuple[str, ...]]
    reserves: dict[str, Army] = field(default_factory=dict)
    """Units bought and not yet placed."""
    bids: dict[str, int] = field(default_factory=dict)
    """What each side has left of its bid. The first is spending now."""
    bid_spaces: tuple[str, ...] = ()
    turn: Turn = field(default_factory=Turn)
    winner: str | None = None
    step: int = 0
    """Orders carried out so far."""
    units_made: int = 0

    def copy(self) -> Self:
        """A state that can be changed while this one stays as it is.

        Only the dictionaries are copied: what they hold is replaced, never altered.
        """
        state = copy(self)
        for name in ("owners", "units", "cash", "technology", "reserves", "bids"):
            setattr(state, name, dict(getattr(self, name)))
        turn = state.turn = copy(self.turn)
        for name in ("former_owners", "journeys", "rockets", "bombed"):
            setattr(turn, name, dict(getattr(turn, name)))
        if turn.battle:
            battle = turn.battle = copy(turn.battle)
            battle.sides = dict(battle.sides)
            battle.loss_orders = dict(battle.loss_orders)
        return state
