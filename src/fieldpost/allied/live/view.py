"""All that one viewer may see and do. A page draws it, and holds no rules.

To give an order, the page adds an offer's `line`, or a card's, to the text of the player's orders.
The `Preview` of that text has each line's outcome, the budgets and the arrows to draw.
"""

from msgspec import Struct

from fieldpost.allied import position
from fieldpost.allied.bonuses import BONUSES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.charts import chart
from fieldpost.allied.event_cards import EVENT_CARDS
from fieldpost.allied.live.hand import HeldCard, held
from fieldpost.allied.live.offers import Offer, Offering
from fieldpost.allied.live.report import Report, report_for
from fieldpost.allied.live.sites import Site, sites_of
from fieldpost.allied.live.stored import Stored
from fieldpost.allied.position import Standing
from fieldpost.allied.secrecy import known_to
from fieldpost.allied.settings import Settings
from fieldpost.tables.simultaneous import Holding


class Described(Struct, frozen=True):
    name: str
    text: str


class LaidCard(Struct, frozen=True):
    """A negative card that acts in this round."""

    name: str
    text: str
    user: str
    target: str
    field: str


class View(Struct, frozen=True):
    seat: str | None
    """The viewer's. A spectator has none."""
    round: int
    over: bool
    winners: tuple[str, ...]
    settings: Settings
    level: int
    """Of escalation."""
    reckonings: int
    event: Described | None
    fields: dict[str, Holding]
    """Every province and sea field, by code."""
    sites: dict[str, Site]
    bonuses: dict[str, str]
    """The text of each that is on the map."""
    players: tuple[Standing, ...]
    deck: int
    discards: tuple[str, ...]
    laid: tuple[LaidCard, ...]
    """Those before the viewer, those that they laid, and those that lie face up."""
    hand: tuple[HeldCard, ...]
    offers: dict[str, list[Offer]]
    """By the field that they start from."""
    report: Report


def view_of(stored: Stored, seat: str | None) -> View:
    state = stored.state
    known = known_to(state, seat)
    plays = seat is not None and not state.over and not state.players[seat].eliminated
    on_the_map = {province.bonus for province in known.provinces.values()}
    return View(
        seat=seat,
        round=stored.round,
        over=known.over,
        winners=known.winners,
        settings=known.settings,
        level=known.level,
        reckonings=known.reckonings,
        event=Described(known.event, EVENT_CARDS[known.event].text) if known.event else None,
        fields=chart(known).fields,
        sites=sites_of(known),
        bonuses={name: bonus.text for name, bonus in BONUSES.items() if name in on_the_map},
        players=tuple(position.standing(state, name) for name in state.players),
        deck=len(state.deck),
        discards=known.discards,
        laid=tuple(
            LaidCard(laid.card, CARDS[laid.card].text, laid.user, target, laid.field)
            for target, player in known.players.items()
            for laid in player.facing
        ),
        hand=tuple(held(known, seat, card) for card in known.players[seat].hand) if seat else (),
        offers=Offering(known, seat).by_field() if seat and plays else {},
        report=report_for(stored, seat),
    )
