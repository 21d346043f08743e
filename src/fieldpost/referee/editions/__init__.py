"""The editions. Nothing outside an edition's own module asks which one is being played."""

from functools import lru_cache

from fieldpost.referee.editions.revised import REVISED
from fieldpost.referee.notation.names import no_such
from fieldpost.referee.options import Edition
from fieldpost.referee.rules import Rules

EDITIONS = {edition.base.edition: edition for edition in (REVISED,)}


def edition_named(name: str) -> Edition:
    if name not in EDITIONS:
        raise no_such("edition", name, list(EDITIONS))
    return EDITIONS[name]


@lru_cache(maxsize=256)
def rules_for(edition: str, options: tuple[str, ...] = ()) -> Rules:
    return edition_named(edition).rules(options)
