"""A tournament's mail. Each of its games also sends its own, which names the round."""

from collections.abc import Iterable

from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.officers.letters import tell as tell_officers
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import ORGANISERS, Entry, Pairing, Tournament


def announced(tournament: Tournament) -> None:
    outbox.post_to_all(
        Member.objects.invitable(),
        Kind.TOURNAMENTS,
        "tournaments/mail/announced.txt",
        {"tournament": tournament},
        topic=_announcement(tournament),
    )


def called_off(tournament: Tournament) -> None:
    outbox.withdraw(_announcement(tournament))
    _tell(tournament.entries.select_related("member"), "called_off", tournament)


def started(draw: Draw) -> None:
    for entry in draw.entries:
        pairing = draw.path(entry)[0]
        opponent = next((other for other in pairing.players if other != entry), None)
        context = {"pairing": pairing, "opponent": opponent, "size": len(draw.entries)}
        _tell([entry], "started", draw.tournament, round=draw.round_name(pairing), **context)


def knocked_out(draw: Draw, entry: Entry, pairing: Pairing) -> None:
    _tell([entry], "out", draw.tournament, pairing=pairing, round=draw.round_name(pairing))


def back_in(draw: Draw, entry: Entry) -> None:
    _tell([entry], "back_in", draw.tournament)


def finished(draw: Draw, *, corrected: bool) -> None:
    _tell(draw.entries, "finished", draw.tournament, corrected=corrected)


def ruled(draw: Draw, pairing: Pairing, officer: Member, what: str, reason: str) -> None:
    context = {"tournament": draw.tournament, "by": officer, "what": what, "reason": reason}
    for entry in pairing.players:
        outbox.post(entry.member, Kind.ESSENTIAL, "tournaments/mail/ruled.txt", context)


def ask_for_a_ruling(draw: Draw, pairing: Pairing) -> None:
    context = {"tournament": draw.tournament, "pairing": pairing, "round": draw.round_name(pairing)}
    entrants = [entry.member for entry in draw.entries]
    tell_officers(ORGANISERS, "tournaments/mail/matter.txt", context, except_=entrants)


def _announcement(tournament: Tournament) -> str:
    return f"announcement of tournament {tournament.pk}"


def _tell(entries: Iterable[Entry], letter: str, tournament: Tournament, **context: object) -> None:
    for entry in entries:
        facts = {"tournament": tournament, "entry": entry, **context}
        outbox.post(entry.member, Kind.TOURNAMENTS, f"tournaments/mail/{letter}.txt", facts)
