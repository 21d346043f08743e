"""Step 4: what provinces yield, then what cards give, then what cards take."""

from fieldpost.allied import position
from fieldpost.allied.cards import CARDS
from fieldpost.allied.events import Earned
from fieldpost.allied.orders import Play
from fieldpost.allied.steps.parts import Task, card_of
from fieldpost.allied.steps.round import Round


def collect(now: Round) -> None:
    for player in now.players:
        own = {code: now.provinces[code] for code in now.owned(player)}
        idle = {laid.field for laid in now.suffers(player, "Industrial Strike")}
        industry = sum(position.industry_of(code, own[code]) for code in own.keys() - idle)
        earn(now, player, industry, sum(position.nutrition_of(*held) for held in own.items()))
        for task in now.played("delivery", player):
            card = card_of(task)
            industry, nutrition = (card.amount * (one in card.things) for one in "IN")
            earn(now, player, industry, nutrition, card.name)
            task.done()
        for task in now.played("Colonial Empire", player):
            _colonial_empire(now, task)
        for laid in now.suffers(player, "levy"):
            card, held = CARDS[laid.card], now.players[player].held
            industry, nutrition = (card.amount * (one in card.things) for one in "IN")
            earn(now, player, -min(industry, held["I"]), -min(nutrition, held["N"]), card.name)


def earn(now: Round, player: str, industry: int, nutrition: int, cause: str = "") -> None:
    held = now.players[player].held
    held["I"] += industry
    held["N"] += nutrition
    if industry or nutrition:
        now.note(Earned(player, industry, nutrition, cause))


def _colonial_empire(now: Round, task: Task[Play]) -> None:
    player, capital = task.player, now.players[task.player].capital
    if not capital or not now.owns(player, capital):
        task.annul(f"{player} does not hold their capital.")
        return
    apart, reached = set(now.owned(player)) - {capital}, [capital]
    while reached:
        joined = apart.intersection(position.neighbours(now.provinces, reached.pop(), player))
        apart -= joined
        reached += joined
    if apart:
        earn(now, player, card_of(task).amount * len(apart), 0, task.order.card)
        task.done()
    else:
        task.annul(f"All of {player}'s provinces are joined to the capital.")
