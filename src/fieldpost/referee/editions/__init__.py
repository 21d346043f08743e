"""The editions. Nothing outside an edition's own module asks which one is being played.

Each is loaded when it is first asked for, so that replaying a record pays for one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module

from fieldpost.referee.notation.names import no_such
from fieldpost.referee.options import Edition
from fieldpost.referee.rules import Rules

_HOMES = {
    "revised": ("revised", "REVISED"),
    "classic": ("classic", "CLASSIC"),
    "europe": ("europe", "EUROPE"),
    "aa50-1941": ("anniversary", "SCENARIO_1941"),
    "aa50-1942": ("anniversary", "SCENARIO_1942"),
}


class _Editions(Mapping[str, Edition]):
    def __getitem__(self, name: str) -> Edition:
        return _load(*_HOMES[name])

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


EDITIONS = _Editions()


def edition_named(name: str) -> Edition:
    if name not in EDITIONS:
        raise no_such("edition", name, list(EDITIONS))
    return EDITIONS[name]


@lru_cache(maxsize=256)
def rules_for(edition: str, options: tuple[str, ...] = ()) -> Rules:
    return edition_named(edition).rules(options)


@cache
def _load(module: str, name: str) -> Edition:
    edition: Edition = getattr(import_module(f"{__name__}.{module}"), name)
    return replace(edition, base=replace(edition.base, names_elsewhere=_all_names))


def _all_names() -> set[str]:
    from fieldpost.referee.house.choosing import known_rules

    options = {option.name for edition in EDITIONS.values() for option in edition.options}
    options |= known_rules().keys()
    return options | {name for edition in EDITIONS.values() for name in edition.base.technologies}
