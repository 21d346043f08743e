"""Step 1: cards are paid for and leave the hand. Shields act, and cards that give actions."""

from fieldpost.allied import position
from fieldpost.allied.events import Shielded
from fieldpost.allied.orders import Give, Play
from fieldpost.allied.steps.parts import Task, card_of, gives
from fieldpost.allied.steps.round import Round


def play(now: Round) -> None:
    for player in now.players:
        _pay_for_cards(now, player)
    for card in now.played("Shield"):
        _shield(now, card)


def _pay_for_cards(now: Round, player: str) -> None:
    own, academies = now.players[player], position.academies(now.provinces, player)
    cards = now.written(Play, player)
    might = next((card for card in cards if card.order.card == "Might"), None)
    lines: list[Task[Play] | Task[Give]] = [*cards, *now.written(Give, player)]
    for line in sorted(lines, key=lambda task: (task is not might, task.rank)):
        price = now.settings.card_gift_actions if isinstance(line.order, Give) else 1
        if own.pay(line, 0 if might and line is not might else price):
            own.hand.remove(line.order.card)
            if gives(line, Play):
                _lay_out(now, line, academies)


def _lay_out(now: Round, task: Task[Play], academies: list[int]) -> None:
    card, own = card_of(task), now.players[task.player]
    if card.negative:
        now.cards["negative"].append(task)
        return
    now.discards.append(card.name)
    now.cards[card.effect].append(task)
    for argument, code in zip(card.arguments, task.order.arguments, strict=True):
        if code and argument.whose == "own" and not now.owns(task.player, code):
            task.annul(f"{code} is not {task.player}'s.")
    match card.name:
        case "Might":
            task.done()
        case "Upcycling":
            own.budget += card.amount
            task.done()
        case "Visiting Professor" if academies:
            own.budget += card.amount - academies.pop(0)
            task.done()
        case "Visiting Professor":
            task.annul("It needs an academy of its own.")


def _shield(now: Round, task: Task[Play]) -> None:
    facing = now.players[task.player].facing
    fitting = [
        laid
        for laid in facing
        if all(
            wanted in ("", actual)
            for wanted, actual in zip(
                task.order.arguments, (laid.card, laid.user, laid.field), strict=True
            )
        )
    ]
    if not fitting:
        task.annul(f"No such card lies before {task.player}.")
        return
    players = now.state.players
    laid = min(fitting, key=lambda one: (one.card, players[one.user].capital or "", one.field))
    facing.remove(laid)
    now.discards.append(laid.card)
    now.note(Shielded(task.player, laid.card, laid.user, laid.field))
    task.done()
