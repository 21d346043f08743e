"""Which units, technologies and options bear on a battle, as the referee's rules have it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from fieldpost.dice import Hand
from fieldpost.odds.bearings import additions, bearings, staged
from fieldpost.referee.battle.bearing import declared
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.house.choosing import rules_of
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.options import Option
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules, Technology
from fieldpost.referee.skirmish import Skirmish
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

BATTLES = {"land": "Land", "sea": "Sea", "raid": "Raid"}
HANDS: tuple[Hand, Hand] = ("attacker", "defender")
ARMIES = (*HANDS, "bombard")

_BOMBS = ("attack_dice", "keeps_best_die")
_FIGHTING = {
    "attacker": ("cost", "hits", "attack", "supports", "evades_guns", *_BOMBS),
    "defender": ("cost", "hits", "defence", "gun", "flak"),
    "bombard": ("bombard", "strikes_first"),
}
_AT_SEA = {
    hand: (*_FIGHTING[hand], "destroyer", "finds_submarines", "strikes_first") for hand in HANDS
}
_RAIDING = {
    "attacker": ("cost", "raid_bonus", "plunder_dice", "escort", "evades_guns", *_BOMBS),
    "defender": ("intercept", "gun"),
}
_TRAITS: dict[str, Mapping[Any, tuple[str, ...]]] = {
    "land": _FIGHTING,
    "sea": _AT_SEA,
    "raid": _RAIDING,
}
_DUELLISTS = ("Germany", "USSR")
"""Every edition has them."""


def takes_part(rules: Rules, traits: UnitType, battle: str, army: str) -> bool:
    if army == "bombard":
        return battle == "land" and bool(traits.bombard)
    if battle == "raid" and army == "attacker":
        return traits.raids or bool(rules.raids.escorts and traits.escort)
    if battle == "raid":
        return bool(traits.gun or (rules.raids.escorts and traits.intercept))
    present = traits.fights or (army == "defender" and bool(traits.gun))
    return present and traits.domain in ("air", battle)


def kinds(rules: Rules, battle: str, army: str, technology: tuple[str, ...] = ()) -> list[str]:
    units = rules.units_with(technology)
    return [kind for kind, traits in units.items() if takes_part(rules, traits, battle, army)]


@lru_cache(maxsize=256)
def technologies(rules: Rules, battle: str, hand: Hand) -> list[Technology]:
    """Perks too."""

    def with_(*held: str) -> object:
        return _values(rules, battle, hand, *held), _touching(rules, battle, hand, held)

    plain = with_()
    return [one for one in advances(rules).values() if with_(one.name) != plain]


def advances(rules: Rules) -> dict[str, Technology]:
    return {**rules.technologies, **rules.perks}


@cache
def options(edition: str, battle: str) -> list[Option]:
    """Presets too, if they change more than the options that they include."""

    def under(names: Iterable[str]) -> object:
        return _bearing(rules_for(edition, tuple(names)), battle)

    named = (option for option in EDITIONS[edition].options if not option.numbered)
    return [option for option in named if under([option.name]) != under(option.includes)]


@cache
def house_rules(edition: str, battle: str) -> list[HouseRule]:
    """A rule's parts are offered as technologies, once it is chosen."""
    wholes = (rule for rule in rules_of(edition).values() if not rule.part_of)
    return [rule for rule in wholes if matters(edition, battle, rule.name)]


@lru_cache(maxsize=1024)
def matters(edition: str, battle: str, option: str) -> bool:
    try:
        rules = rules_for(edition, (option,))
    except Refusal:  # It needs another option, and only goes along with that.
        return False
    return _bearing(rules, battle) != _bearing(rules_for(edition), battle)


def _touching(rules: Rules, battle: str, hand: Hand, held: tuple[str, ...]) -> set[object]:
    """What house rules have added that would change a battle of all kinds of unit."""
    if battle == "raid" or not additions(rules):
        return set()
    attacker, defender = (
        tuple(Lot(2, kind, power) for kind in kinds(rules, battle, army))
        for army, power in zip(HANDS, _DUELLISTS, strict=True)
    )
    technology = {_DUELLISTS[HANDS.index(hand)]: held}
    trial = Skirmish(rules, battle == "sea", *_DUELLISTS, attacker, defender, (), technology)
    return {one for one, how in bearings(*staged(trial)).items() if how != "asks"}


def _values(rules: Rules, battle: str, hand: Hand, *technology: str) -> object:
    units, counting = rules.units_with(technology), _TRAITS[battle]
    shelter = [
        t.shelter for t in units.values() if t.factory and (battle, hand) == ("raid", "defender")
    ]
    return shelter, [
        (kind, [getattr(units[kind], trait) for trait in counting[army]])
        for army in ((hand, "bombard") if hand == "attacker" else (hand,))
        for kind in kinds(rules, battle, army, technology)
    ]


def _bearing(rules: Rules, battle: str) -> object:
    """All of the rules that such a battle depends on."""
    values = [
        _values(rules, battle, hand, *held)
        for hand in HANDS
        for held in [(), *((one.name,) for one in technologies(rules, battle, hand))]
    ]
    own = {"land": rules.landings, "sea": rules.submarines, "raid": rules.raids}[battle]
    steps = [step for step in rules.battle_steps.values() if not declared(step)]
    added = _touching(rules, battle, "attacker", ())
    guns = rules.guns.each_aircraft_has_its_die
    return values, own, rules.low_luck, steps, added, guns, rules.joint_attacks
