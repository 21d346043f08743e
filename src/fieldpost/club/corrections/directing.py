"""What the Director of Rules does about a correction on which the players have not agreed."""

from django.db.models import QuerySet

from fieldpost.club import transactions
from fieldpost.club.corrections import letters, making
from fieldpost.club.corrections.agreeing import FINAL, locked, require_stage
from fieldpost.club.corrections.models import Case
from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.members.access import require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers import log
from fieldpost.refusal import Refusal
from fieldpost.tables import Amendment, Correction


def open_cases(officer: Member) -> QuerySet[Case]:
    cases = Case.objects.filter(stage=Case.Stage.REFERRED).exclude(game__players__member=officer)
    return cases.order_by("pk") if Role.DIRECTOR in officer.roles else cases.none()


def work_out(game: Game, correction: Correction) -> Amendment:
    if (amendment := making.work_out(game, correction)).final:
        raise Refusal("correction", FINAL)
    return amendment


@transactions.alone()
def grant(pk: int, officer: Member, reason: str, *, step: int) -> None:
    case = _ruled(locked(pk), officer, reason)
    amendment = work_out(case.game, case.correction)
    making.require_step(case.game, step)
    making.make(case, amendment, officer)
    _record(case, officer, "granted", case.ruling)


@transactions.alone()
def reject(pk: int, officer: Member, reason: str) -> None:
    _reject(_ruled(locked(pk), officer, reason), officer)


@transactions.alone()
def decree(number: int, officer: Member, correction: Correction, reason: str, *, step: int) -> Case:
    """Make a correction of the Director's own, in place of the oldest that was asked for."""
    game = results.locked(number)
    require_office(officer, Role.DIRECTOR, parties=game.members())
    if not (asked := game.corrections.filter(stage=Case.Stage.REFERRED).last()):
        raise Refusal("correction", f"No player has put a correction of game {number} to you.")
    _ruled(asked, officer, reason)
    amendment = work_out(game, correction)
    making.require_step(game, step)
    _reject(asked, officer)
    case = making.new_case(game, officer, correction, asked.ruling, amendment)
    case.director = officer
    making.make(case, amendment, officer)
    _record(case, officer, "made", case.reason)
    return case


def _ruled(case: Case, officer: Member, reason: str) -> Case:
    require_office(officer, Role.DIRECTOR, parties=case.game.members())
    require_stage(case, Case.Stage.REFERRED)
    case.director, case.ruling = officer, making.checked_words(reason)
    return case


def _reject(case: Case, officer: Member) -> None:
    case.stage = Case.Stage.REJECTED
    case.save()
    letters.dropped(case, officer)
    _record(case, officer, "rejected", case.ruling)


def _record(case: Case, officer: Member, deed: str, reason: str) -> None:
    what = f"{deed} a correction of game {case.game_id}"
    log.record(officer, what, reason=reason, link=case.get_absolute_url())
