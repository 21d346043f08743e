"""A question as it crosses to the odds' own process, and the work that is done there."""

from itertools import groupby
from typing import Any, NamedTuple

from msgspec import Struct, structs

from fieldpost.odds import asking, documents, raids
from fieldpost.odds.clash import Clash
from fieldpost.odds.documents import Document
from fieldpost.odds.muster import muster
from fieldpost.odds.questions import Terms
from fieldpost.odds.wording import army
from fieldpost.referee.skirmish import stage_raid


class Left(NamedTuple):
    """One number of survivors."""

    number: int
    chance: float
    likeliest: str
    """Which units they most likely are."""


class Battle(Struct, frozen=True):
    waves: tuple[str, ...]
    defender: str
    terms: Terms

    def check(self) -> list[Clash]:
        """Refuse now what the solver would refuse. This is quick, and needs no kernel."""
        return muster(self.waves, self.defender, self.terms)[1]


class Raid(Struct, frozen=True):
    attacker: str
    defender: str
    terms: Terms
    value: int
    cash: int | None
    damage: int

    def check(self) -> int:
        """Refuse now what the solver would refuse, or count the units."""
        skirmish = self.terms.skirmish(self.attacker, self.defender)
        raids.check(skirmish)
        raids.mark_damage(stage_raid(skirmish, self.value), self.damage)
        return sum(lot.count for lot in skirmish.attackers + skirmish.defenders)


def battle_odds(battle: Battle) -> list[Document]:
    waves = asking.wave_odds(battle.waves, battle.defender, **_named(battle.terms))
    return [_condensed(documents.of_battle(odds)) for odds in waves]


def cheapest_force(battle: Battle, chance: float) -> Document:
    force = asking.cheapest_force(battle.waves[0], battle.defender, chance, **_named(battle.terms))
    return _condensed(documents.of_force(force))


def raid_odds(raid: Raid) -> Document:
    target: dict[str, Any] = {"value": raid.value, "cash": raid.cash, "damage": raid.damage}
    odds = asking.raid_odds(raid.attacker, raid.defender, **target, **_named(raid.terms))
    return _condensed(documents.of_raid(odds))


def _named(terms: Terms) -> dict[str, Any]:
    return structs.asdict(terms)


def _condensed(document: Document) -> Document:
    """A large battle has thousands of outcomes, which the web process should not have to read."""
    tables = (name for name in document if name.endswith("_survivors"))
    return document | {name: _by_number(document[name]) for name in tables}


def _by_number(survivors: list[Document]) -> list[Left]:
    found = []
    for number, group in groupby(survivors, key=lambda row: sum(row["units"].values())):
        rows = list(group)
        likeliest = army(max(rows, key=lambda row: row["chance"])["units"])
        found.append(Left(number, sum(row["chance"] for row in rows), likeliest))
    return found
