"""All that one viewer may see of a game. Only their own secret orders are hidden from others."""

from msgspec import Struct

from fieldpost.referee.live.forms import Form
from fieldpost.referee.live.prompts import Actions, Prompt
from fieldpost.referee.live.stacks import Stack
from fieldpost.referee.live.takings import IncomeLine
from fieldpost.referee.points.page import Marker
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Army, Forces


class ObjectiveView(Struct):
    text: str
    pays: int
    met: bool


class PowerView(Struct):
    name: str
    side: str
    cash: int
    income: int
    capital: str | None
    holds_capital: bool
    technology: tuple[str, ...]
    reserve: Army
    """Bought and not yet placed."""
    has_treasury: bool
    """False for a power that recruits, and never buys."""
    tokens: int
    objectives: list[ObjectiveView]
    takings: list[IncomeLine]
    perks: list[str]
    plays: bool
    """False while its turn is passed over."""


class UnitView(Struct):
    """As the power on the move has it."""

    kind: str
    name: str
    domain: str
    cost: int
    attack: int
    defence: int
    move: int
    deck: int
    lands_on_decks: bool
    for_sale: bool


class TechnologyView(Struct):
    name: str
    number: int
    effect: str
    chart: int


class City(Struct):
    name: str
    space: str
    side: str


class Annex(Struct):
    """Where to draw a space that was added in play, and so is not on the map: on the coast between
    these two. It is a sea space like any other: it has stacks, and offers, routes, arrows,
    placing, battles and standing orders name it."""

    territory: str
    zone: str


class SpaceView(Struct, omit_defaults=True):
    sea: bool = False
    owner: str | None = None
    value: int = 0
    stacks: list[Stack] = []
    damage: int = 0
    oil: int = 0
    idle: bool = False
    """Its owner draws nothing from its value."""
    annex: Annex | None = None


class Arrow(Struct):
    route: tuple[str, ...]
    attack: bool


class BattleView(Struct):
    """The battle under way. Its dice so far are in the entries since its `BattleBegan` event."""

    kind: str
    """battle, or raid, which has no such event."""
    space: str
    round: int
    attackers: Forces
    defenders: Forces
    casualties: Forces
    """Hit, but still to fire back. They are not among the other two."""


class Notice(Struct):
    text: str
    space: str | None = None


class Undoable(Struct):
    number: int
    text: str


class StandingView(Struct):
    text: str
    space: str | None
    cancel: str
    """It cancels a house rule's line, or else all the orders for that space."""
    seal: int
    """0 for an open order, and for a wish to be asked."""
    public: bool


class Kept(Struct):
    """The rest of the viewer's own turn, which goes on by itself once the defender has answered."""

    text: str
    stopped_by: str
    """Why it has not, if it no longer fitted."""


class View(Struct, kw_only=True):
    """What depends on the viewer has a spectator's as its default."""

    edition: str
    title: str
    options: tuple[str, ...]
    round: int
    power: str
    phase: Phase
    winner: str | None
    seats: list[str] = []
    waiting_for: tuple[str, ...]
    powers: list[PowerView]
    cities: list[City]
    cities_to_win: int
    """0 in an edition that is won in another way."""
    standings: list[str]
    """How the game is won and how it stands, in sentences."""
    units: list[UnitView]
    technologies: list[TechnologyView]
    spaces: dict[str, SpaceView]
    arrows: list[Arrow]
    """This turn's moves."""
    fights: dict[str, list[str]]
    """The battles, raids and rockets that are planned or still to be settled in each space."""
    battle: BattleView | None
    prompt: Prompt | None = None
    """None unless the game waits for this viewer."""
    actions: list[Actions] = []
    """Further orders that may be given in this phase."""
    faults: list[Notice] = []
    """While there are any, `End phase` is refused."""
    warnings: list[Notice] = []
    """What would be lost by `End phase` now."""
    undo: list[Undoable] = []
    standing: list[StandingView] = []
    secrets: list[str] = []
    """The viewer's own orders whose secret part is still to take effect, in sentences."""
    public_orders: list[Notice]
    """The standing orders that are no secret, of both sides."""
    outlook: list[Notice] = []
    """For a defender who is being asked: what happens in each battle if they say no more."""
    kept: Kept | None = None
    forms: list[Form] = []
    """House rules' orders that may be given now, or the answers to one's question."""
    markers: list[Marker]
    house_status: list[str]
    over: bool = False
    """Also without a winner, if the club has ended the game."""
