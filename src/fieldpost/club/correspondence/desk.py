"""Where messages arrive. One transaction holds a message's receipt, orders, dice and answer."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from email.utils import parseaddr

import msgspec
from django.conf import settings
from django.db import Error as DatabaseTrouble
from django.utils import timezone

from fieldpost import mailreading
from fieldpost.club import transactions
from fieldpost.club.correspondence import addresses, answers, orders, threads, timetable
from fieldpost.club.correspondence.answers import Answer
from fieldpost.club.correspondence.models import Correspondent, Receipt
from fieldpost.club.games import results
from fieldpost.club.games.models import Player
from fieldpost.club.limits import rates
from fieldpost.mailreading import Incoming, UnreadableMail
from fieldpost.refusal import Refusal
from fieldpost.tables import Passage

logger = logging.getLogger(__name__)

IDLE_ANSWERS_AN_HOUR = 30
"""To messages that move nothing. A machine that answers our answers soon gets no more."""


def is_ours(address: str) -> bool:
    return addresses.owner_of(address) is not None


def receive(recipients: Sequence[str], raw: bytes) -> None:
    """Deal with a message, or ignore it. If this raises, it is to be delivered again."""
    for address in recipients:  # before the work of reading it
        if player := addresses.owner_of(address):
            _check_rate(player)
    try:
        message, trouble = mailreading.read(raw), ""
    except UnreadableMail as refusal:
        message, trouble = refusal.incoming, refusal.message
    if message.automatic or threads.is_our_own(message.message_id):
        return
    for address in recipients or message.addressed_to:
        if player := addresses.owner_of(address):
            _take(player.game_id, address, message, trouble)


@transactions.alone()
def _take(number: int, address: str, message: Incoming, trouble: str) -> None:
    game = results.locked(number)
    # Asked again under the lock: the address may just have been replaced.
    if not (player := addresses.owner_of(address)) or player.member.is_barred:
        return
    writer = timetable.correspondent(game, player.member)
    if writer.receipts.filter(digest=message.digest).exists():
        return
    _check_rate(player)
    answer = answers.refused(trouble) if trouble else _answer(writer, message)
    answer.message_id = addresses.blotted_out(message.message_id)
    answer.passages += _postscripts(writer, message, answer)

    hour = writer.receipts.filter(received_at__gt=timezone.now() - timedelta(hours=1))
    allowed = 1 if answer.moved else IDLE_ANSWERS_AN_HOUR - hour.filter(moved=False).count()
    if allowed == 1 and not answer.moved:
        answer.passages.append(Passage(_LAST_ANSWER))
    kept = msgspec.to_builtins(answer) if allowed > 0 else None
    writer.receipts.create(digest=message.digest, moved=answer.moved, answer=kept)
    if kept:
        timetable.send_now(writer)


def _check_rate(player: Player) -> None:
    own = {"correspondent__game": player.game_id, "correspondent__member": player.member_id}
    rates.MESSAGES.check_rows(Receipt.objects.filter(**own), "received_at")


def _answer(writer: Correspondent, message: Incoming) -> Answer:
    game = writer.game
    others = {one.email.lower() for one in game.members()} - {writer.member.email.lower()}
    if message.sender.lower() in others - {""}:
        return answers.refused(_FROM_ANOTHER_PLAYER)
    replied_to = threads.answered(game, message.references)
    try:
        with transactions.alone():
            return orders.carry_out(writer, _safe(message.text), replied_to, message.digest)
    except Refusal as refusal:
        return answers.refused(refusal.message)
    except DatabaseTrouble:
        raise
    except Exception:
        # Delivered again, it would only fail again, and its writer would never hear of it.
        logger.exception("A message for game %s could not be dealt with.", game.number)
        return answers.refused("The club failed on your message. Please tell its host.")


def _postscripts(writer: Correspondent, message: Incoming, answer: Answer) -> list[Passage]:
    passages = []
    if answer.shows_left_out and (left_out := answers.set_apart(_safe(message.left_out))):
        passages.append(Passage("This was taken for a greeting or a signature:", left_out))
    own = (writer.member.email, message.sender, parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    harmless = {address.lower() for address in (*own, settings.REPLY_ADDRESS)}
    if any(
        one.lower() not in harmless and not addresses.is_secret(one) for one in message.shown_to
    ):
        passages.append(Passage(_EXPOSED, ("New address",)))
    return passages


def _safe(text: str) -> str:
    return addresses.blotted_out(text).replace("\0", "")


_EXPOSED = (
    "Your message also went to other people, so your secret reply address is exposed: whoever "
    "has it can give your orders. To have it replaced, reply with:"
)
_FROM_ANOTHER_PLAYER = (
    "A message came to your secret reply address from another player of this game, so the address "
    "is exposed. To have it replaced, reply with `New address`."
)
_LAST_ANSWER = (
    "That makes many messages within an hour that moved nothing. For an hour the club answers no "
    "more of them, in case it is talking to a machine. Orders are still played."
)
