"""Two accounts with a game between them, and in a new club a whole season around them."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.demo import first_game, season
from fieldpost.club.environment import SetupError
from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member

PASSWORD = "fieldpost-demo"


@transactions.alone()
def set_up_demo() -> list[str]:
    """Add whatever is missing of the demo, and say how to get in."""
    # Made-up officers and results have no place among real ones.
    is_new_club = not Member.objects.exists()
    axis, allies = _accounts("demo1", "demo2")
    game = Game.objects.filter(opened_by=axis).order_by("number").first()
    game = game or first_game.begin(axis, allies)
    if is_new_club:
        season.play(axis, allies)
    return [
        f"A game is under way at {settings.CLUB_URL}{game.get_absolute_url()}",
        f"  Axis:    {axis.email}   password {PASSWORD}",
        f"  Allies:  {allies.email}   password {PASSWORD}",
    ]


def _accounts(*nicknames: str) -> list[Member]:
    accounts, hashed = [], ""
    for nickname in nicknames:
        address = f"{nickname}@example.org"
        if not (member := Member.objects.filter(email=address).first()):
            hashed = hashed or make_password(PASSWORD)  # It is slow on purpose, so once will do.
            member = _register(nickname, address, hashed)
        accounts.append(member)
    return accounts


def _register(nickname: str, address: str, hashed_password: str) -> Member:
    if Member.objects.filter(nickname__iexact=nickname).exists():
        raise SetupError(f"A member is already called {nickname}. Give --demo a folder of its own.")
    member = Member.objects.create(
        nickname=nickname,
        email=address,
        password=hashed_password,
        last_login=timezone.now(),
        uses_dice_server=True,
    )
    EmailAddress.objects.create(user=member, email=address, primary=True, verified=True)
    return member
