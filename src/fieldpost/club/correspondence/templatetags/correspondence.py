from django import template

from fieldpost.club.correspondence.addresses import address_of
from fieldpost.club.games.models import Game

register = template.Library()


@register.inclusion_tag("correspondence/address.html", takes_context=True)
def reply_address(context: template.Context, game: Game) -> dict[str, object]:
    """A player's own, and nobody else's."""
    player = context.get("player")
    if not player or game.is_over:
        return {}
    address = address_of(game, player.member)
    return {"game": game, "address": address, "csrf_token": context.get("csrf_token")}
