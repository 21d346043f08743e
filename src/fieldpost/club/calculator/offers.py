"""Which units, technologies and options bear on a battle, as the referee's rules have it."""

from collections.abc import Iterable
from functools import cache

from fieldpost.dice import Hand
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.options import Option
from fieldpost.referee.rules import Rules, Technology
from fieldpost.referee.units import UnitType

BATTLES = {"land": "Land", "sea": "Sea", "raid": "Raid"}
HANDS: tuple[Hand, Hand] = ("attacker", "defender")
ARMIES = (*HANDS, "bombard")

_BOMBS = ("attack_dice", "keeps_best_die")
_FIGHTING = {
    "attacker": ("cost", "hits", "attack", "supports", "evades_guns", *_BOMBS),
    "defender": ("cost", "hits", "defence", "gun"),
    "bombard": ("bombard",),
}
_RAIDING = {
    "attacker": ("cost", "raid_bonus", "escort", "evades_guns", *_BOMBS),
    "defender": ("intercept", "gun"),
}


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


def technologies(rules: Rules, battle: str, hand: Hand) -> list[Technology]:
    plain = _values(rules, battle, hand)
    known = rules.technologies.values()
    return [one for one in known if _values(rules, battle, hand, one.name) != plain]


@cache
def options(edition: str, battle: str) -> list[Option]:
    """Presets too, if they change more than the options that they include."""

    def under(names: Iterable[str]) -> object:
        return _bearing(rules_for(edition, tuple(names)), battle)

    named = (option for option in EDITIONS[edition].options if not option.numbered)
    return [option for option in named if under([option.name]) != under(option.includes)]


def matters(edition: str, battle: str, option: str) -> bool:
    return _bearing(rules_for(edition, (option,)), battle) != _bearing(rules_for(edition), battle)


def _values(rules: Rules, battle: str, hand: Hand, *technology: str) -> object:
    units, counting = rules.units_with(technology), _RAIDING if battle == "raid" else _FIGHTING
    return [
        (kind, [getattr(units[kind], trait) for trait in counting[army]])
        for army in ((hand, "bombard") if hand == "attacker" else (hand,))
        for kind in kinds(rules, battle, army, technology)
    ]


def _bearing(rules: Rules, battle: str) -> object:
    """All of the rules that such a battle depends on."""
    holdings = [(), *((name,) for name in rules.technologies)]
    values = [_values(rules, battle, hand, *held) for hand in HANDS for held in holdings]
    own = {"land": rules.landings, "sea": rules.submarines, "raid": rules.raids}[battle]
    return values, own, rules.low_luck, rules.battle_steps, rules.guns.each_aircraft_has_its_die
