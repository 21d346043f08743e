"""The cards that are played on rivals, and the answer to theirs."""

from collections.abc import Iterator
from typing import NamedTuple

from fieldpost.allied import pieces, position
from fieldpost.allied.board import FIELDS, PROVINCES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.live.view import View
from fieldpost.allied.orders import Order, Play
from fieldpost.bot.allied.plan import Plan

_SHIELDED = (
    "Putsch",
    "Plague",
    "Sabotage",
    "Industrial Strike",
    "Covert Toxin Strike",
    "Road Blocks",
    "Mysterious Death",
    "Bird Flu",
)
"""The worst first."""


class Harm(NamedTuple):
    worth: float
    arguments: tuple[str, ...]


def first_cards(view: View, seat: str) -> list[Order]:
    """Those that change what the round starts from: Shields, and cards that give actions."""
    hand = [card.name for card in view.hand]
    facing = [laid for laid in view.laid if laid.target == seat and laid.name in _SHIELDED]
    facing.sort(key=lambda laid: _SHIELDED.index(laid.name))
    shields = facing[: min(hand.count("Shield"), pieces.BASE_ACTIONS - 1)]
    cards: list[Order] = [Play(name) for name in hand if name == "Upcycling"]
    cards += (Play("Shield", (laid.name, laid.user, laid.field)) for laid in shields)
    own = (held for held in view.fields.values() if held.owner == seat)
    taught = any("academy" in held.buildings for held in own)
    if taught and "Visiting Professor" in hand:
        cards.append(Play("Visiting Professor"))
    if "Might" in hand and len(cards) + sum(card.negative for card in view.hand) > 1:
        cards.insert(0, Play("Might"))
    return cards


def mischief(plan: Plan, card: str) -> Harm | None:
    """The best use of a card against a rival, if it has one."""
    survey = plan.survey
    if card == "Mole":
        richest = max(survey.rivals, key=lambda name: survey.rows[name].cards)
        return Harm(3, (richest,)) if survey.rows[richest].cards > 1 else None
    if not CARDS[card].negative or not survey.rounds_left:
        return None
    if card in ("Escalation", "Chaos"):
        return _escalation(plan, card)
    harms = (
        Harm(damage * _enmity(plan, rival), (rival, *where))
        for rival in survey.rivals
        for damage, *where in _damage(plan, card, rival)
    )
    return max(harms, default=None)


def _escalation(plan: Plan, card: str) -> Harm | None:
    """A Reckoning suits whoever it leaves in the lead, or brings nearer to it."""
    survey, rows = plan.survey, plan.survey.rows
    leader = survey.rivals[0]
    lead = survey.score(survey.seat) - survey.score(leader)
    closing = lead - (rows[survey.seat].points - rows[leader].points)
    last = survey.view.reckonings + 1 >= survey.settings.reckonings_to_end
    if plan.temper.counts_points and lead < 0 and (last or closing < 0):
        return None
    if card == "Chaos" and survey.state.level >= survey.settings.reckoning_level - 1:
        return None
    return Harm(4 + max(lead, 0) / 2, (min(survey.rivals, key=lambda name: rows[name].cards),))


def _enmity(plan: Plan, rival: str) -> float:
    survey = plan.survey
    borders = {one for code in survey.own for one in PROVINCES[code].land}
    shared = sum(survey.provinces[code].owner == rival for code in borders)
    return plan.temper.spite * (1 + (rival == survey.rivals[0]) + shared / max(1, len(borders)))


def _damage(plan: Plan, card: str, rival: str) -> Iterator[tuple[float] | tuple[float, str]]:
    survey, price = plan.survey, pieces.PRICES["army"]
    row = survey.rows[rival]
    theirs = {code: survey.provinces[code] for code in position.owned(survey.provinces, rival)}
    short = row.need - row.nutrition
    anywhere: dict[str, float] = {
        "Putsch": price * theirs[row.capital].armies if row.capital in theirs else 0,
        "Covert Toxin Strike": price * any(held.armies for held in theirs.values()),
        "Submarine Strike": price * any(sea.owner == rival for sea in survey.seas.values()),
        "Sabotage": price * any(held.buildings for held in theirs.values()),
        "Mysterious Death": 3 * bool(row.production),
        "Inflation": min(row.production, CARDS[card].amount),
        "Famine": (min(short, 0) + CARDS[card].amount) * (1 + row.marked),
        "Starvation": 0 if row.marked else price * (short + 1) / 2,
    }
    if card in anywhere:
        yield (anywhere[card],)
    for code, held in theirs.items():
        if card == "Plague":
            yield min(2, held.farmers + held.workers) * (1 + FIELDS[code].industry), code
        elif card == "Industrial Strike":
            yield position.industry_of(code, held), code
        elif card == "Road Blocks":
            yield held.armies * any(one in survey.own for one in FIELDS[code].land), code


def nuclear_strike(plan: Plan) -> None:
    """Last of all, since it closes the fields around its target to the user's own moves."""
    survey, card = plan.survey, CARDS["Tactical Nuclear Strike"]
    if card.name not in plan.hand or plan.actions < plan.card_actions:
        return
    near = {*survey.own, *(ship.sea for ship in plan.ships)}
    near.update(code for unit in pieces.UNITS for move in plan.moves(unit) for code in move.route)
    for rival in survey.rivals:
        for code in position.owned(survey.provinces, rival):
            around = (code, *FIELDS[code].land, *FIELDS[code].seas)
            if survey.provinces[code].armies >= card.amount and near.isdisjoint(around):
                plan.actions -= plan.card_actions
                plan.play(card.name, code)
                return
