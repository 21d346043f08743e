"""What can stand in a field, what it costs and what it yields. These numbers are Bene's."""

from typing import Literal

Resource = Literal["I", "N"]

UNITS = ("army", "fleet")
CIVILIANS = ("farmer", "worker")
BUILDINGS = ("barracks", "harbor", "factory", "mill", "academy")
"""In the order in which they are lost."""

LETTERS = {"army": "A", "fleet": "F", "farmer": "N", "worker": "I"}
PRICES = dict.fromkeys((*UNITS, *BUILDINGS), 5) | dict.fromkeys(CIVILIANS, 0) | {"academy": 10}
PRODUCED_BY = {"army": "barracks", "fleet": "harbor"}

FACTORY_YIELD = 2
MILL_YIELD = 4

BASE_ACTIONS = 5
CAPITAL_ACTIONS = 5
ACADEMY_ACTIONS = 5

EXCHANGE: dict[Resource, int] = {"N": 4, "I": 2}
"""Traders give either amount for the other."""

_PLURALS = {
    "army": "armies",
    "barracks": "barracks",
    "factory": "factories",
    "academy": "academies",
}


def plural(thing: str) -> str:
    return _PLURALS.get(thing, f"{thing}s")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing if count == 1 else plural(thing)}"
