"""Orders: everything that a player can tell the referee. Stored games hold them by their tags."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Mission = Literal["", "bombing", "escorting"]


class Lot(Struct, frozen=True, omit_defaults=True):
    """So many units of one kind."""

    count: int
    kind: str
    power: str | None = None
    cargo: tuple["Lot", ...] | None = None
    """Picks ships by what they carry; empty for ships that carry nothing."""
    damaged: bool = False
    facing: str | None = None
    """The zone of a building's annex."""


def lots_in(army: Mapping[str, int]) -> tuple[Lot, ...]:
    return tuple(Lot(count, kind) for kind, count in army.items())


class Pin(Struct, frozen=True, omit_defaults=True):
    """The very unit that an order means and, if it boards, the transport."""

    unit: int
    ship: int | None = None


class Mention(Struct, frozen=True, omit_defaults=True):
    """One place in an order of losses."""

    kind: str
    power: str | None = None


class _Order(Struct, frozen=True, omit_defaults=True, tag_field="order", tag=str.lower):
    pass


class Bid(_Order, frozen=True):
    power: str
    units: tuple[Lot, ...]
    space: str


class Keep(_Order, frozen=True):
    power: str
    cash: int


class Research(_Order, frozen=True):
    dice: int
    technology: str | None = None


class BuyTokens(_Order, frozen=True):
    count: int
    chart: int | None = None


class GoFirst(_Order, frozen=True):
    """Of two powers that share a turn, the second plays its part first."""

    partner: str


class Convert(_Order, frozen=True):
    units: tuple[Lot, ...]
    space: str


class Repair(_Order, frozen=True):
    points: int
    space: str


class Purchase(_Order, frozen=True):
    units: tuple[Lot, ...]


class Move(_Order, frozen=True):
    units: tuple[Lot, ...]
    origin: str
    destination: str
    via: tuple[str, ...] = ()
    mission: Mission = ""
    using: tuple[Pin, ...] = ()
    payload: str = ""
    """What raiders carry in place of ordinary bombs."""


class Rocket(_Order, frozen=True):
    origin: str
    target: str


class Consult(_Order, frozen=True):
    """A defender has asked to see the combat moves before any die is rolled."""

    defender: str


class Ready(_Order, frozen=True):
    """That defender has given its secret orders."""

    power: str


class Fight(_Order, frozen=True):
    """Begin the next battle or raid in a space."""

    space: str
    to_the_end: bool = False


class Engage(_Order, frozen=True):
    """Attack, or ignore, ships that do not make their zone hostile."""

    space: str
    attack: bool


class Retreat(_Order, frozen=True):
    """After its round, or after the first in which one of its conditions holds."""

    space: str
    round: int | None
    to: str | None = None
    units_left: int | None = None
    """So many attackers, or fewer."""
    aircraft_only: bool = False
    not_before: int = 0
    """The first round after which the conditions count."""
    units: tuple[Lot, ...] = ()
    """Where a part may retreat, that part."""

    @property
    def conditional(self) -> bool:
        return bool(self.units_left or self.aircraft_only)


class Rally(_Order, frozen=True):
    """Where units go that a rule sends out of a battle. That rule's own line gives it."""

    space: str
    to: str


class Bombard(_Order, frozen=True):
    """With no ships, it calls the bombardment off."""

    space: str
    ships: tuple[Lot, ...] = ()
    zone: str | None = None


# Either side of a battle gives the following. Without a power they are the mover's.


class FightOn(_Order, frozen=True):
    """Neither retreat nor submerge after this round or, with none named, after any."""

    space: str
    round: int | None = None
    power: str | None = None


class Submerge(_Order, frozen=True):
    space: str
    round: int
    count: int | None = None
    power: str | None = None
    whose: str | None = None
    """Of attackers of several powers, the one whose submarines are meant."""


class Withdraw(_Order, frozen=True):
    """Submarines leave for another zone."""

    space: str
    round: int
    count: int | None = None
    to: str | None = None
    power: str | None = None


class Intercept(_Order, frozen=True):
    space: str
    count: int
    power: str | None = None
    units: tuple[Lot, ...] = ()
    """Which, unless all are fighters."""


class LossOrder(_Order, frozen=True):
    """No mentions means the default order; None, to be asked in each round."""

    space: str
    mentions: tuple[Mention, ...] | None
    power: str | None = None


class Lose(_Order, frozen=True):
    space: str
    units: tuple[Lot, ...]
    using: tuple[Pin, ...] = ()
    power: str | None = None


class Divert(_Order, frozen=True):
    """Where defending fighters go whose carrier sank."""

    space: str
    to: str
    power: str | None = None


class Place(_Order, frozen=True):
    units: tuple[Lot, ...]
    space: str
    factory: str | None = None


class PayOil(_Order, frozen=True):
    """Who pays first for the oil that the enemy holds."""

    payers: tuple[str, ...]


class Special(_Order, frozen=True):
    """An order that a house rule adds, as that rule writes it."""

    heading: str
    line: str


class Invoke(_Order, frozen=True):
    """A house rule has asked, and this standing line of its own is the answer."""

    power: str
    line: str


class Pass(_Order, frozen=True):
    """A house rule has asked, and its default is to apply."""

    power: str


class Begin(_Order, frozen=True):
    """What house rules do at the start of a turn. The turn's heading stands for it."""


class EndPhase(_Order, frozen=True):
    pass


class Resign(_Order, frozen=True):
    power: str | None = None


Instruction = Engage | Retreat | Bombard | FightOn | Submerge | Withdraw | Intercept | LossOrder
"""Orders for a battle that may be given before their moment comes."""

EitherSidesOrder = FightOn | Submerge | Withdraw | Intercept | LossOrder | Lose | Divert

CombatOrder = Instruction | Fight | Lose | Divert

Order = (
    Bid
    | Keep
    | GoFirst
    | Convert
    | Research
    | BuyTokens
    | Purchase
    | Repair
    | Move
    | Rocket
    | Consult
    | Ready
    | CombatOrder
    | Place
    | PayOil
    | Special
    | Invoke
    | Pass
    | Begin
    | EndPhase
    | Resign
)


def named_power(order: Order) -> str | None:
    """The power that gives an order, if the order names one."""
    power: str | None = getattr(order, "power", None)
    return power
