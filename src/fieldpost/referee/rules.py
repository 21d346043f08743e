"""The rules in force in one game: an edition's data and named rules, as its options leave them.

The groups of rules have no defaults, so that an edition's own module says all that it is.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from fieldpost.dice import Hand
from fieldpost.referee.board import Board
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.referee.game import Game
    from fieldpost.referee.house.lines import OrderLine, Reaction
    from fieldpost.referee.house.rule import HouseRule
    from fieldpost.referee.house.secret_orders import SecretOrder
    from fieldpost.referee.orders import Order
    from fieldpost.referee.points import Point
    from fieldpost.referee.points.economy import Takings
    from fieldpost.referee.state import Battle, Question

BattleStep = Callable[["Game", "Battle"], "Question | None"]
"""One step of a round. If it asks a question it is run again afterwards, so it must roll no die."""

EntryVeto = Callable[["Game", UnitType, str, str], Refusal | None]
"""A further reason why the mover's units of some type may not go from one space to the next."""

OrderVeto = Callable[["Game", "Order"], Refusal | None]

BidVeto = Callable[["Game", str, UnitType, str], Refusal | None]
"""Why a power may not put a bid unit of some type in a space."""


@dataclass(frozen=True, slots=True)
class Technology:
    name: str
    number: int
    """The face of the die that discovers it."""
    effect: str
    upgrades: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For each kind of unit, the traits that change."""
    chart: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Science:
    method: Literal["named dice", "dice", "tokens", "none"]
    """Dice for one named advance, dice whose sixes roll on a chart, or tokens kept until a six."""
    cost: int
    waits_for_turn_end: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Guns:
    fire_in_combat_movement: bool
    """At aircraft that only pass over."""
    fire_in_noncombat: Literal["always", "at retreats", "never"]
    each_aircraft_has_its_die: bool
    """Otherwise the aircraft's owner picks the losses."""
    stop_a_blitz: bool
    """And so do factories."""
    one_a_territory: bool
    move_to_launch: bool
    one_rocket_a_turn: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Submarines:
    slip_past: Literal["never", "but not stay", "and stay"]
    """Hostile zones that have no destroyer."""
    fire_first: tuple[Hand, ...]
    against_a_destroyer: Literal["victims fire back", "fire with the rest", "no change"]
    hidden_from_aircraft: bool
    """Unless the aircraft have a destroyer with them."""
    escape: Literal["submerge", "withdraw"]
    pinned_by_destroyers: bool
    escape_before_round_1: bool
    stall: bool
    """A dive before round 1 is a move of its own: it needs a submarine, and aircraft a target."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Transports:
    holds: str
    """In words, for messages."""
    load_in_hostile_zones: bool
    all_boarders_must_land: bool
    """Of those that board in combat movement. Otherwise some cargo of the ship will do."""
    rest_after_combat: bool
    rest_after_fleeing: bool
    """A hostile zone, in combat movement."""
    noncombat_beaches: int
    """How many territories one may serve outside an assault."""
    unload_in_one_go: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Carriers:
    must_collect: bool
    fighters_wait_for_new_ones: bool
    fighters_board_new_ones: bool
    take_new_fighters: Literal["never", "if new", "if own"]
    refuge: Literal["island, at once", "one step", "one step, asked"]
    """For defending fighters whose carrier sinks."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Landings:
    bombarded_fire_back: bool
    one_ship_for_each_unit: bool
    who_may_retreat: Literal["nobody", "aircraft", "all but the seaborne"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Retreats:
    """Whether the way back may be a space that was hostile when the turn began."""

    to_conquered_land: bool
    to_cleared_sea: bool
    in_part: bool = False
    """Some of the attackers may go, and the rest fight on."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Raids:
    effect: Literal["cash", "damage"]
    cap: Literal["none", "each die", "whole turn"]
    """Where the territory's value limits a loss of cash."""
    escorts: bool
    interceptors_fly_off: bool
    """If their territory falls. Otherwise they are lost."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Factories:
    output: Callable[[Game, str], int]
    need_value: bool
    launch_into_hostile_zones: bool
    keep_unplaced_units: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Militia:
    """A power with no capital or cash, which is given units for the land that it holds."""

    homeland: frozenset[str]
    """It recruits from these while they are friendly, and from any other land that it holds."""
    bounds: frozenset[str]
    kind: str
    territories_for_each: int
    crowded_at: int
    rounds_up: bool = False
    least_value: int = 0
    """Of a territory that gives recruits."""
    buys: bool = False
    """It has cash after all, for land units and aircraft that need no factory."""

    def recruits(self, game: Game) -> int:
        """For the mover, by what was held when the turn began."""
        held = sum(
            owner == game.mover or (territory in self.homeland and game.is_friend(owner))
            for territory in self.bounds
            if game.board[territory].value >= self.least_value
            for owner in [game.first_owner(territory)]
        )
        recruits, rest = divmod(held, self.territories_for_each)
        return recruits + bool(rest and self.rounds_up)


@dataclass(frozen=True, slots=True)
class Objective:
    """Extra income for a power while its side holds certain territories."""

    power: str
    territories: tuple[str, ...]
    needed: int | None = None
    """How many of them its side must hold; None for all."""
    pays: int = 5
    proviso: str = ""
    holds: Callable[[Game], bool] = lambda game: True

    def __str__(self) -> str:
        some = f"{self.needed} of " if self.needed else ""
        return f"holding {some}{', '.join(self.territories)}{self.proviso}"

    def is_met(self, game: Game) -> bool:
        side = game.rules.side_of[self.power]
        held = sum(game.side_holds(side, territory) for territory in self.territories)
        return held >= (self.needed or len(self.territories)) and self.holds(game)


@dataclass(frozen=True, slots=True, kw_only=True)
class Victory:
    standings: Callable[[Game], list[str]]
    """How each side wins and how near it is, in sentences."""
    after_turn: Callable[[Game], tuple[str, str] | None] = lambda game: None
    """The winning side, and why."""
    before_turn: Callable[[Game], tuple[str, str] | None] = lambda game: None
    cities: int = 0


@dataclass(frozen=True, slots=True)
class Payload:
    """What a raider may carry in place of ordinary bombs, on an order to go `NAME-bombing`."""

    label: str
    falls: Callable[[Game, str], None]
    """On a territory, for each bomber that gets through with it."""


def _printed_value(game: Game, space: str) -> int:
    return game.board[space].value


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    edition: str
    title: str
    board: Board
    side_of: Mapping[str, str]
    """Each power's side, in turn order."""
    cash: Mapping[str, int]
    units: Mapping[str, UnitType]
    technologies: Mapping[str, Technology]
    science: Science
    guns: Guns
    submarines: Submarines
    transports: Transports
    carriers: Carriers
    landings: Landings
    retreats: Retreats
    raids: Raids
    factories: Factories
    battle_steps: Mapping[str, BattleStep]
    """A round of battle, in order. Stored games rest at a step's name."""
    victory: Victory
    bid_veto: BidVeto
    combat_moves_must_fight: bool
    """So that aircraft attack no empty land, and no idle ship goes along to a landing."""
    guns_follow_late_liberation: bool
    """Whether a gun taken this turn goes back too when its land does, later in the same turn."""

    options: tuple[str, ...] = ()
    names_elsewhere: Callable[[], set[str]] = set
    """Other editions' options and technologies, to tell a wrong edition from a misspelling."""
    bids: Mapping[str, int] = field(default_factory=dict)
    """What each side may spend before play."""
    bid_name: str = "bid"
    bids_in_order: bool = False
    starting_technology: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    militias: Mapping[str, Militia] = field(default_factory=dict)
    partners: tuple[str, ...] = ()
    """Two powers that share one turn, and play their parts of it in either order."""
    neutral_fee: int | None = None
    """What it costs to violate a neutral that is not impassable; None if that is forbidden."""
    conversions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a power, the allies whose units it may make its own at its factories."""
    entry_vetoes: tuple[EntryVeto, ...] = ()
    order_vetoes: tuple[OrderVeto, ...] = ()
    defenders_are_asked: bool = True
    """Where they have a real choice and no standing order. Otherwise the default applies."""
    low_luck: bool = False
    ships_mend_every_turn: bool = False
    yields: Callable[[Game, str], int] = _printed_value
    """What a space pays its present owner."""
    takings: tuple[Callable[[Game, str], Iterable[Takings]], ...] = ()
    """What a power collects beside that."""
    objectives: tuple[Objective, ...] = ()

    house: Mapping[str, HouseRule] = field(default_factory=dict)
    """The house rules in force. The fields from here on are theirs."""
    settings: Mapping[str, str] = field(default_factory=dict)
    plugs: Mapping[Point[Any], tuple[Any, ...]] = field(default_factory=dict)
    order_lines: tuple[OrderLine, ...] = ()
    reactions: Mapping[str, Reaction] = field(default_factory=dict)
    secret_orders: Mapping[str, SecretOrder] = field(default_factory=dict)
    perks: Mapping[str, Technology] = field(default_factory=dict)
    """Held by a power as technologies are, but gained in other ways."""
    joint_attacks: bool = False
    """Units of several powers may come to attack together."""
    nicknames: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    raid_steps: Mapping[str, BattleStep] = field(default_factory=dict)
    """In place of the usual ones."""
    payloads: Mapping[str, Payload] = field(default_factory=dict)
    played_by: Mapping[str, str | None] = field(default_factory=dict)
    """For a power with no seat of its own, the power whose player plays it, if anybody does."""
    without_cash: tuple[str, ...] = ()
    """Powers that move and fight, and neither buy nor collect."""
    without_technology: tuple[str, ...] = ()
    listed_as: Mapping[str, str] = field(default_factory=dict)
    """Powers that the JSON counts under another's name."""

    _upgraded: dict[tuple[str, ...], Mapping[str, UnitType]] = field(
        default_factory=dict, init=False, repr=False
    )

    @property
    def powers(self) -> tuple[str, ...]:
        return tuple(self.side_of)

    @cached_property
    def sides(self) -> dict[str, tuple[str, ...]]:
        """The powers that somebody plays. The Axis is first, as it is the first to spend a bid."""
        played = self.played_from(self.seats)
        return {
            side: tuple(power for power in played if self.side_of[power] == side)
            for side in sorted({self.side_of[seat] for seat in self.seats}, reverse=True)
        }

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(power for power in self.side_of if power not in self.played_by)

    def is_played(self, power: str) -> bool:
        return self.played_by.get(power, power) is not None

    def seat_of(self, power: str) -> str:
        return self.played_by.get(power) or power

    def played_from(self, seats: Collection[str]) -> list[str]:
        """The powers that the holder of some seats plays."""
        return [power for power in self.side_of if self.played_by.get(power, power) in seats]

    def units_with(self, technologies: tuple[str, ...]) -> Mapping[str, UnitType]:
        """The unit table of a power that holds these technologies and perks."""
        if technologies not in self._upgraded:
            units = dict(self.units)
            for name in technologies:
                upgrades = (self.technologies.get(name) or self.perks[name]).upgrades
                for kind, old in units.items():
                    if traits := upgrades.get(kind) or upgrades.get(old.counts_as):
                        units[kind] = replace(old, **traits)
            self._upgraded[technologies] = units
        return self._upgraded[technologies]

    def amend(self, **groups: Mapping[str, Any]) -> Rules:
        """With some rules of some groups changed: `amend(guns={"stop_a_blitz": False})`."""
        changed = {name: replace(getattr(self, name), **rules) for name, rules in groups.items()}
        return replace(self, **changed)

    def with_traits(self, kind: str, **traits: Any) -> Rules:
        return replace(self, units={**self.units, kind: replace(self.units[kind], **traits)})

    def with_militia(self, power: str, **terms: Any) -> Rules:
        changed = replace(self.militias[power], **terms)
        return replace(self, militias={**self.militias, power: changed})

    def with_step(self, name: str, step: BattleStep, *, before: str) -> Rules:
        """With one more step in each round of battle."""
        steps = list(self.battle_steps.items())
        steps.insert(list(self.battle_steps).index(before), (name, step))
        return replace(self, battle_steps=dict(steps))

    def with_power(
        self, power: str, side: str, *, after: str, played_by: str | None = None
    ) -> Rules:
        order = list(self.side_of.items())
        order.insert(self.powers.index(after) + 1, (power, side))
        return replace(
            self,
            side_of=dict(order),
            cash={**self.cash, power: 0},
            played_by={**self.played_by, power: played_by},
        )

    def with_joint_attacks(self) -> Rules:
        return replace(self, joint_attacks=True)

    def lacks(self, feature: str) -> Refusal:
        return Refusal("edition", f"{self.title} has no {feature}.")
