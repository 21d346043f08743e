"""The mail about a correction. Nobody is told of what they did themselves."""

from collections.abc import Iterable

from fieldpost.club.corrections.models import Case
from fieldpost.club.games.letters import post
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers import letters as officers


def proposed(case: Case) -> None:
    _tell(case.awaited(), Kind.GAMES, "proposed", case, _question(case))


def referred(case: Case) -> None:
    withdraw_question(case)
    _tell(_others(case, case.proposer), Kind.GAMES, "referred", case)
    officers.tell(
        Role.DIRECTOR,
        "corrections/mail/for_the_director.txt",
        {"case": case, "game": case.game},
        except_=case.game.members(),
        topic=_question(case),
    )


def dropped(case: Case, by: Member) -> None:
    withdraw_question(case)
    _tell(_others(case, by), Kind.ESSENTIAL if case.director else Kind.GAMES, "dropped", case)


def made(case: Case, by: Member) -> None:
    withdraw_question(case)
    _tell(_others(case, by), Kind.ESSENTIAL, "made", case)


def withdraw_question(case: Case) -> None:
    outbox.withdraw(_question(case))


def _question(case: Case) -> str:
    return f"correction {case.pk}"


def _others(case: Case, member: Member) -> list[Member]:
    return [player for player in case.game.members() if player != member]


def _tell(members: Iterable[Member], kind: Kind, letter: str, case: Case, topic: str = "") -> None:
    for member in members:
        post(case.game, member, kind, f"corrections/mail/{letter}.txt", {"case": case}, topic)
