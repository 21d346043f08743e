"""Finding house rules by name, and putting a set of them in force."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points

from fieldpost.referee.house.rule import HouseRule, Setting
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal, Unreadable

ENTRY_POINTS = "fieldpost.house_rules"


@cache
def known_rules() -> dict[str, HouseRule]:
    """Ours and then those of other packages, in the order in which they are applied."""
    rules = {rule.name: rule for rule in import_module(ENTRY_POINTS).built_in()}
    for rule in _installed():
        if rules.setdefault(rule.name, rule) is not rule:
            logging.getLogger(__name__).warning("A second house rule is called %s.", rule.name)
    return rules


def _installed() -> Iterator[HouseRule]:
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            if not isinstance(rule := entry.load(), HouseRule):
                raise TypeError(f"{entry.value} is no HouseRule")
        except Exception as fault:  # One broken package must not stop the games that do without it.
            logging.getLogger(__name__).warning("House rule %s is left out: %s", entry.name, fault)
        else:
            yield rule


def rules_of(edition: str) -> dict[str, HouseRule]:
    return {name: rule for name, rule in known_rules().items() if edition in rule.editions}


def known_settings() -> dict[Setting, list[str]]:
    """Each with the rules that have it."""
    users: dict[Setting, list[str]] = {}
    for rule in known_rules().values():
        for setting in rule.settings:
            users.setdefault(setting, []).append(rule.name)
    return users


def setting_in(name: str) -> Setting | None:
    """The setting that an option such as `bid-value-6` gives."""
    return next((one for one in known_settings() if name.startswith(one.prefix)), None)


def switched_on(edition: str, names: Sequence[str]) -> dict[str, HouseRule]:
    """Those named, the rules that they are part of, and all parts of a rule with none named."""
    known = rules_of(edition)
    wholes = {known[name].part_of for name in names if name in known}
    return {
        name: rule
        for name, rule in known.items()
        if name in names or name in wholes or (rule.part_of in names and rule.part_of not in wholes)
    }


def with_house_rules(rules: Rules, names: Sequence[str]) -> Rules:
    """`names` are house rules of this edition, and settings."""
    house = switched_on(rules.edition, names)
    _check_company(house, [*rules.options, *(name for name in names if name in house)])
    rules = replace(rules, house=house, settings=_settings(house, names))
    for rule in house.values():
        rules = rule.applied_to(rules)
    return replace(rules, options=(*rules.options, *dict.fromkeys(names)))


def _check_company(house: Mapping[str, HouseRule], named: Sequence[str]) -> None:
    others = {re.sub(r"-[0-9]+$", "", name): name for name in (*house, *named)}
    for name in filter(house.__contains__, named):
        rule = house[name]
        whole = house[rule.part_of].excludes if rule.part_of else ()
        if rival := next((others[one] for one in (*rule.excludes, *whole) if one in others), None):
            raise Refusal("options", f"`{name}` and `{rival}` exclude each other.")
    for name in filter(house.__contains__, named):
        if missing := [f"`{one}`" for one in house[name].needs if one not in others]:
            raise Refusal("options", f"`{name}` needs {' and '.join(missing)}.")


def _settings(house: Mapping[str, HouseRule], names: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for name in names:
        if name in house or not (setting := setting_in(name)):
            continue
        heading, value = setting.heading, setting.value_in(name)
        if house.keys().isdisjoint(users := known_settings()[setting]):
            raise Refusal("options", f"`{heading}:` needs `{'` or `'.join(users)}`.")
        if not re.fullmatch(setting.pattern, value):
            raise Unreadable("options", f"That setting reads `{heading}: {setting.example}`.")
        if values.setdefault(heading, value) != value:
            raise Refusal("options", f"`{heading}:` is given twice.")
    for rule in house.values():
        for setting in rule.settings:
            if not values.setdefault(setting.heading, setting.default or ""):
                raise Refusal(
                    "options",
                    f"`{rule.name}` needs a line such as `{setting.heading}: {setting.example}`.",
                )
    return values
