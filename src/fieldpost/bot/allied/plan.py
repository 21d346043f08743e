"""A round's orders as they are chosen, and what is left to spend."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from fieldpost.allied import position
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Bombard, Create, Lose, Move, Order, Play, Retrain
from fieldpost.bot.allied.outlook import Outlook
from fieldpost.bot.allied.survey import Survey
from fieldpost.bot.allied.temper import Temper


@dataclass(eq=False, slots=True)
class Ship:
    sea: str
    """Where it will be after the sea phase."""
    manned: bool
    free: bool = True
    """It has no part in any order yet."""


class Plan:
    def __init__(self, survey: Survey, temper: Temper, random: Random) -> None:
        self.survey, self.temper = survey, temper
        self.outlook = Outlook(survey, temper, random)
        me = survey.me
        self.orders: list[Order] = [task.order for task in me.tasks]
        self.hand = list(me.hand)
        self.actions = round((me.budget - me.spent) * temper.effort)
        self.card_actions = 0 if self.has_played("Might") else 1
        self.industry = me.held["I"]
        self.food = me.held["N"] - position.standing(survey.state, survey.seat).need
        """Beyond this round's need."""
        self.provinces = {code: survey.provinces[code] for code in survey.own}
        """With the buildings and civilians that are ordered."""
        self.idle = {code: province.armies for code, province in self.provinces.items()}
        """The armies that can still be given an order."""
        self.strength = {code: float(self.idle.get(code, 0)) for code in survey.provinces}
        """In defence of its own provinces, and in attacks on others."""
        self.made = Counter[tuple[str, str]]()
        """By thing and province."""
        self.bombarded: set[str] = set()
        self.ships = [
            Ship(code, manned=number < sea.armies)
            for code, sea in survey.seas.items()
            if sea.owner == survey.seat
            for number in range(sea.fleets)
        ]

    def gain(self, code: str, strength: float) -> float:
        """The worth of more strength in a province, or of less."""
        held, now = self.outlook.held, self.strength[code]
        return held(code, now + strength) - held(code, now)

    def play(self, card: str, *arguments: str) -> None:
        self.hand.remove(card)
        self.orders.append(Play(card, arguments))

    def has_played(self, card: str) -> bool:
        return any(isinstance(order, Play) and order.card == card for order in self.orders)

    def moves(self, unit: str) -> list[Move]:
        return [order for order in self.orders if isinstance(order, Move) and order.unit == unit]

    def text(self) -> str:
        lines = []
        for order, count in Counter(sorted(self.orders, key=_place)).items():
            if isinstance(order, Move | Bombard | Create | Retrain | Lose):
                lines.append(written(replace(order, count=count)))
            else:
                lines += [written(order)] * count
        return "\n".join(lines)


def _place(order: Order) -> int:
    """Shots come after moves, or they would take the units that are meant to move."""
    return 2 if isinstance(order, Bombard) else isinstance(order, Move)
