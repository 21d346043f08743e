"""Who is asking."""

from fieldpost.club.api.routing import Access, Routes, TokenRequest
from fieldpost.club.api.shapes import Answer, Nickname

routes = Routes("You")


class Me(Answer):
    """The member whose token it is."""

    nickname: Nickname
    """As games and ladders name them."""
    active: bool
    """False for someone who has left or was retired, and cannot start anything new."""
    token: str
    """The token's name."""
    read_only: bool
    """Whether the token can change nothing."""


@routes.get("/me", access=Access.MEMBER)
def get_me(request: TokenRequest) -> Me:
    """Who am I."""
    member, token = request.user, request.auth
    return Me(member.nickname, member.in_good_standing, token.name, token.read_only)
