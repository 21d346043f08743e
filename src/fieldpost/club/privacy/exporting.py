"""All that the club holds about a member, as one ZIP file. docs/members.md describes it."""

import json
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from fieldpost.club.games import export
from fieldpost.club.games.models import Bid, Game
from fieldpost.club.ladders.models import Posting
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member
from fieldpost.club.privacy.holdings import HOLDINGS
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book
from fieldpost.club.rounds import export as rounds_export
from fieldpost.club.rounds.models import Desk
from fieldpost.club.talk.models import Wording
from fieldpost.tables import Entry

VERSION = 1
ACCOUNT = (
    *("nickname", "email", "standing", "joined_at", "last_login", "active_at", "muted_until"),
    *("time_zone", "unwanted_mail", "uses_dice_server"),
)


def write(member: Member, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        text = json.dumps(_data(member), cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        archive.writestr("member.json", text)
        for name, text in _records(member):
            archive.writestr(name, text)


def _data(member: Member) -> dict[str, Any]:
    account = {"number": member.pk} | {name: getattr(member, name) for name in ACCOUNT}
    data = {
        "version": VERSION,
        "club": settings.CLUB_URL,
        "exported_at": timezone.now(),
        "account": account,
    }
    for holding in HOLDINGS:
        if holding.section:
            data[holding.section] = _listed(holding.rows(member), **holding.columns)
    return data | _indirect(member)


def _indirect(member: Member) -> dict[str, Any]:
    """What is theirs by way of another row."""
    postings = Posting.objects.filter(entrant__member=member).order_by("moment")
    bids = Bid.objects.filter(game__players__member=member, team=F("game__players__team"))
    wordings = Wording.objects.filter(post__author=member)
    letters = Letter.objects.filter(recipient=member.email)
    return {
        "ladder_results": _listed(
            postings, "game", "won", "points", "bonus", "rating", ladder="entrant__ladder__name"
        ),
        "bids": _listed(bids, "game", "amount"),
        "allied_orders": _listed(
            _desks(member).exclude(text=""),
            "text",
            "ready",
            game="player__game",
            seat="player__side",
        ),
        "earlier_wordings": _listed(
            wordings, "title", "text", "replaced_at", topic="post__topic", number="post__number"
        ),
        "waiting_letters": _listed(letters, "subject", "written_at"),
    }


def _listed(rows: QuerySet[Any], *plain: str, **named: str) -> list[dict[str, Any]]:
    columns = {name: name for name in plain} | named
    return [dict(zip(columns, row, strict=True)) for row in rows.values_list(*columns.values())]


def _desks(member: Member) -> QuerySet[Desk]:
    return Desk.objects.filter(player__member=member).order_by("pk")


def _seats_history(desk: Desk) -> Iterator[str]:
    """Each round as the seat was told of it, which names its secret cards."""
    sitting = desk.player.game.sitting
    for table in (*sitting.past(), sitting.table()):
        for passage in table.briefing(desk.seat, {}).news:
            yield from filter(None, (passage.heading, passage.words))
            yield from (f"  {line}" for line in passage.lines)


def _records(member: Member) -> Iterator[tuple[str, str]]:
    """Records and books are as any visitor gets them, so they hold nobody's secrets."""
    for game in games_of(member).filter(kind=Game.Kind.REFEREED).exclude(started_at=None):
        if game.is_simultaneous:
            yield f"games/game-{game.number}.txt", rounds_export.signed_record(game.sitting)
        else:
            yield f"games/game-{game.number}.txt", export.signed_record(game)
    for desk in _desks(member).exclude(player__game__started_at=None):
        yield f"allied/game-{desk.player.game_id}.txt", "\n".join(_seats_history(desk)) + "\n"
    for book in Book.objects.filter(members=member).order_by("pk"):
        yield f"dice/book-{book.pk}.txt", books.signed_book(book)
    for sandbox in member.sandboxes.order_by("pk"):
        entries = (msgspec.json.decode(row.body, type=Entry) for row in sandbox.log.all())
        tried = (*entries, *sandbox.table_in(sandbox.frame).open_entries)
        lines = (f"{line}\n" for entry in tried for line in entry.lines)
        yield f"sandboxes/sandbox-{sandbox.pk}.txt", "".join(lines)


def games_of(member: Member) -> QuerySet[Game]:
    held = Q(pk__in=member.plays.values("game")) | Q(pk__in=member.departures.values("game"))
    return Game.objects.filter(held).order_by("number")
