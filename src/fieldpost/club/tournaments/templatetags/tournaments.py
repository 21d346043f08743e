from typing import Any

from django import template

from fieldpost.club.members.models import Member

register = template.Library()

LOWEST_HONOURED_PLACE = 3


@register.inclusion_tag("tournaments/honour_list.html")
def honours(member: Member) -> dict[str, Any]:
    placed = member.tournament_entries.filter(place__lte=LOWEST_HONOURED_PLACE)
    return {
        "entries": placed.select_related("tournament").order_by("place", "-tournament__ended_at")
    }
