"""The rankings' parts of the ladders' pages, which know nothing of them."""

from django import template

from fieldpost import catalogue
from fieldpost.club.rankings import standings

LEADERS = 3

register = template.Library()
register.simple_tag(name="ranked_careers")(standings.careers)


@register.inclusion_tag("rankings/cards.html")
def ranking_cards() -> dict[str, object]:
    ranked = ((edition, standings.of(name)) for name, edition in catalogue.SIMULTANEOUS.items())
    return {"cards": [(edition, rows.count(), rows[:LEADERS]) for edition, rows in ranked]}
