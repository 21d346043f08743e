"""Adding ladders and changing them. A change makes a new version of the rules, for new games."""

from collections.abc import Mapping
from itertools import count

from django.db import IntegrityError
from django.utils.text import slugify

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.ladders import challenges, rule_sets
from fieldpost.club.ladders.models import Ladder, Rules
from fieldpost.club.ladders.rule_sets import RuleSet, Value, write
from fieldpost.club.members.access import require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.log import record
from fieldpost.refusal import Refusal

MOST_NAMED = 6


def check_setting(ladder: Ladder, name: str, text: str) -> Value:
    """The value that `text` would give one of `ladder.settings`, or a `Refusal`."""
    return _amended(ladder, {name: text})[name]


@transactions.alone()
def change_setting(ladder: Ladder, name: str, text: str, *, reason: str) -> Rules:
    """Change a setting on nobody's authority but the caller's, as when a proposal has passed."""
    ladder = Ladder.locked(ladder.pk)
    return _amend(ladder, {name: text}, reason) or ladder.rules


@transactions.alone()
def add(officer: Member, name: str, edition: str, rule_set: RuleSet) -> Ladder:
    require_office(officer, Role.ADMINISTRATOR)
    if edition not in catalogue.EDITIONS:
        raise Refusal("edition", f"The editions are {', '.join(catalogue.EDITIONS)}.")
    ladder = Ladder(slug=_free_slug(name), edition=edition, rule_set=rule_set)
    _name(ladder, name)
    ladder.versions.create(values=rule_sets.defaults(rule_set, edition))
    record(officer, f"added the ladder “{ladder}”", link=ladder.get_absolute_url())
    return ladder


@transactions.alone()
def configure(
    officer: Member,
    ladder: Ladder,
    name: str,
    typed: Mapping[str, str],
    *,
    reason: str = "",
    preset: str = "",
) -> None:
    """`preset` is what the house rules among the typed options are called, if anything."""
    require_office(officer, Role.ADMINISTRATOR)
    ladder = Ladder.locked(ladder.pk)
    link = ladder.get_absolute_url()
    if name != (former := ladder.name):
        _name(ladder, name)
        record(officer, f"renamed the ladder “{former}” to “{name}”", reason=reason, link=link)
    if rules := _amend(ladder, typed, reason, preset):
        what = f"changed the rules of the ladder “{ladder}”: {rules.changes}"
        record(officer, what, reason=reason, link=link)


@transactions.alone()
def set_closed(officer: Member, ladder: Ladder, closed: bool, *, reason: str = "") -> None:
    require_office(officer, Role.ADMINISTRATOR)
    ladder = Ladder.locked(ladder.pk)
    if ladder.closed == closed:
        raise Refusal("ladder", f"The ladder is already {'closed' if closed else 'open'}.")
    ladder.closed = closed
    ladder.save()
    challenges.drop(ladder.challenges.all(), "The ladder has been closed.")
    what = f"{'closed' if closed else 'reopened'} the ladder “{ladder}”"
    record(officer, what, reason=reason, link=ladder.get_absolute_url())


def _amended(ladder: Ladder, typed: Mapping[str, str]) -> dict[str, Value]:
    return rule_sets.amended(ladder.rule_set, ladder.edition, ladder.rules.values, typed)


def _amend(ladder: Ladder, typed: Mapping[str, str], reason: str, preset: str = "") -> Rules | None:
    old = ladder.rules
    new = Rules(
        ladder=ladder, version=old.version + 1, values=_amended(ladder, typed), reason=reason
    )
    before, after = _as_told(old), _as_told(new)
    changes = [
        f"“{setting.label}” from {before[name]} to {after[name]}"
        for name, setting in ladder.settings.items()
        if after[name] != before[name]
    ]
    if {*old["options"]} ^ {*new["options"]} != _own(old) ^ _own(new):
        new.values["preset"] = preset
        changes.append(_house_change(old, new))
    if not changes:
        return None
    new.changes = "; ".join(changes)
    new.save()
    return new


def _own(rules: Rules) -> set[str]:
    return {*rules.ladder.edition_info.own(rules["options"])}


def _as_told(rules: Rules) -> dict[str, str]:
    """House rules are told apart, since there may be dozens."""
    values = rules.values | {"options": sorted(_own(rules))}
    return {name: write(value) for name, value in values.items()}


def _house_change(old: Rules, new: Rules) -> str:
    if new.preset:
        return f"the house rules to those of the preset “{new.preset}”"
    before, after = ({*rules["options"]} - _own(rules) for rules in (old, new))
    differences = (("with", after - before), ("without", before - after))
    told = (
        f"{word} {write(sorted(names)) if len(names) <= MOST_NAMED else f'{len(names)} options'}"
        for word, names in differences
        if names
    )
    return f"the house rules, now {' and '.join(told)}"


def _name(ladder: Ladder, name: str) -> None:
    taken = Refusal("name", f"Another ladder is called “{name}”.")
    if Ladder.objects.filter(name__iexact=name).exclude(pk=ladder.pk).exists():
        raise taken
    ladder.name = name
    try:
        ladder.save()
    except IntegrityError:
        raise taken from None


def _free_slug(name: str) -> str:
    stem = slugify(name)[:60] or "ladder"
    taken = {"new", *Ladder.objects.values_list("slug", flat=True)}
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
