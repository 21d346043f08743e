"""What the player on the move is asked, with every legal answer. The board holds no rules."""

from msgspec import Struct

from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Mention, Order
from fieldpost.referee.units import Army, Forces


class Choice(Struct):
    label: str
    orders: str
    """The text to send."""
    space: str | None = None
    """Where it leads, for the map to show."""
    count: int | None = None
    """How many units it is for, if the same is offered for other numbers."""
    kind: str = ""
    """In placing: the kind that it puts in `space`, if there are several ways to."""


class Actions(Struct):
    heading: str
    choices: list[Choice]


class _Prompt(Struct, tag_field="prompt", tag=lambda name: name.removesuffix("Prompt").lower()):
    pass


class BidPrompt(_Prompt):
    """Answer with `Bid POWER: 1 KIND in SPACE`, `Bid POWER: keep N` and `End phase`."""

    side: str
    name: str
    """What this edition calls it."""
    left: int
    places: dict[str, dict[str, list[str]]]
    """By power and kind, for the kinds that it can still afford."""


class ResearchPrompt(_Prompt):
    """Answer with one of `targets`, its `{n}` filled in, and `End phase`; or with that alone."""

    what: str
    """die or token."""
    die_cost: int
    most_dice: int
    tokens: int
    """Those held from earlier turns. They are rolled with any new ones when the phase ends."""
    chart: int | None
    """The one that those tokens are for, unless another is named."""
    advances: list[str]
    """Those not yet held."""
    targets: list[Choice]
    """Empty if the power cannot research."""


class DamagedFactory(Struct):
    space: str
    orders: str
    """With `{n}` for the points repaired."""
    costs: list[int]
    """By the points repaired, from none to all."""
    outputs: list[int]
    """What it can then build, likewise."""


class Saving(Struct):
    """It comes off the price once, if so many more of any one of these kinds are bought."""

    cash: int
    on: dict[str, int]


class PurchasePrompt(_Prompt):
    """Answer with any repairs, `3 inf, 1 arm` and `End phase`."""

    cash: int
    output: int
    """How many units the factories can build in this turn; 999 or more for no limit."""
    placeable: list[str]
    """The kinds that would have somewhere to go."""
    repairs: list[DamagedFactory]
    most: dict[str, int] = {}
    """For kinds of which only so many more may be bought."""
    savings: list[Saving] = []
    closed: str = ""
    """Why nothing can be bought, if the phase is open only for other orders."""


class MovePrompt(_Prompt):
    """Ask for the offers of a movable stack's units, and send one; or `End phase`."""

    rockets: list[Choice]
    hints: list[str]
    """How to ask for the moves that nobody would guess at."""


class Fight(Struct):
    kind: str
    """rocket, raid, sea or land."""
    space: str
    attackers: Forces
    defenders: Forces
    landing: Army
    """Troops still at sea, which join if their zone is cleared."""
    choices: list[Choice]
    """Empty while others must be fought first."""


class CombatPrompt(_Prompt):
    """`End phase` fights all that are left to the end, with default losses."""

    fights: list[Fight]


class LossOrderPrompt(_Prompt, tag="loss-order"):
    """Answer with one of `choices`, or with `prefix` and the mentions, joined by commas.

    One of `submarines` may go on a line before it.
    """

    space: str
    prefix: str
    units: list[Mention]
    """One for each defender, in the default order."""
    choices: list[Choice]
    submarines: list[Choice]


class Casualty(Struct):
    kind: str
    power: str
    ids: list[int]
    cargo: str
    suggested: int


class Cap(Struct):
    """At most so many of the casualties may be of these kinds."""

    kinds: list[str]
    most: int


class LossesPrompt(_Prompt):
    """Answer with `prefix`, the units as `POWER N KIND, …`, and `using` with their ids.

    Take a group's ids from its start, where those stand that a rule has fall first.
    """

    space: str
    prefix: str
    count: int
    units: list[Casualty]
    caps: list[Cap]
    choices: list[Choice]


class ChoicePrompt(_Prompt):
    """Retreating, submarines' escape, interceptors, or where fighters land."""

    space: str
    text: str
    choices: list[Choice]
    on_map: bool = False
    """The choices are places to go, and a click on one may answer."""


class ConsultPrompt(ChoicePrompt):
    """A defender who asked to be told of attacks gives standing orders, then the one choice."""

    attacks: list[Fight] = []


class PlacingPrompt(_Prompt):
    """Answer with `N KIND in SPACE`, one of `choices`, or `End phase`, which ends the turn."""

    places: dict[str, dict[str, int]]
    """By kind, how many may go in each space."""
    output: dict[str, int]
    """What each factory can still build; 999 for no limit."""
    choices: list[Choice]
    """What takes more than a kind and a space to say."""


Prompt = (
    BidPrompt
    | ResearchPrompt
    | PurchasePrompt
    | MovePrompt
    | CombatPrompt
    | LossOrderPrompt
    | LossesPrompt
    | ChoicePrompt
    | ConsultPrompt
    | PlacingPrompt
)


def choice(label: str, *given: Order, space: str | None = None, count: int | None = None) -> Choice:
    return Choice(label, "\n".join(map(write_order, given)), space, count)
