"""A letter of a simultaneous game: an answer, the last round's report, the map and the hand."""

import logging

from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.correspondence.simultaneous.orders import shown
from fieldpost.club.correspondence.threads import Mark, mark_of_round, thread_of
from fieldpost.club.mail import layout, writing
from fieldpost.club.mail.envelope import Picture
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.rounds import export, state
from fieldpost.club.rounds.models import Sitting

logger = logging.getLogger(__name__)


def compose(reader: Correspondent, answer: Answer | None) -> tuple[Letter | None, Mark]:
    game, member = reader.game, reader.member
    sitting = game.sitting
    mark = mark_of_round(game)
    seat, draft = state.seat_of(sitting, member), state.draft_of(sitting, member)
    is_told = bool(reader.told_entry) and reader.told_step == mark.step
    is_new = bool(seat and game.started_at) and not is_told
    is_called = reader.called and bool(draft and not draft.ready)
    reasons = {Kind.ESSENTIAL: bool(answer), Kind.MOVES: is_called, Kind.REPORTS: is_new}
    wanted = (kind for kind, holds in reasons.items() if holds and writing.is_wanted(member, kind))
    if member.is_barred or not (kind := next(wanted, None)):
        return None, mark

    asked = bool(answer and answer.shows_position and game.started_at)
    in_full = is_new or is_called or asked
    picture = _picture(sitting) if in_full else None
    thread = thread_of(game, member, mark, answer.message_id if answer else None)
    shows_orders = draft and (draft.text or (answer and answer.shows_orders and not answer.moved))
    context = {
        "game": game,
        "sitting": sitting,
        "answer": answer,
        "seat": seat,
        "draft": draft,
        "orders": shown(draft.preview) if draft and shows_orders else (),
        "briefing": sitting.table().briefing(seat, sitting.names()) if in_full else None,
        "awaited": [h for h in state.holders_of(sitting) if _is_awaited(h, sitting)],
        "by_mail": bool(seat and thread.reply_to),
        "picture": layout.PICTURE if picture else "",
    }
    template = "correspondence/mail/round.txt"
    letter = writing.from_template(member, kind, template, context, thread, picture)
    if answer:
        letter.topic = "private answer"
    return letter, mark


def _is_awaited(holder: state.Holder, sitting: Sitting) -> bool:
    return bool(holder.member) and not holder.ready and (holder.playing or not sitting.playing)


def _picture(sitting: Sitting) -> Picture | None:
    try:
        png = export.picture(sitting, sitting.round)
    except Exception:
        logger.exception("The map of %s could not be drawn. Its report goes without.", sitting)
        return None
    return Picture(f"game-{sitting.pk}.png", f"The map: {sitting.game.status}", png)
