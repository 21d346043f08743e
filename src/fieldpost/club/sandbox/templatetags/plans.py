from django import template

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member

register = template.Library()


@register.filter
def has_plans_for(viewer: object, game: Game) -> bool:
    return isinstance(viewer, Member) and viewer.plans.filter(game=game).exists()
