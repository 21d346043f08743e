"""The steppers, totals and tick boxes for a draft."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fieldpost.club.calculator import armies, offers
from fieldpost.club.calculator.drafts import Draft
from fieldpost.club.calculator.offers import ARMIES, HANDS
from fieldpost.dice import Hand
from fieldpost.odds import limits
from fieldpost.referee import limits as referee_limits
from fieldpost.referee.units import UnitType, rank_of

VERBS = {"attacker": "Attacking", "defender": "Defending", "bombard": "Bombarding"}


@dataclass(frozen=True)
class Stepper:
    name: str
    label: str
    count: int | str
    value: str
    """What the unit rolls for."""
    cost: int
    locked: bool
    """While the army's text cannot be read."""
    most: int = referee_limits.COUNT


@dataclass(frozen=True)
class Row:
    unit: UnitType
    left: Stepper | None
    right: Stepper | None

    @property
    def cost(self) -> str:
        costs = (str(stepper.cost) for stepper in (self.left, self.right) if stepper)
        return " / ".join(dict.fromkeys(costs))


@dataclass(frozen=True)
class Box:
    name: str
    value: str
    title: str
    hint: str
    ticked: bool


def controls(draft: Draft, typed: Mapping[str, object]) -> dict[str, object]:
    rules = draft.rules
    attack, defence, shells = (_steppers(draft, army, typed) for army in ARMIES)
    present = sorted(attack | defence, key=rank_of)
    waves = [*draft.then, *[""] * (len(draft.then) + 1 < limits.WAVES)]
    return {
        "rows": [Row(rules.units[k], attack.get(k), defence.get(k)) for k in present],
        "shells": [Row(rules.units[kind], stepper, None) for kind, stepper in shells.items()],
        "totals": {hand: _totals(draft, hand) for hand in HANDS},
        "options": list(_options(draft)),
        "house_rules": (house := list(_house_rules(draft))),
        "house_rules_chosen": sum(box.ticked for box in house),
        "technologies": {hand: boxes for hand in HANDS if (boxes := list(_advances(draft, hand)))},
        "waves": list(enumerate(waves, 2)),
        "rules": rules,
    }


def _steppers(draft: Draft, army: str, typed: Mapping[str, object]) -> dict[str, Stepper]:
    """Also for units that have no place here, so that they can be taken away."""
    hand: Hand = "defender" if army == "defender" else "attacker"
    units = draft.rules.units_with(draft.technology(hand)[draft.power(army)])
    lots, steppers = draft.lots(army), {}
    counts = armies.counts(lots or ())
    for kind in sorted({*draft.kinds(army), *counts}, key=rank_of):
        name, traits = f"{army}.{kind}", units[kind]
        count = str(typed.get(name, "")) if lots is None else counts[kind] or ""
        value, label = _value(traits, draft.battle, army), f"{VERBS[army]} {traits.name}"
        steppers[kind] = Stepper(name, label, count, value, traits.cost, lots is None)
    return steppers


def _value(traits: UnitType, battle: str, army: str) -> str:
    if army == "bombard":
        return str(traits.bombard)
    if army == "defender":
        return str(traits.gun or (traits.intercept if battle == "raid" else traits.defence))
    if battle == "raid":
        return str(traits.escort or "")
    return f"{traits.attack}×{traits.attack_dice}".removesuffix("×1")  # noqa: RUF001


def _totals(draft: Draft, hand: Hand) -> armies.Totals | None:
    lots = draft.lots(hand)
    return None if lots is None else armies.totals(draft.rules, lots, hand, draft.technology(hand))


def _options(draft: Draft) -> Iterator[Box]:
    offered = offers.options(draft.edition, draft.battle)
    for one in offered:
        yield Box("options", one.name, one.title, one.description, one.name in draft.options)
    # One that is wrong needs a box, to be unticked; and a preset, so as not to get lost.
    boxed = {one.name for one in offered} | {box.value for box in _house_rules(draft)}
    others = [name for name in draft.options if name not in boxed]
    refused = not draft.rules.options
    for name in dict.fromkeys(others):
        rule = draft.rules.house.get(name)
        if refused or (rule and rule.powers) or offers.matters(draft.edition, draft.battle, name):
            yield Box("options", name, _title(draft, name), "", True)


def _house_rules(draft: Draft) -> Iterator[Box]:
    for rule in offers.house_rules(draft.edition, draft.battle):
        hint = rule.description.replace("`", "")
        yield Box("options", rule.name, rule.title, hint, rule.name in draft.options)


def _advances(draft: Draft, hand: Hand) -> Iterator[Box]:
    field, held = f"{hand}_technology", dict.fromkeys(draft.advances(hand))
    offered = offers.technologies(draft.rules, draft.battle, hand)
    for one in offered:
        yield Box(
            field,
            one.name,
            _title(draft, one.name),
            one.effect.replace("`", ""),
            (None, one.name) in held,
        )
    names = {one.name for one in offered}
    for power, name in held:
        idle = name in offers.advances(draft.rules) and name not in names
        if (power or name not in names) and not idle:
            title = f"{_title(draft, name)} ({power})" if power else _title(draft, name)
            yield Box(field, f"{power or ''} {name}".strip(), title, "", True)


def _title(draft: Draft, name: str) -> str:
    rule = draft.rules.house.get(name)
    return rule.title if rule else name.replace("-", " ").capitalize()
