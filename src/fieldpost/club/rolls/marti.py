"""Standing in for TripleA's MARTI dice server, whose protocol has no login."""

import json
import logging
import re
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.urls import reverse
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt

from fieldpost.club.games.models import KEY_LENGTH, Game
from fieldpost.club.members.access import Forbidden
from fieldpost.club.members.models import Member
from fieldpost.club.rolls import books, naming, rolling
from fieldpost.club.rolls.dialects import DIALECTS, Dialect
from fieldpost.club.rolls.models import Roll
from fieldpost.dice.book import Shape
from fieldpost.refusal import Refusal, Unreadable

logger = logging.getLogger(__name__)

MOST_DICE = 2_000
MOST_SIDES = 2**31 - 1
"""The largest number that the client can hold."""

STATUS = {"method": 405, "size": 413, "body": 400}
Fields = Mapping[str, object]


@csrf_exempt
def serve(request: HttpRequest) -> HttpResponse:
    dialect = DIALECTS[request.path_info]
    try:
        roll = rolling.roll(_read(_fields(request), dialect))
        status, reply = 200, _reply(roll, dialect)
    except Refusal as refusal:
        status = STATUS.get(refusal.rule, 403 if isinstance(refusal, Forbidden) else 422)
        reply = dialect.error_reply(refusal.message)
    except Exception:
        # The club's own error page would reach the player as a stack trace.
        logger.exception("A roll for TripleA failed.")
        status, reply = 500, dialect.error_reply("The club's server has a fault. Tell its host.")
    headers = {"Allow": "POST", "Cache-Control": "no-store"}
    return HttpResponse(reply, dialect.content_type, status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The club's 400 page, but in a dialect for a request that was stopped short of `serve`."""
    if not (dialect := DIALECTS.get(request.path_info)):
        return defaults.bad_request(request, exception)
    message = f"The club cannot serve this request. Check the server's name: see {_help_url()}"
    return HttpResponse(dialect.error_reply(message), dialect.content_type, 400)


def _reply(roll: Roll, dialect: Dialect) -> str:
    return dialect.dice_reply(
        roll.rows[0],
        settings.CLUB_URL + roll.get_absolute_url(),
        date=int(roll.rolled_at.timestamp() * 1000),
        signature=books.signed_slip(roll).split()[-1],
    )


def _fields(request: HttpRequest) -> Fields:
    if request.method != "POST":
        raise Unreadable("method", f"Dice are asked for with a POST. See {_help_url()}")
    try:
        if request.content_type == "multipart/form-data":
            return request.POST
        if request.content_type != "application/json":
            return QueryDict(request.body, encoding="utf-8")
        if isinstance(fields := json.loads(request.body), dict):
            return fields
    except RequestDataTooBig:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        raise Unreadable("size", f"A request may hold at most {limit} KB.") from None
    except (ValueError, RecursionError, BadRequest, SuspiciousOperation, MultiPartParserError):
        pass
    raise Unreadable("body", "The request is neither a form nor a JSON object.")


def _read(fields: Fields, dialect: Dialect) -> rolling.Request:
    shape = Shape(
        dice=_number(fields, dialect.dice, "dice", MOST_DICE),
        sides=_number(fields, dialect.sides, "sides", MOST_SIDES),
    )
    key = _text(fields, "key")
    if len(key) > KEY_LENGTH or not key.isprintable():
        raise Unreadable("limit", f"A key is at most {KEY_LENGTH} printable characters.")
    subject, entropy = _text(fields, "subject"), _text(fields, "entropy")
    roller, *others = members = _members(fields, dialect)
    game, purpose = _game_and_purpose(subject, members)
    return rolling.Request(
        roller, shape, Roll.Source.TRIPLEA, game, others, purpose=purpose, entropy=entropy, key=key
    )


def _text(fields: Fields, name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str | None):
        raise Unreadable("field", f"The field {name} must be text.")
    return (value or "").strip()


def _number(fields: Fields, name: str, what: str, most: int) -> int:
    written = str(fields.get(name)).strip()
    if not re.fullmatch("[0-9]{1,10}", written) or not 1 <= int(written) <= most:
        raise Unreadable(
            "field", f"The number of {what} ({name}) must be a whole number from 1 to {most}."
        )
    return int(written)


def _members(fields: Fields, dialect: Dialect) -> list[Member]:
    to, copy = (naming.words_of(_text(fields, name)) for name in (dialect.to, dialect.copy))
    if not to or (dialect.is_json and not copy):
        name, box = (dialect.copy, "Cc") if to else (dialect.to, "To")
        raise Unreadable("field", f"The {box} address ({name}) is missing.")
    members = naming.owners_of(to + copy)
    # One answer for every cause, so that a stranger does not learn whose address is a member's.
    if members is None or not all(member.uses_dice_server for member in members):
        raise Forbidden(
            "address",
            "Every address must belong to a confirmed member of this club who has switched on "
            f"the dice server in their settings. See {_help_url()}",
        )
    return members


def _game_and_purpose(subject: str, members: Sequence[Member]) -> tuple[int | None, str]:
    """A game id is the club's only if the roller plays in that game: other clubs number theirs."""
    game_id, _, annotation = subject.partition(":")
    running = books.running_games(members[0])
    if found := re.fullmatch(r"(?i)(?:(g)|game)?[ #]*([0-9]{1,18})", game_id.strip()):
        named = Game.objects.filter(number=int(found[2]), players__member=members[0]).first()
        if named and named in running:
            return named.number, annotation
        # A game that takes no rolls. The id may as well be the players' own, so they get their
        # dice, but not in another game's book.
        if named and not found[1]:
            return None, annotation if annotation == "Test" else subject
    theirs = [game for game in running if set(books.players_of(game)).issuperset(members)]
    number = theirs[0].number if len(theirs) == 1 and len(members) > 1 else None
    return number, annotation if game_id == "TripleA" or annotation == "Test" else subject


def _help_url() -> str:
    return settings.CLUB_URL + reverse("rolls:triplea")
