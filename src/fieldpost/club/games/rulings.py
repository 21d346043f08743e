"""What officers may do to a result: correct it, void the game, or let it stand."""

from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games import letters, reported, results
from fieldpost.club.games.models import Dispute, Game
from fieldpost.club.games.signals import dispute_changed
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers import log
from fieldpost.refusal import Refusal


def require_judge(game: Game, officer: Member) -> None:
    roles = reported.JUDGES if _is_disputed(game) else (Role.COMMANDER,)
    require_office(officer, *roles, parties=game.parties())


def may_rule(game: Game, member: Member) -> bool:
    try:
        require_judge(game, member)
    except Forbidden:
        return False
    return not game.nulled and game.stage != Game.Stage.CALLED_OFF


@transactions.alone()
def award(number: int, officer: Member, team: int, reason: str) -> None:
    game = open_case(number, officer, reason)
    side = game.side(team)
    if not side.parts or (game.stage == Game.Stage.WAITING and game.opened_by):
        raise Refusal("ruling", f"{game} was never agreed by all its players. It can be voided.")
    if game.counts and game.winner == side.name:
        raise Refusal("ruling", f"The {side.name} have won already. Uphold the result instead.")
    deed = "corrected the result of" if game.is_over else "decided"
    results.award(game, team, Game.Ending.RULING, reason)
    record(game, officer, f"{deed} game {number}: won by {side.nicknames}", reason)


@transactions.alone()
def void(number: int, officer: Member, reason: str) -> None:
    game = open_case(number, officer, reason)
    if game.stage == Game.Stage.VOID:
        raise Refusal("ruling", f"{game} is void already.")
    results.void(game, Game.Ending.RULING, reason)
    record(game, officer, f"voided game {number}", reason)


@transactions.alone()
def uphold(number: int, officer: Member, reason: str) -> None:
    game = open_case(number, officer, reason)
    if not game.counts:
        raise Refusal("ruling", f"{game} has no result to uphold.")
    Dispute.objects.filter(game=game, settled_at=None).update(settled_at=timezone.now())
    game.ending_note = f"Upheld by an officer: {reason}"
    game.save()
    dispute_changed.send(Game, games=[game])
    letters.tell(game.members(), "upheld", game, Kind.ESSENTIAL, by=officer, reason=reason)
    record(game, officer, f"upheld the result of game {number}", reason)


def open_case(number: int, officer: Member, reason: str) -> Game:
    game = results.locked(number)
    require_judge(game, officer)
    if game.nulled or game.stage == Game.Stage.CALLED_OFF:
        raise Refusal("ruling", f"{game} was {game.result.lower()}: there is nothing to decide.")
    if not 0 < len(reason.strip()) <= reported.MAX_WORDS:
        raise Refusal("reason", f"Give your reason, in at most {reported.MAX_WORDS:,} characters.")
    return game


def _is_disputed(game: Game) -> bool:
    return hasattr(game, "dispute") and game.dispute.settled_at is None


def record(game: Game, officer: Member, what: str, reason: str) -> None:
    log.record(officer, what, reason=reason, link=game.get_absolute_url())
