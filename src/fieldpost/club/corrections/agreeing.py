"""What players do about a correction."""

from fieldpost.club import transactions
from fieldpost.club.corrections import letters, making
from fieldpost.club.corrections.models import PENDING, Case
from fieldpost.club.games import results, teams
from fieldpost.club.games.models import Game
from fieldpost.club.limits import rates
from fieldpost.club.members.access import Forbidden, require_office, require_voice
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers import log
from fieldpost.refusal import Refusal
from fieldpost.tables import Correction

"""Of one player in one game, that came to nothing. Each is a letter to the others."""
FINAL = (
    "The opponent has finished a whole turn on that position, so it is final: "
    "only the agreement of all players can change it."
)


def locked(pk: int) -> Case:
    """The case as it is once its game's row is held, so that two answers come one by one."""
    game = results.locked(Case.objects.values_list("game", flat=True).get(pk=pk))
    return game.corrections.get(pk=pk)


def require_stage(case: Case, *stages: Case.Stage) -> None:
    if case.stage not in stages:
        raise Refusal("correction", f"Nothing was done: this correction is {case.stage}.")


@transactions.alone()
def propose(number: int, member: Member, correction: Correction, reason: str, *, step: int) -> Case:
    """Where nobody else has a say, it is made at once."""
    game = results.locked(number)
    _require_player(game, member)
    require_voice(member)
    reason, amendment = making.checked_words(reason), making.work_out(game, correction)
    making.require_step(game, step)
    own = game.corrections.filter(proposer=member)
    if own.filter(stage=Case.Stage.OPEN).exists():
        raise Refusal("correction", "You have a proposal waiting. Withdraw it to make another.")
    rates.CORRECTIONS.check_rows(own.exclude(stage=Case.Stage.MADE), "proposed_at")
    case = making.new_case(game, member, correction, reason, amendment)
    case.agreed.add(member)
    if case.awaited():
        letters.proposed(case)
    else:
        making.make(case, amendment, member)
    return case


@transactions.alone()
def agree(pk: int, member: Member) -> Case:
    case = locked(pk)
    _require_player(case.game, member)
    require_stage(case, Case.Stage.OPEN)
    making.require_step(case.game, case.step)
    case.agreed.add(member)
    if not case.awaited():
        making.make(case, making.work_out(case.game, case.correction), member)
    return case


@transactions.alone()
def refuse(pk: int, member: Member, words: str = "") -> None:
    case = locked(pk)
    _require_player(case.game, member)
    require_stage(case, Case.Stage.OPEN)
    if words := making.checked_words(words, needed=False):
        require_voice(member)
    case.stage, case.objector, case.objection = Case.Stage.REFUSED, member, words
    case.save()
    letters.dropped(case, member)


@transactions.alone()
def withdraw(pk: int, member: Member) -> None:
    case = _own(pk, member)
    require_stage(case, *PENDING)
    case.stage = Case.Stage.WITHDRAWN
    case.save()
    letters.dropped(case, member)


@transactions.alone()
def refer(pk: int, member: Member) -> None:
    """Put it to the Director of Rules. Silence is no agreement, so it need not wait for a no."""
    case = _own(pk, member)
    require_stage(case, Case.Stage.OPEN, Case.Stage.REFUSED, Case.Stage.LAPSED)
    cases = case.game.corrections
    if cases.filter(proposer=member, stage=Case.Stage.REFERRED).exists():
        raise Refusal("correction", "The Director of Rules has a case of yours already.")
    same = cases.filter(entry=case.entry, round=case.round, edit=case.edit)
    if same.filter(stage=Case.Stage.REJECTED).exists():
        raise Refusal("correction", "The Director of Rules has rejected this, and that is final.")
    if (amendment := making.work_out(case.game, case.correction)).final:
        raise Refusal("correction", FINAL)
    making.describe(case, amendment)
    case.stage = Case.Stage.REFERRED
    case.save()
    letters.referred(case)


@transactions.alone()
def erase_words(pk: int, member: Member) -> None:
    """A member's own reason or objection. A moderator who is not in the game erases both."""
    case = locked(pk)
    if member == case.proposer:
        case.reason = ""
    elif member == case.objector:
        case.objection = ""
    else:
        require_office(member, Role.MODERATOR, parties=case.game.members())
        case.reason = case.objection = ""
        what = f"erased the players' words on a correction of game {case.game_id}"
        log.record(member, what, link=case.get_absolute_url())
    case.save()
    making.retell(case)


def _own(pk: int, member: Member) -> Case:
    case = locked(pk)
    _require_player(case.game, member)
    if member != case.proposer:
        raise Forbidden("not-yours", f"This is for {case.proposer}, who proposed it.")
    return case


def _require_player(game: Game, member: Member) -> None:
    try:
        teams.require_player(game, member)
    except teams.NotAPlayer as refusal:
        raise Forbidden(refusal.rule, refusal.message) from None
