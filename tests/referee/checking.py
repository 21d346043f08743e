"""Rules cases: each is a record, and what must come of it.

A case has `refused`, the line that must be blamed (with `kind`, `rule` and `says` if it cares), or
any of `units`, `owner`, `damage` (by space), `cash`, `income`, `technology` (by power), `winner`,
`power` and `round`.
"""

import tomllib

import pytest

from fieldpost.referee import Refusal, replay


def cases_in(folder):
    paths = sorted(folder.glob("*.toml"))
    return [case for path in paths for case in tomllib.loads(path.read_text("utf-8"))["case"]]


def check(case):
    (_refused if "refused" in case else _legal)(case)


def forces(text):
    groups = (group.split(maxsplit=1) for group in text.split(";") if group.strip())
    return {
        power: {kind: int(count) for count, kind in map(str.split, army.split(","))}
        for power, army in groups
    }


def comparisons(case, position):
    spaces = position["spaces"]
    for name, text in case.get("units", {}).items():
        yield f"units in {name}", spaces[name]["units"], forces(text)
    for name, owner in case.get("owner", {}).items():
        yield f"owner of {name}", spaces[name]["owner"], owner or None
    for name, damage in case.get("damage", {}).items():
        yield f"damage in {name}", spaces[name]["damage"], damage
    for key in ("cash", "income"):
        for power, amount in case.get(key, {}).items():
            yield f"{key} of {power}", position[key][power], amount
    for power, held in case.get("technology", {}).items():
        yield f"technology of {power}", sorted(position["technology"][power]), sorted(held)
    for key in ("winner", "power", "round"):
        if key in case:
            yield key, position[key], case[key] or None


def _legal(case):
    found = list(comparisons(case, replay(case["record"]).position))
    assert found, "the case expects nothing"
    assert {what: got for what, got, _ in found} == {what: want for what, _, want in found}


def _refused(case):
    with pytest.raises(Refusal) as caught:
        replay(case["record"])
    refusal = caught.value
    blamed = case["record"].splitlines()[refusal.line - 1].strip()
    assert (blamed, refusal.kind) == (case["refused"], case.get("kind", "illegal")), refusal.message
    assert refusal.rule == case.get("rule", refusal.rule)
    assert case.get("says", "") in refusal.message
