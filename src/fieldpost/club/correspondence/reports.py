"""Writing the letters of a game in play: an answer, the news, what is asked, and the map.

The worker does it, under no lock. A letter is filed only if nothing has overtaken it.
"""

import logging
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

import msgspec
from django.db.models import F
from django.utils import timezone

from fieldpost import atlas
from fieldpost.club import transactions
from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.correspondence.simultaneous import reports as simultaneous
from fieldpost.club.correspondence.threads import Mark, thread_of
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.games.models.game import TEAMS
from fieldpost.club.mail import layout, writing
from fieldpost.club.mail.envelope import Picture
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.tables import Bulletin, Chart

logger = logging.getLogger(__name__)

MOST_ENTRIES = 1000
"""In one letter, for a member who has had none for a long time."""
MOST_RECALLED = 300
AFTER_A_FAULT = timedelta(minutes=5)
GAMES_IN_A_RUSH = 30
"""With so many moving within a minute, drawing all their maps would hold up every letter."""


@dataclass(frozen=True)
class Situation:
    """A game as one player's letter finds it."""

    mark: Mark
    bulletin: Bulletin | None = None
    status: str = ""
    awaited: tuple[str, ...] = ()
    is_new: bool = False
    is_cut_short: bool = False


def write_next() -> bool:
    """Write the letter that has been due longest, and say whether there was one."""
    due = Correspondent.objects.filter(due_at__lte=timezone.now()).select_related("game", "member")
    if not (reader := due.order_by("due_at", "pk").first()):
        return False
    row = Correspondent.objects.filter(pk=reader.pk, version=reader.version)
    pending = reader.receipts.filter(answer__isnull=False).order_by("pk")
    receipt = pending.first()
    try:
        answer = msgspec.convert(receipt.answer, Answer) if receipt else None
        compose = simultaneous.compose if reader.game.is_simultaneous else _compose
        letter, mark = compose(reader, answer)
    except Exception:
        # It must not hold up the letters of other games.
        row.update(due_at=timezone.now() + AFTER_A_FAULT)
        raise
    with transactions.alongside():
        if not row.update(version=F("version") + 1, called=False, due_at=None, untold_since=None):
            return True
        row = Correspondent.objects.filter(pk=reader.pk)
        if letter:
            letter.save()
            row.update(told_step=mark.step, told_entry=mark.entry)
        if receipt:
            receipt.answer = None
            receipt.save(update_fields=["answer"])
        if pending.exists():
            row.update(due_at=timezone.now())
    return True


def _compose(reader: Correspondent, answer: Answer | None) -> tuple[Letter | None, Mark]:
    situation = _situation(reader, answer)
    return _letter(reader, answer, situation), situation.mark


def _situation(reader: Correspondent, answer: Answer | None) -> Situation:
    game = reader.game
    if not game.has_board:
        absent = game.players.filter(ready=False).values_list("member__nickname", flat=True)
        return Situation(Mark(), awaited=tuple(absent))
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    table, told, last = latest.table, reader.told_entry, latest.last_entry
    again = answer.tells_from if answer else None
    after = told if again is None else min(told, again)
    start = max(after, last - MOST_ENTRIES)
    rows = list(game.log.filter(number__gt=start - MOST_RECALLED, number__lte=last))
    bulletin = table.bulletin(
        game.seats_of(reader.member),
        [row.entry for row in rows if row.number <= start],
        [row.entry for row in rows if row.number > start],
        over=game.is_over,
        start=rows[0].number if rows else 1,
    )
    seats = game.seats.filter(name__in=table.waiting_for).select_related("member")
    return Situation(
        Mark(table.step, last),
        bulletin,
        table.status,
        tuple(dict.fromkeys(seat.member.nickname for seat in seats)),
        is_new=after < last or table.step != reader.told_step or again is not None,
        is_cut_short=start > after,
    )


def _letter(reader: Correspondent, answer: Answer | None, situation: Situation) -> Letter | None:
    game, member, bulletin = reader.game, reader.member, situation.bulletin
    is_called = reader.called and bool(bulletin and bulletin.asked)
    # The first report may have only the set-up to show, but it gives them a letter to reply to.
    has_news = situation.is_new and bool(bulletin and (bulletin.news or not reader.told_entry))
    is_owed = bool(answer) or (is_called and bool(bulletin and bulletin.interrupted))
    reasons = {Kind.ESSENTIAL: is_owed, Kind.MOVES: is_called, Kind.REPORTS: has_news}
    wanted = (kind for kind, holds in reasons.items() if holds and writing.is_wanted(member, kind))
    if member.is_barred or not (kind := next(wanted, None)):
        return None

    in_full = bool(answer and answer.shows_position)
    moved_on = has_news and (not answer or situation.mark.step != reader.told_step)
    is_stale = bool(answer and answer.tells_from is not None)
    shows_map = in_full or is_called or moved_on or is_stale or bool(answer and answer.moved)
    spares_map = shows_map and not answer and _is_a_rush()
    picture = _picture(game, bulletin.chart) if bulletin and shows_map and not spares_map else None
    thread = thread_of(game, member, situation.mark, answer.message_id if answer else None)
    context = {
        "game": game,
        "teams": [game.side(team).nicknames or "an open seat" for team in TEAMS],
        "answer": answer,
        "situation": situation,
        "bulletin": bulletin,
        "news": bulletin.news if bulletin and (has_news or in_full) else (),
        "shows_position": bulletin and (in_full or bulletin.turn_ended or not reader.told_entry),
        "by_mail": bool(thread.reply_to),
        "picture": layout.PICTURE if picture else "",
        "spares_map": bulletin and spares_map,
    }
    template = "correspondence/mail/report.txt"
    letter = writing.from_template(member, kind, template, context, thread, picture)
    if answer:
        # That somebody has written at all may be a secret: it could be a standing order.
        letter.topic = "private answer"
    return letter


def _is_a_rush() -> bool:
    lately = timezone.now() - timedelta(minutes=1)
    moving = Game.objects.filter(stage=Game.Stage.RUNNING, moved_at__gt=lately)
    return moving.count() >= GAMES_IN_A_RUSH


def _picture(game: Game, chart: Chart) -> Picture | None:
    try:
        png = _drawn(game.number, msgspec.json.encode(chart))
    except Exception:
        logger.exception("The map of game %s could not be drawn. Its report goes without.", game.pk)
        return None
    return Picture(f"game-{game.number}.png", f"The map: {chart.caption}", png)


@lru_cache(maxsize=8)
def _drawn(number: int, encoded: bytes) -> bytes:
    """One drawing serves all of a game's players."""
    chart = msgspec.json.decode(encoded, type=Chart)
    caption = f"Game {number} · {chart.caption}"
    return atlas.draw_png(
        chart.board,
        chart.owners,
        chart.units,
        caption,
        chart.damage,
        small=True,
        annexes=chart.annexes,
    )
