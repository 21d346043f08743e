"""What became of each line, and how much of that everyone may know."""

from collections.abc import Iterator

from msgspec.structs import replace

from fieldpost.allied.cards import CARDS
from fieldpost.allied.events import Ordered
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import (
    Discard,
    Give,
    Line,
    Lose,
    Order,
    Outcome,
    PlaceArmy,
    Play,
    Status,
)
from fieldpost.allied.steps.parts import Task
from fieldpost.allied.steps.round import Round

_IDLE = {
    "Blitzkrieg": "No conquest that it covers was made alone and cost an army.",
    "Coast Bombardment": "No fleet fired a shot that it covers.",
    "Discipline": "The province was not taken.",
    "Intelligent Maneuver": "The province was not taken.",
    "Kamikaze": "No fleet attacked another.",
    "Maginot Line": "No attack on the province came from that side.",
    "Marines": "No army attacked the province from the sea.",
    "Militia": "The province was not attacked.",
    "Mine Field": "No army crossed that border.",
    "Pincer Movement": "No attack that it covers came from two fields.",
    "Plowshares Into Swords": "The province was not attacked.",
    "Stealth Bomber": "No army aimed two borders away.",
    "Two-Front War": "No attack that it covers was made with another player.",
}


def publish(now: Round) -> tuple[Outcome, ...]:
    now.step = "Orders"
    results = []
    for player, own in now.players.items():
        orders = [line.order for line, _ in own.lines if line.order or line.fault]
        for order, outcome in zip(orders, of_player(now, player), strict=True):
            results.append(outcome)
            if order is None or isinstance(order, PlaceArmy):
                now.note(Ordered(outcome, seen_by=(player,)))
            elif veiled := _veiled(order, outcome):
                now.note(Ordered(replace(outcome, line=0, text=veiled)))
            else:
                now.note(Ordered(replace(outcome, line=0, text=written(order))))
    return tuple(results)


def of_player(now: Round, player: str, *, hopeful: bool = False) -> Iterator[Outcome]:
    """If `hopeful`, an order that only lacked its occasion counts as done."""
    for line, tasks in now.players[player].lines:
        for task in tasks:
            if task.open:
                task.lapse(_wanting(task.order))
            if hopeful and task.lapsed:
                task.done()
        if tasks:
            yield _outcome(player, line, tasks)
        elif line.fault:
            yield Outcome(player, line.number, line.text, "rejected", line.fault)


def _wanting(order: Order) -> str:
    """Why an order never had its occasion."""
    if isinstance(order, Lose):
        return "No such loss was due."
    return _IDLE.get(order.card if isinstance(order, Play) else "", "It found nothing to act on.")


def _outcome(player: str, line: Line, tasks: list[Task[Order]]) -> Outcome:
    done = sum(task.status == "done" for task in tasks)
    reason = " ".join(dict.fromkeys(task.reason for task in tasks if task.reason))
    status: Status = "partly done" if reason else "done"
    if not done:
        status = "dropped" if all(task.status == "dropped" for task in tasks) else "annulled"
    actions, industry = sum(task.actions for task in tasks), sum(task.industry for task in tasks)
    return Outcome(
        player, line.number, line.text, status, reason, done, len(tasks), actions, industry
    )


def _veiled(order: Order, outcome: Outcome) -> str:
    """What stands for a line that names a card which is still secret."""
    match order:
        case Give():
            return "card: (given away)"
        case Play() if outcome.status == "dropped":
            return "card: (still in hand)"
        case Play(card=card) if CARDS[card].negative and not CARDS[card].open:
            return "card: (face down)"
        case Discard() if outcome.status != "done":
            return "discard: (a card)"
    return ""
