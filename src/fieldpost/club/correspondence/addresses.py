"""A member's secret reply address for one game. Whoever knows it gives their orders.

It is derived from the club's key, so the database does not hold it.
"""

import re
from base64 import b32encode

from django.conf import settings
from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac

from fieldpost.club import transactions
from fieldpost.club.correspondence import timetable
from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.games import results, teams
from fieldpost.club.games.models import Game, Player
from fieldpost.club.members.models import Member

_TAG = re.compile(r"([0-9]{1,12})-([0-9]{1,12})-[a-z2-7]{24}", re.I | re.A)


def address_of(game: Game, member: Member) -> str:
    """Empty if this game cannot be played by mail."""
    if not settings.REPLY_ADDRESS or game.kind != Game.Kind.REFEREED:
        return ""
    name, _, domain = settings.REPLY_ADDRESS.rpartition("@")
    return f"{name}+{_tag(game.number, member.pk)}@{domain}"


def owner_of(address: str) -> Player | None:
    """The tag alone decides, since mail may be forwarded from one domain to another."""
    tag = address.rpartition("@")[0].rpartition("+")[2].lower()
    if not settings.REPLY_ADDRESS or not (found := _TAG.fullmatch(tag)):
        return None
    game, member = int(found[1]), int(found[2])
    if not constant_time_compare(tag, _tag(game, member)):
        return None
    return Player.objects.filter(game=game, member=member).select_related("member").first()


@transactions.alone()
def replace(number: int, member: Member) -> None:
    game = results.locked(number)
    teams.require_player(game, member)
    timetable.correspondent(game, member)
    game.correspondents.filter(member=member).update(
        replacements=F("replacements") + 1, version=F("version") + 1
    )


def is_secret(address: str) -> bool:
    """Whether it has the look of a reply address, good or not."""
    return bool(_TAG.search(address))


def blotted_out(text: str) -> str:
    """So that no secret gets from a message into an answer or a game."""
    return _TAG.sub("secret", text)


def _tag(game: int, member: int) -> str:
    rows = Correspondent.objects.filter(game=game, member=member)
    replacements = rows.values_list("replacements", flat=True).first() or 0
    # A restore may lose a game, and the address must not open another that gets its number.
    opened_at = Game.objects.filter(number=game).values_list("opened_at", flat=True).first()
    whose = f"{game} {member} {replacements} {opened_at and int(opened_at.timestamp())}"
    proof = salted_hmac("reply address", whose, settings.SIGNING_KEY, algorithm="sha256").digest()
    # One case only: mail servers may change it.
    return f"{game}-{member}-{b32encode(proof[:15]).decode().lower()}"
