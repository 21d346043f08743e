"""The time zones that a member can choose: one for each region that keeps its own clocks."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from django.utils import timezone


def listed_name(name: str) -> str | None:
    """Browsers still give some zones by an old name, such as Asia/Calcutta."""
    if name == "UTC" or name in _countries():
        return name
    current = _links().get(name)
    return current if current in _countries() else None


def choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """By continent, each under its city's name, which is what typing in a list finds."""
    now = timezone.now()
    continents = defaultdict(list)
    for name, country in sorted(_countries().items(), key=lambda zone: city(zone[0])):
        offset = f"{now.astimezone(ZoneInfo(name)):%z}"
        label = f"{city(name)}, {country} (UTC{offset[:3]}:{offset[3:]})"
        continents[name.partition("/")[0]].append((name, label))
    return [("Universal", [("UTC", "UTC")]), *sorted(continents.items())]


def city(name: str) -> str:
    return name.rpartition("/")[2].replace("_", " ")


@cache
def _countries() -> dict[str, str]:
    names = {row[0]: row[1] for row in _rows("iso3166.tab", "\t")}
    return {zone: names[code] for code, _, zone, *_ in _rows("zone.tab", "\t")}


@cache
def _links() -> dict[str, str]:
    return {row[2]: row[1] for row in _rows("tzdata.zi", " ") if row[0] == "L"}


def _rows(file: str, separator: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(file).read_text("utf-8").splitlines()
    return [line.split(separator) for line in lines if not line.startswith("#")]
