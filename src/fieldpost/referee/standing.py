"""Standing orders, and the answers that the referee gives for a player who is not asked.

They are secret, so they are kept outside the state: one takes effect by becoming an ordinary order.
"""

from typing import Literal

from msgspec import Struct

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.battle.sides import plans
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Divert, Fight, FightOn, LossOrder, Mention, Order, Submerge
from fieldpost.referee.state import Battle, Question


class Threat(Struct, frozen=True):
    """An attack by more than so many units, of one kind or of any."""

    more_than: int
    kind: str | None = None


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    kind: Literal["losses", "ask", "submerge", "land", "cancel"]
    space: str | None
    mentions: tuple[Mention, ...] = ()
    count: int | None = None
    threat: Threat | None = None
    refuge: str | None = None


StandingOrders = dict[str, tuple[StandingOrder, ...]]
"""By power."""


def amended(standing: StandingOrders, power: str, order: StandingOrder) -> StandingOrders:
    """With one more order, in place of any of the same kind for the same space."""

    def replaced(old: StandingOrder) -> bool:
        if order.kind == "cancel":
            return order.space in (None, old.space)
        rivals = old.kind == order.kind or {old.kind, order.kind} == {"losses", "ask"}
        return rivals and old.space == order.space

    kept = tuple(old for old in standing.get(power, ()) if not replaced(old))
    return {**standing, power: kept if order.kind == "cancel" else (*kept, order)}


def unasked_answer(game: Game, standing: StandingOrders) -> Order | None:
    """The answer to the open question, if a standing order or the clubs' custom gives it."""
    question = game.turn.question
    if not question or question.power == game.mover:
        return None
    power, space = question.power, question.space
    orders = {o.kind: o for o in standing.get(power, ()) if o.space in (None, space)}
    if question.kind == "loss-order" and "losses" in orders:
        return LossOrder(space, orders["losses"].mentions, power)
    if question.kind == "submerge" and "submerge" in orders and game.turn.battle:
        return _submerge_or_stay(game, game.turn.battle, power, orders["submerge"])
    refuge = orders["land"].refuge if "land" in orders else None
    if question.kind == "divert" and refuge and refuge in refuges(game, space, power):
        return Divert(space, refuge, power)
    wants_asking = question.kind == "loss-order" and "ask" in orders
    return default_answer(game, question) if question.routine and not wants_asking else None


def default_answer(game: Game, question: Question) -> Order:
    power, space = question.power, question.space
    if power == game.mover:
        return Fight(space, to_the_end=True)
    if question.kind == "divert":
        return Divert(space, refuges(game, space, power)[0], power)
    if question.kind == "submerge":
        return FightOn(space, power=power)
    return LossOrder(space, (), power)


def next_by_default(game: Game) -> Order | None:
    """What happens next in combat when nobody says otherwise; None once it is all fought."""
    if game.turn.question:
        return default_answer(game, game.turn.question)
    ready = open_to_fight(game)
    return Fight(ready[0].space, to_the_end=True) if ready else None


def _submerge_or_stay(game: Game, battle: Battle, power: str, order: StandingOrder) -> Order:
    threatened = True
    if threat := order.threat:
        attackers = sum(n for kind, n in battle.attacking.items() if threat.kind in (None, kind))
        threatened = attackers > threat.more_than
    if threatened and not plans(game, battle.space, power, Submerge):
        return Submerge(battle.space, battle.round, order.count, power)
    return FightOn(battle.space, power=power)
