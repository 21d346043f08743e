"""The reference of the house rules, made from the rules themselves."""

from collections.abc import Callable, Iterable, Iterator
from inspect import cleandoc
from itertools import groupby

from fieldpost.referee.house.lines import OrderLine
from fieldpost.referee.house.rule import HouseRule
from fieldpost.rulebook.books import TEMPLATES


def markdown(rules: Iterable[HouseRule], picture: Callable[[str], str] = lambda kind: "") -> str:
    rules = list(rules)
    places = {group: n for n, group in enumerate(dict.fromkeys(rule.group for rule in rules))}
    ordered = sorted(rules, key=lambda rule: places[rule.group])
    units = {traits.kind: traits for rule in reversed(rules) for traits in rule.units}
    return TEMPLATES.get_template("books/house-rules.md").render(
        groups={group: list(some) for group, some in groupby(ordered, lambda rule: rule.group)},
        units=[
            (traits, [rule.name for rule in rules if any(t.kind == kind for t in rule.units)])
            for kind, traits in reversed(units.items())
        ],
        details=lambda rule: cleandoc(rule.details),
        facts=lambda rule: list(_facts(rule, rules)),
        picture=picture,
    )


def _facts(rule: HouseRule, rules: list[HouseRule]) -> Iterator[str]:
    for line in rule.lines:
        where = f"Under `{line.heading.name}:`" if isinstance(line, OrderLine) else "Standing line"
        yield f"{where}: {' or '.join(f'`{wording}`' for wording in line.wordings)}"
    yield from (f"Order: `{reader.shown}`" for reader in rule.readers)
    for setting in rule.settings:
        default = f" The default is `{setting.default}`." if setting.default else ""
        yield f"Setting: `{setting.heading}: {setting.example}`. {setting.description}{default}"
    names = {one.name for one in rules}
    rivals = [one.name for one in rules if rule.name in one.excludes]
    for words, others in (
        ("Switches on", [rule.part_of] if rule.part_of else []),
        ("Needs", rule.needs),
        ("Excludes", dict.fromkeys((*rule.excludes, *rivals))),
    ):
        if links := [f"[`{name}`](#{name})" if name in names else f"`{name}`" for name in others]:
            yield f"{words} {', '.join(links)}"
