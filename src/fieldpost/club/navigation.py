"""The masthead's sections. A new one is a line in `SECTIONS`."""

from dataclasses import dataclass
from typing import Literal

from django import template

register = template.Library()


@dataclass(frozen=True)
class Section:
    title: str
    route: str
    place: Literal["always", "roomy", "folded"]
    """In the bar, in the bar where there is room, or under "More"."""
    owns: tuple[str, ...]
    """Its pages, by their routes' names or whole namespaces. A name beats a namespace."""
    members_only: bool = False


LOBBY_PAGES = ("lobby", "games", "rounds", "computer", "talk:channel")
MEMBERS_PAGES = ("ladders:members", "ladders:member", "ladders:head_to_head")
SECTIONS = (
    Section("My games", "lobby:home", "always", ("lobby:home",), members_only=True),
    Section("Lobby", "lobby:games", "always", LOBBY_PAGES),
    Section("Ladders", "ladders:index", "roomy", ("ladders", "rankings")),
    Section("Tournaments", "tournaments:index", "roomy", ("tournaments",)),
    Section("Board", "talk:board", "roomy", ("talk",)),
    Section("Odds", "calculator:index", "roomy", ("calculator",)),
    Section("Rules", "rules:index", "roomy", ("rules",)),
    Section("Dice", "rolls:index", "folded", ("rolls",)),
    Section("Members", "ladders:members", "folded", MEMBERS_PAGES),
    Section("Council", "officers:index", "folded", ("officers", "council")),
)


@register.inclusion_tag("club/navigation.html", takes_context=True)
def navigation(context: template.Context) -> dict[str, object]:
    # The page for a server's error is made without a request.
    page = getattr(context.get("request"), "resolver_match", None)
    is_member = getattr(context.get("user"), "is_authenticated", False)
    sections = [section for section in SECTIONS if is_member or not section.members_only]
    owners = {name: section for section in SECTIONS for name in section.owns}
    current = page and (owners.get(page.view_name) or owners.get(page.namespace))
    return {
        "user": context.get("user"),
        "in_the_bar": [section for section in sections if section.place != "folded"],
        "in_the_fold": [section for section in sections if section.place != "always"],
        "current": current,
        "exactness": "page" if page and current and page.view_name == current.route else "true",
    }
