"""All that the referee knows of a game between two orders, as plain data with no secrets.

Stored snapshots are these structures in JSON: a new field needs a default, and none is renamed.
"""

from copy import copy
from enum import StrEnum
from typing import Any, Literal, Self

from msgspec import Struct, field

from fieldpost.dice import Hand
from fieldpost.referee.orders import Instruction, Mention, Rally, Special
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
    def heading(self) -> str:
        """Its section in a record."""
        return "Special instructions" if self is Phase.INCOME else self.capitalize()

    @property
    def next(self) -> "Phase":
        return _PHASES[_PHASES.index(self) + 1]


_PHASES = tuple(Phase)


class Journey(Struct, frozen=True, omit_defaults=True):
    """What one unit has done in this turn."""

    route: tuple[str, ...] = ()
    combat_steps: int = 0
    """How much of the route belongs to combat movement."""
    free_steps: int = 0
    """How much of it cost no movement."""
    step: int = 0
    """The last order that moved it."""
    mission: Literal["", "bombing", "escorting", "dropping", "intercepting", "assisting"] = ""
    payload: str = ""
    dropped_by: int | None = None
    towed: bool = False
    """Infantry that has come along with a tank, and may go on with one."""
    fought: bool = False
    retreated: bool = False
    moves_on: bool = False
    """It may use what is left of its move in non-combat, though it made a combat move."""
    spent: Literal["", "made a jump", "fired a rocket", "was captured", "was converted"] = ""
    boarded: bool = False
    landing: str | None = None
    """Where this cargo goes ashore."""
    beaches: tuple[str, ...] = ()
    """Where this transport has landed cargo."""
    unloaded_at: int = 0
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
    optional: Literal["", "attack", "ignore"] = ""
    """For a battle that is the mover's choice, what happens unless the mover says otherwise."""


class Flak(Struct, frozen=True):
    """A gun, and the aircraft that pass over it."""

    over: str
    value: int
    aircraft: tuple[int, ...]
    hits: int | None = None
    """Once it has fired, the losses still to be picked."""


class Plan(Struct, frozen=True):
    step: int
    power: str
    instruction: Instruction | Rally


class Hits(Struct, frozen=True, omit_defaults=True):
    """Hits that one side has yet to take, by what they can fall on."""

    on: Hand
    anything: int = 0
    ships: int = 0
    no_submarines: int = 0
    aircraft: int = 0
    sudden: bool = False
    """Their victims do not fire back."""
    absorbed: int | None = None
    """How many of them battleships have taken, once that is settled."""


class Question(Struct, frozen=True, omit_defaults=True):
    """A choice that play waits for."""

    kind: Literal[
        "consult",
        "flak",
        "loss-order",
        "losses",
        "retreat",
        "escape",
        "intercept",
        "divert",
        "reaction",
    ]
    power: str
    space: str
    round: int = 0
    """For leaving a battle, the round that an order must name."""
    routine: bool = False
    """Clubs take the default here without asking."""
    matter: str = ""
    """For a house rule's question, the reaction that answers it."""
    step: int = 0
    """The order that brought such a question about."""
    invoked: tuple[str, ...] = ()
    """The lines that have answered it so far."""
    about: str = ""
    """Anything more that its rule needs to know when it is answered."""


class Battle(Struct):
    kind: Literal["battle", "raid"]
    space: str
    sides: dict[Hand, tuple[int, ...]]
    """The units still in it, those marked as casualties included."""
    commander: str
    """The power that chooses the defenders' losses."""
    attacking: Army
    """The attackers as the battle began."""
    origins: tuple[str, ...]
    """Where land and sea units entered from."""
    ashore: int
    """How many came by sea."""
    step: str
    round: int = 1
    hits: tuple[Hits, ...] = ()
    marked: tuple[int, ...] = ()
    fallen: tuple[Mention, ...] = ()
    """The defenders' casualties so far."""
    silenced: tuple[int, ...] = ()
    """Those of the marked that do not fire back."""
    loss_orders: dict[Hand, tuple[Mention, ...]] = field(default_factory=dict)
    """What is left of each side's order of losses. A side with none is asked."""
    answered: tuple[str, ...] = ()
    """The powers that have had their say in this step."""
    carried_out: tuple[int, ...] = ()
    """The steps of the plans that are done with."""
    bolt_holes: dict[Hand, str] = field(default_factory=dict)
    """Where each side's submarines have withdrawn to."""
    arrivals: tuple[str, ...] = ()
    """Where each land or sea unit entered from."""
    leaving: tuple[int, ...] = ()
    """Those that a rule sends away after this round. Among like units they are lost first."""
    opened_with: dict[Hand, tuple[Mention, ...]] = field(default_factory=dict)
    """In a round in which a destroyer may fall before the rest fire, what each side began with."""
    last_hit: int = 0
    """The latest round in which anybody scored."""
    over: bool = False
    asking: bool = False
    """The step is done, and house rules' questions about it are being answered."""


class Placement(Struct, frozen=True):
    """A new unit, and the factories of which any one may have built it."""

    unit: int
    space: str
    factories: tuple[str, ...]


class Cover(Struct, frozen=True):
    """All that is public of an order whose secret part is still to take effect."""

    seal: int
    power: str
    matter: str
    round: int
    step: int
    face: int = 0
    """The open part of its secret die, if it has one."""


class Turn(Struct, omit_defaults=True):
    """What is remembered until the turn ends."""

    hostile_zones: tuple[str, ...] = ()
    """As the turn began."""
    began_at: int = 0
    former_owners: dict[str, str | None] = field(default_factory=dict)
    """For territories that have changed hands, the owner when the turn began."""
    partners_conquests: dict[str, str | None] = field(default_factory=dict)
    """The same, from the part of a shared turn that has been played."""
    violated: tuple[str, ...] = ()
    """Neutrals that have been paid for."""
    researched: bool = False
    breakthroughs: tuple[str, ...] = ()
    journeys: dict[int, Journey] = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    rockets: dict[str, str] = field(default_factory=dict)
    """The target of each gun's rocket."""
    repaired: dict[str, int] = field(default_factory=dict)
    """The points so far, at factories whose repairs add up."""
    to_consult: tuple[str, ...] = ()
    """Defenders who must see the combat moves before any die is rolled."""
    flak: tuple[Flak, ...] = ()
    engagements: tuple[Engagement, ...] = ()
    battlefields: tuple[str, ...] = ()
    plans: tuple[Plan, ...] = ()
    battle: Battle | None = None
    question: Question | None = None
    bombed: dict[str, int] = field(default_factory=dict)
    adrift: tuple[int, ...] = ()
    """Aircraft that found no landing place."""
    placements: tuple[Placement, ...] = ()
    new_factories: tuple[str, ...] = ()
    new_annexes: tuple[str, ...] = ()
    fighters_boarded: tuple[tuple[str, str], ...] = ()
    """The territory and zone of each fighter that went aboard a new carrier."""
    second_wave: Literal["", "open", "closed"] = ""
    """Whether moves for attacks after the battles are being given, or have been."""
    on_call: tuple[str, ...] = ()
    """Allies whose units the mover may order. Each joins its forces when it is first ordered."""
    enlisted: tuple[int, ...] = ()
    """Allies' units that the mover commands until the turn ends."""
    bought: Army = field(default_factory=dict)
    settled: tuple[str, ...] = ()
    """Territories that were contested when the turn began, and now have an owner."""
    cut_short: bool = False
    """A rule has ended the turn: its phases pass with no orders, and nothing is collected."""
    attacks: dict[str, int] = field(default_factory=dict)
    """Under house rules, how many units attack each space, as combat movement left them."""
    given: tuple[Special, ...] = ()
    reactions: tuple[Question, ...] = ()
    """House rules' questions. They come before any other."""
    memory: dict[str, Any] = field(default_factory=dict)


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
    damage: dict[str, int] = field(default_factory=dict)
    lasting_damage: dict[str, int] = field(default_factory=dict)
    """The part of it that cannot be repaired."""
    tokens: dict[str, int] = field(default_factory=dict)
    charts: dict[str, int] = field(default_factory=dict)
    oil_payers: tuple[str, ...] = ()
    oil_named_by: str | None = None
    milestones: tuple[str, ...] = ()
    """Things that have happened once and that an edition's rules remember, by name."""
    partner_to_come: str | None = None
    """In a shared turn, the power whose part follows this one."""
    live: bool = False
    """Dice at a live table cannot be unrolled, so there an impossible instruction lapses."""
    turn: Turn = field(default_factory=Turn)
    winner: str | None = None
    step: int = 0
    """Orders carried out so far."""
    units_made: int = 0
    feuds: dict[str, str] = field(default_factory=dict)
    """Both ways round, powers of one side that are at war. Their allies stand aside."""
    contested: tuple[str, ...] = ()
    """Territories that enemies share, and nobody owns."""
    departed: tuple[str, ...] = ()
    """Powers that have left the game."""
    hirelings: dict[str, int] = field(default_factory=dict)
    """How many of a militia's waiting recruits it has paid for."""
    annexes: tuple[tuple[str, str], ...] = ()
    """The spaces that buildings have added, each with the zone that it faces."""
    perks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What house rules have given each power, beside technology."""
    begun: dict[str, int] = field(default_factory=dict)
    """The latest round in which house rules have acted at the start of each power's turn."""
    covers: tuple[Cover, ...] = ()
    memory: dict[str, Any] = field(default_factory=dict)

    def copy(self) -> Self:
        """A state that can be changed while this one stays as it is.

        Only the dictionaries named here are copied. Any other is replaced, never altered, and so
        is all that they hold.
        """
        state = copy(self)
        for name in (
            "owners",
            "units",
            "cash",
            "technology",
            "reserves",
            "bids",
            "damage",
            "tokens",
            "charts",
        ):
            setattr(state, name, dict(getattr(self, name)))
        turn = state.turn = copy(self.turn)
        for name in ("former_owners", "journeys", "rockets", "bombed"):
            setattr(turn, name, dict(getattr(turn, name)))
        if turn.battle:
            battle = turn.battle = copy(turn.battle)
            battle.sides = dict(battle.sides)
            battle.bolt_holes = dict(battle.bolt_holes)
            battle.loss_orders = dict(battle.loss_orders)
        return state
