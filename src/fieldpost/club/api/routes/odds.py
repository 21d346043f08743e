"""The odds of a battle in words, of a raid, and of the attacks on a board."""

from typing import Annotated

import msgspec
from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost.club.api.finding import board_of
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import (
    NO_NUL,
    Answer,
    Asked,
    Count,
    Id,
    Options,
    SpaceName,
    TwoSided,
)
from fieldpost.club.calculator import questions, service
from fieldpost.club.calculator.lanes import DELAYS, NotYet
from fieldpost.club.calculator.reports import MOST_IN_AN_ORDINARY_RAID
from fieldpost.club.chances.odds import MOST_CHARACTERS, forecasts_at
from fieldpost.odds.forecasts import Forecast
from fieldpost.odds.questions import Terms

MOST_WAVES = 10

routes = Routes("Odds")

Words = Annotated[str, Field(max_length=MOST_CHARACTERS, pattern=NO_NUL)]
Chance = Annotated[float, Field(examples=[0.931])]


class Engagement(Asked):
    edition: TwoSided = "revised"
    """An edition of Axis & Allies."""
    options: Options = []
    """A game's options and house rules, as in `options=lhtr&options=low-luck`."""
    attacker_technology: Words = ""
    """Such as `heavy-bombers`. National advantages go here too."""
    defender_technology: Words = ""
    """Such as `radar, UK jet-fighters`."""

    def terms(self) -> Terms:
        given = self.model_dump(include=set(Terms.__struct_fields__), exclude_defaults=True)
        return msgspec.structs.replace(Terms(**given), options=tuple(self.options))


class BattleQuestion(Engagement):
    attacker: Annotated[Words, Field(examples=["3 inf, 1 art"])]
    """An army, written as in orders."""
    defender: Annotated[Words, Field(examples=["2 inf"])]
    """Likewise."""
    then: Annotated[list[Words], Field(max_length=MOST_WAVES)] = []
    """Further waves against what is left of the defender. The odds are those after the last."""
    sea: bool = False
    """Whether the battle is at sea."""
    bombard: Words = ""
    """Ships that shell the coast first."""
    attacker_losses: Words = ""
    """First lost first, as `inf, art, arm`. Otherwise the cheapest are."""
    defender_losses: Words = ""
    """Likewise."""
    keep_land_unit: bool = False
    """The attacker loses its last land unit after its aircraft."""
    rounds: Count | None = None
    """The attacker retreats after so many."""
    retreat_at: Count | None = None
    """The attacker retreats with so many units left, or fewer."""
    retreat_aircraft: bool = False
    """The attacker retreats when only aircraft are left."""
    attacker_submerges: bool = False
    """Its submarines leave when they can."""
    defender_submerges: bool = False
    """Likewise."""


class RaidQuestion(Engagement):
    attacker: Annotated[Words, Field(examples=["3 bmb"])]
    """The bombers and their escorts."""
    defender: Annotated[Words, Field(examples=["1 aa"])] = ""
    """The gun, and fighters that intercept."""
    value: Annotated[Count, Field(examples=[8])]
    """Of the factory's territory."""
    cash: Count | None = None
    """All that the victim has."""
    damage: Count = 0
    """The factory's, so far."""


class Survivors(Answer):
    """One number of units that a side may be left with."""

    number: int
    """How many."""
    chance: float
    """From 0 to 1."""
    likeliest: Annotated[str, Field(examples=["2 inf, 1 art"])]
    """Which units they most likely are."""


class BattleOdds(Answer):
    """The first four chances add up to 1."""

    attacker_wins: Chance
    """Only the attacker has units left."""
    defender_wins: float
    """Only the defender has."""
    both_destroyed: float
    """Neither has."""
    undecided: float
    """Both have."""
    takes: float
    """A land unit takes the territory, or the attacker alone stays in the sea battle."""
    expected_rounds: float
    """Of battle."""
    attacker_loss: float
    """Expected, in IPCs."""
    defender_loss: float
    """Likewise."""
    attacker_survivors: list[Survivors]
    """The most first."""
    defender_survivors: list[Survivors]
    """Likewise."""
    margin: float
    """0 if the figures are exact. Some house rules are sampled, and this is their 95% margin."""


class RaidOdds(Answer):
    """Harm is in IPCs or in points of damage, as the edition has it."""

    expected_harm: float
    """The mean."""
    harm: list[float]
    """The chance of each amount, from 0."""
    attacker_loss: float
    """Expected, in IPCs."""
    defender_loss: float
    """Likewise."""
    margin: float
    """As in `BattleOdds`."""


class Attack(Answer):
    """The odds of one attack on the board, if no secret order acts."""

    space: SpaceName
    """Where."""
    kind: Annotated[str, Field(examples=["land"])]
    """`land`, `sea` or `raid`."""
    takes: Chance | None
    """As in `BattleOdds`. Null for a raid."""
    expected_harm: float | None
    """As in `RaidOdds`. Null for a battle."""
    swing: float | None
    """The IPCs that the attacker can expect to be better off by."""
    note: str | None
    """Why the figures are null, if all are."""


class Attacks(Answer):
    """The attacks that are planned or being fought."""

    step: int
    """Of the position that they are for."""
    attacks: list[Attack]
    """Empty if there are none."""


@routes.get("/odds/battle", 202, 422, 429)
def get_battle_odds(request: HttpRequest, asked: Query[BattleQuestion]) -> BattleOdds:
    """The odds of a battle."""
    battle = questions.Battle((asked.attacker, *asked.then), asked.defender, asked.terms())
    large = service.is_large(battle.check())
    odds = service.ask(request, questions.battle_odds, battle, large=large)[-1]
    return BattleOdds(
        attacker_wins=odds["attacker_wins"],
        defender_wins=odds["defender_wins"],
        both_destroyed=odds["both_destroyed"],
        undecided=odds["undecided"],
        takes=odds["takes"],
        expected_rounds=odds["expected_rounds"],
        attacker_loss=odds["attacker_loss"],
        defender_loss=odds["defender_loss"],
        attacker_survivors=[Survivors(*left) for left in odds["attacker_survivors"]],
        defender_survivors=[Survivors(*left) for left in odds["defender_survivors"]],
        margin=odds["margin"],
    )


@routes.get("/odds/raid", 202, 422, 429)
def get_raid_odds(request: HttpRequest, asked: Query[RaidQuestion]) -> RaidOdds:
    """The odds of a bombing raid."""
    target = asked.value, asked.cash, asked.damage
    raid = questions.Raid(asked.attacker, asked.defender, asked.terms(), *target)
    large = raid.check() > MOST_IN_AN_ORDINARY_RAID
    odds = service.ask(request, questions.raid_odds, raid, large=large)
    losses = odds["attacker_loss"], odds["defender_loss"]
    return RaidOdds(odds["expected_harm"], list(odds["harm"]), *losses, odds["margin"])


class Trial(Asked):
    moves: Words = ""
    """Combat moves to suppose. The answer is then only about the space where the last one ends."""


@routes.get("/games/{int:number}/odds", 409, 202, 422, 429)
def get_game_odds(request: HttpRequest, number: Path[Id], asked: Query[Trial]) -> Attacks:
    """The odds of the attacks on a board.

    They are the same for everyone.
    """
    game, table = board_of(number)
    if game.is_over:
        return Attacks(table.step, [])
    found = forecasts_at(request, table)
    if found.delay:
        raise NotYet(next(name for name, words in DELAYS.items() if words == found.delay))
    return Attacks(found.step, [*map(_attack, found.attacks)])


def _attack(one: Forecast) -> Attack:
    if one.refusal:
        return Attack(one.space, one.kind, None, None, None, one.refusal)
    takes, harm = (None, one.harm) if one.kind == "raid" else (one.takes, None)
    return Attack(one.space, one.kind, takes, harm, one.swing, None)
