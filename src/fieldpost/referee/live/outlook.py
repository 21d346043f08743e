"""What will be done for a defender in each battle, so that they know what they need not say."""

from collections.abc import Collection, Iterator
from itertools import groupby

from fieldpost.referee.battle.diversions import refuges
from fieldpost.referee.battle.losses import by_default
from fieldpost.referee.game import Game
from fieldpost.referee.live.consulting import MATTERS, choices_ahead
from fieldpost.referee.notation.armies import write_mentions
from fieldpost.referee.standing import StandingOrder, StandingOrders, in_force, stirs
from fieldpost.referee.state import Battle, Question

_TOPICS = {
    "loss-order": "Losses",
    "escape": "Submarines",
    "intercept": "Interceptors",
    "divert": "Fighters that lose their carrier",
}


def outlook(
    game: Game, standing: StandingOrders, seats: Collection[str]
) -> Iterator[tuple[str, str]]:
    """A sentence and its space for each of their choices, while defenders are being asked."""
    if {*game.turn.to_consult} & {*seats}:
        yield from dict.fromkeys(
            (f"{_TOPICS[question.kind]}: {_fate(game, standing, battle, question)}.", battle.space)
            for battle, question in choices_ahead(game)
            if question.power in seats
        )


def _fate(game: Game, standing: StandingOrders, battle: Battle, question: Question) -> str:
    orders = in_force(game, standing, question.power, battle.space, battle.attacking)
    order = orders.get(MATTERS[question.kind])
    if order and (told := _by_order(game, battle, question, order)):
        return f"{told}, by your order"
    if "asking" in orders and orders["asking"].kind == "attend" and not question.routine:
        return "you are asked when the moment comes"
    return f"{_by_default(game, battle, question)}, by default"


def _by_order(game: Game, battle: Battle, question: Question, order: StandingOrder) -> str:
    if order.kind == "losses":
        return f"{write_mentions(order.mentions)} first" if order.mentions else ""
    if order.kind == "land":
        reachable = order.refuge in refuges(game, battle.space, question.power)
        return f"they land in {order.refuge}" if reachable else ""
    if not stirs(game, order, battle.attacking):
        return _by_default(game, battle, question)
    if order.kind == "intercept":
        return f"{order.count or 'all'} rise"
    to = f" to {order.refuge}" if order.refuge else ""
    when = f" after round {order.after_round}" if order.after_round else ""
    return f"{order.count or 'they'} {game.rules.submarines.escape}{to}{when}"


def _by_default(game: Game, battle: Battle, question: Question) -> str:
    if question.kind == "loss-order":
        kinds = (unit.kind for unit in by_default(game, battle, "defender"))
        return ", then ".join(f"{len(list(run))} {kind}" for kind, run in groupby(kinds))
    if question.kind == "divert":
        places = [to for to in refuges(game, battle.space, question.power) if to != battle.space]
        return f"they land in {places[0]}"
    return "they fight on" if question.kind == "escape" else "none rise"
