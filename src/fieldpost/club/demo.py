"""Two members and a game between them, so that a new club has something to show."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from fieldpost.club.environment import SetupError
from fieldpost.club.games import play
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.members.models import Member

PASSWORD = "fieldpost-demo"

BIDS = """
Bid Germany:
  1 inf in Libya
  1 inf in Ukraine S.S.R.
Bid Japan:
  1 inf in French Indochina
Done
"""

# The dice are real, so nothing after the battle depends on how it went.
SOVIET_TURN = """
Purchases: 3 inf, 3 arm
Combat movement:
  3 inf, 1 arm from Archangel to West Russia
  3 inf, 1 art, 2 arm from Russia to West Russia
  3 inf from Karelia S.S.R. to West Russia
Combat:
  West Russia: fight
Non-combat moves:
  1 ftr from Karelia S.S.R. to Russia
  2 inf from Kazakh S.S.R. to Caucasus
  2 inf from Novosibirsk to Russia
  2 inf from Evenki National Okrug to Russia
  1 sub from SZ 4 to SZ 2
Placing:
  3 inf in Caucasus
  3 arm in Russia
Done
"""


@transaction.atomic
def set_up_demo() -> list[str]:
    """Add whatever is missing of the demo, and say how to get in."""
    axis, allies = _member("demo1"), _member("demo2")
    game = Game.objects.filter(opened_by=axis).order_by("number").first() or _game(axis, allies)
    return [
        f"A game is under way at {settings.CLUB_URL}{game.get_absolute_url()}",
        f"  Axis:    {axis.email}   password {PASSWORD}",
        f"  Allies:  {allies.email}   password {PASSWORD}",
    ]


def _member(nickname: str) -> Member:
    address = f"{nickname}@example.org"
    if member := Member.objects.filter(email=address).first():
        return member
    if Member.objects.filter(nickname__iexact=nickname).exists():
        raise SetupError(f"A member is already called {nickname}. Give --demo a folder of its own.")
    member = Member.objects.create(
        nickname=nickname,
        email=address,
        password=make_password(PASSWORD),
        last_login=timezone.now(),
    )
    EmailAddress.objects.create(user=member, email=address, primary=True, verified=True)
    return member


def _game(axis: Member, allies: Member) -> Game:
    game = seating.open_game(
        axis,
        edition="revised",
        options=["ladder"],
        side="Axis",
        opponent=allies,
        chain_end=seating.reserved_chain(axis).end,
        words="",
    )
    seating.join(game.number, allies, "")
    for member, orders in ((axis, BIDS), (allies, SOVIET_TURN)):
        game.refresh_from_db()
        play.submit(game.number, member, orders, step=game.step, key=uuid4().hex)
    return game
