"""Filling in a book's Markdown from the definitions of its editions."""

import re
from collections.abc import Callable, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from fieldpost.referee import limits
from fieldpost.referee.editions import EDITIONS, classic, europe, objectives
from fieldpost.rulebook import allied, phrases

BOOKS = {
    "revised": ("revised",),
    "classic": ("classic",),
    "europe": ("europe",),
    "anniversary": ("aa50-1941", "aa50-1942"),
    "allied": ("allied",),
}
"""The editions that each book covers. They differ only in their set-up."""

BOOK_OF = {edition: book for book, editions in BOOKS.items() for edition in editions}


def _anchors(*rules: str) -> str:
    return "".join(f'<a id="{rule}"></a>' for rule in rules)


TEMPLATES = Environment(
    loader=PackageLoader("fieldpost.rulebook", "text"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "listed": phrases.listed,
    "abilities": phrases.abilities,
    "default_of": phrases.default_of,
}
TEMPLATES.globals |= {
    "at": _anchors,
    "OURS": "[Our ruling:](#our-rulings) ",
    "limits": limits,
    "ECONOMIC_VICTORY": classic.ECONOMIC_VICTORY,
    "OBJECTIVES": objectives.OBJECTIVES,
    "OIL_PAYERS": europe.OIL_PAYERS,
}


def _facts(editions: Sequence[str]) -> dict[str, object]:
    edition = EDITIONS[editions[0]]
    scenarios = [EDITIONS[name].base for name in editions]
    return {"edition": edition, "rules": edition.base, "scenarios": scenarios}


def markdown(editions: Sequence[str], picture: Callable[[str], str] = lambda kind: "") -> str:
    """The rules of editions that share a book. `picture` gives the HTML that shows a unit."""
    book = BOOK_OF[editions[0]]
    facts = allied.FACTS if book == "allied" else _facts(editions)
    text = TEMPLATES.get_template(f"books/{book}.md").render(facts, picture=picture)
    # A rule's lines are wrapped for the source, and what was filled in has left them ragged.
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n +(?=\S)", " ", text)).strip() + "\n"
