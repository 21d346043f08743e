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
                unused = isinstance(task.order, Lose)
                task.lapse("No such loss was due." if unused else "It found nothing to act on.")
            if hopeful and task.lapsed:
                task.done()
        if tasks:
            yield _outcome(player, line, tasks)
        elif line.fault:
            yield Outcome(player, line.number, line.text, "rejected", line.fault)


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
