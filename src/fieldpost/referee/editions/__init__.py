"""The editions. Nothing outside an edition's own module asks which one is being played."""

from dataclasses import replace
from functools import lru_cache

from fieldpost.referee.editions.anniversary import SCENARIOS
from fieldpost.referee.editions.classic import CLASSIC
from fieldpost.referee.editions.europe import EUROPE
from fieldpost.referee.editions.revised import REVISED
from fieldpost.referee.notation.names import no_such
from fieldpost.referee.options import Edition
from fieldpost.referee.rules import Rules

_ALL = (REVISED, CLASSIC, EUROPE, *SCENARIOS)
_OPTIONS = frozenset(option.name for edition in _ALL for option in edition.options)
_TECHNOLOGIES = frozenset(name for edition in _ALL for name in edition.base.technologies)

EDITIONS = {
    edition.base.edition: Edition(
        replace(edition.base, foreign_technologies=_TECHNOLOGIES), edition.options, _OPTIONS
    )
    for edition in _ALL
}


def edition_named(name: str) -> Edition:
    if name not in EDITIONS:
        raise no_such("edition", name, list(EDITIONS))
    return EDITIONS[name]


@lru_cache(maxsize=256)
def rules_for(edition: str, options: tuple[str, ...] = ()) -> Rules:
    return edition_named(edition).rules(options)
