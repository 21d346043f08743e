"""What officers do to a tournament. Every entrant has a stake in all of it, so none of them may."""

from datetime import datetime, timedelta

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import matches
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.access import require_office, require_voice
from fieldpost.club.members.models import Member
from fieldpost.club.officers.log import record
from fieldpost.club.tournaments import advancing, errands, legs, letters
from fieldpost.club.tournaments.draw import Draw, seeded
from fieldpost.club.tournaments.models import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    ORGANISERS,
    Pairing,
    Tournament,
)
from fieldpost.refusal import Refusal

Stage = Tournament.Stage
LONGEST_ENTRY = timedelta(days=366)
MAX_WORDS = 2000


def require_organiser(tournament: Tournament, officer: Member) -> None:
    require_office(officer, *ORGANISERS, parties=tournament.members())


@transactions.alone()
def announce(
    officer: Member,
    *,
    name: str,
    words: str = "",
    ladder: Ladder,
    format: Tournament.Format,  # noqa: A002
    kind: Game.Kind,
    rated: bool,
    most_entrants: int,
    closes_at: datetime,
) -> Tournament:
    require_office(officer, *ORGANISERS)
    require_voice(officer)
    # Locked so that a form sent twice announces once.
    matches.require_open(ladder := Ladder.locked(ladder.pk))
    if not FEWEST_ENTRANTS <= most_entrants <= MOST_ENTRANTS:
        limits = f"from {FEWEST_ENTRANTS} to {MOST_ENTRANTS}"
        raise Refusal("most_entrants", f"A tournament has room for {limits} entrants.")
    if not timedelta() < closes_at - timezone.now() <= LONGEST_ENTRY:
        raise Refusal("closes_at", "Entry must close in the future, and within a year.")
    name = " ".join(name.split())
    if Tournament.objects.filter(name__iexact=name, stage__in=(Stage.OPEN, Stage.RUNNING)).exists():
        raise Refusal("name", f"A tournament called “{name}” is not over yet. Choose another name.")
    tournament = Tournament.objects.create(
        name=name,
        words=words,
        ladder=ladder,
        format=format,
        kind=kind,
        rated=rated,
        most_entrants=most_entrants,
        closes_at=closes_at,
    )
    tournament.errands.create(due_at=closes_at)
    _record(tournament, officer, f"announced the tournament “{tournament}”")
    letters.announced(tournament)
    return tournament


@transactions.alone()
def start_early(number: int, officer: Member) -> None:
    tournament = Tournament.locked(number)
    require_organiser(tournament, officer)
    if tournament.stage != Stage.OPEN:
        raise Refusal("not-open", f"{tournament} cannot be started: it is {tournament.stage}.")
    if len(seeded(tournament)) < FEWEST_ENTRANTS:
        raise Refusal("too-few", f"It takes at least {FEWEST_ENTRANTS} entrants to start.")
    advancing.start(tournament)
    _record(tournament, officer, f"started the tournament “{tournament}” early")


@transactions.alone()
def call_off(number: int, officer: Member, reason: str) -> None:
    tournament = Tournament.locked(number)
    require_organiser(tournament, officer)
    _require_reason(reason)
    if tournament.stage not in (Stage.OPEN, Stage.RUNNING):
        raise Refusal("over", f"{tournament} is {tournament.stage} already.")
    advancing.call_off(tournament, reason)
    _record(tournament, officer, f"called off the tournament “{tournament}”", reason)


@transactions.alone()
def name_winner(number: int, pairing_id: int, officer: Member, winner: Member, reason: str) -> None:
    """If that is a change, the later rounds on the winner's way are drawn again."""
    draw, pairing = _case(number, pairing_id, officer, reason)
    entry = next((entry for entry in pairing.players if entry.member == winner), None)
    if not entry or (entry.gone and entry != pairing.winner):
        raise Refusal("ruling", f"{winner} is not playing in this pairing.")
    pairing.outcome, pairing.winner = Pairing.Outcome.RULED, entry
    pairing.matter, pairing.ruling = "", reason
    pairing.save()
    _tell(draw, pairing, officer, f"named {winner} the winner of", reason)
    advancing.advance(draw.tournament)


@transactions.alone()
def order_replay(number: int, pairing_id: int, officer: Member, reason: str) -> None:
    draw, pairing = _case(number, pairing_id, officer, reason)
    if pairing.matter != Pairing.Matter.VOID:
        raise Refusal("ruling", "This pairing has a winner. It can be given to either player.")
    _tell(draw, pairing, officer, "ordered a replay of", reason)
    legs.begin(draw, pairing, legs.lacking(draw.tournament, pairing))
    advancing.advance(draw.tournament)


def _case(number: int, pairing_id: int, officer: Member, reason: str) -> tuple[Draw, Pairing]:
    tournament = errands.up_to_date(number)
    require_organiser(tournament, officer)
    _require_reason(reason)
    draw = advancing.held(tournament)
    pairing = next((pairing for pairing in draw.pairings if pairing.pk == pairing_id), None)
    if not (pairing and pairing.is_open_to_ruling) or tournament.stage == Stage.CALLED_OFF:
        raise Refusal("ruling", "This pairing does not wait for a ruling.")
    return draw, pairing


def _require_reason(reason: str) -> None:
    if not 0 < len(reason.strip()) <= MAX_WORDS:
        raise Refusal("reason", f"Give your reason, in at most {MAX_WORDS:,} characters.")


def _tell(draw: Draw, pairing: Pairing, officer: Member, deed: str, reason: str) -> None:
    what = f"{deed} {pairing} in “{draw.tournament}”, {draw.round_name(pairing)}"
    _record(draw.tournament, officer, what, reason)
    letters.ruled(draw, pairing, officer, what, reason)


def _record(tournament: Tournament, officer: Member, what: str, reason: str = "") -> None:
    record(officer, what, reason=reason, link=tournament.get_absolute_url())
