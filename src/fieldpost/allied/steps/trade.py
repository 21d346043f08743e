"""Step 5: gifts between players, which all arrive together, and then exchanges."""

from collections import defaultdict

from fieldpost.allied.cards import CARDS
from fieldpost.allied.events import Earned, Sent
from fieldpost.allied.orders import Order, Trade
from fieldpost.allied.pieces import EXCHANGE, Resource
from fieldpost.allied.steps.income import earn
from fieldpost.allied.steps.parts import Task
from fieldpost.allied.steps.round import Round


def trade(now: Round) -> None:
    incoming: dict[tuple[str, Resource], list[Task[Trade]]] = defaultdict(list)
    for gift in now.pending(Trade):
        if gift.order.to is not None and _send(now, gift, gift.order.to):
            incoming[gift.order.to, gift.order.resource].append(gift)
    # All tolls are judged before any gift arrives or is refunded.
    unaffordable = {
        (to, resource)
        for (to, resource), gifts in incoming.items()
        if now.suffers(to, "Import Tolls")
        and sum(gift.order.amount for gift in gifts) > now.players[to].held[resource]
    }
    for (to, resource), gifts in incoming.items():
        for gift in gifts:
            if (to, resource) in unaffordable:
                now.players[gift.player].held[resource] += _cost(now, gift)
                gift.industry = 0
                gift.annul(f"{to} could not pay the Import Tolls, so it came back.")
            else:
                _deliver(now, gift, to)
    for player in now.players:
        _exchange(now, player)


def _cost(now: Round, gift: Task[Trade]) -> int:
    return gift.order.amount * (1 + len(now.suffers(gift.player, "Export Tolls")))


def _send(now: Round, gift: Task[Trade], to: str) -> bool:
    resource = gift.order.resource
    bans = [laid for laid in now.suffers(to, "embargo") if resource in CARDS[laid.card].things]
    if to == gift.player or to not in now.players:
        gift.annul("A gift goes to another player who is still in the game.")
    elif bans:
        gift.annul(f"{to} is under the card {bans[0].card}.")
    return gift.open and now.players[gift.player].spend(gift, _cost(now, gift), resource)


def _deliver(now: Round, gift: Task[Trade], to: str) -> None:
    amount, resource = gift.order.amount, gift.order.resource
    now.players[to].held[resource] += amount
    now.note(Sent(gift.player, to, amount, resource))
    if toll := _cost(now, gift) - amount:
        now.note(Earned(gift.player, *_split(-toll, resource), "Export Tolls"))
    if now.suffers(to, "Import Tolls"):
        earn(now, to, *_split(-amount, resource), "Import Tolls")
    gift.done()


def _split(amount: int, resource: Resource) -> tuple[int, int]:
    return (amount, 0) if resource == "I" else (0, amount)


def _exchange(now: Round, player: str) -> None:
    centers = sum(now.provinces[code].bonus == "Trade Center" for code in now.owned(player))
    offers: dict[Task[Order], Resource] = {
        task: task.order.resource for task in now.pending(Trade, player)
    }
    for card in now.played("Travelling Traders", player):
        offers[card] = "I" if card.order.arguments[0].endswith("I") else "N"
    used = 0
    for task in sorted(offers, key=lambda task: task.rank):
        if not isinstance(task.order, Trade):
            _swap(now, task, offers[task], "Travelling Traders")
        elif not centers:
            task.annul(f"{player} owns no province with the Trade Center.")
        elif task.order.amount != EXCHANGE[offers[task]]:
            task.annul("The Trade Center takes exactly 4 N or 2 I.")
        elif used == centers:
            task.annul("The Trade Center works once a round.")
        else:
            used += _swap(now, task, offers[task], "Trade Center")


def _swap(now: Round, task: Task[Order], paid: Resource, cause: str) -> bool:
    own = now.players[task.player]
    if not own.spend(task, EXCHANGE[paid], paid):
        return False
    got: Resource = "N" if paid == "I" else "I"
    own.held[got] += EXCHANGE[got]
    sign = 1 if got == "I" else -1
    now.note(Earned(task.player, sign * EXCHANGE["I"], -sign * EXCHANGE["N"], cause))
    task.done()
    return True
