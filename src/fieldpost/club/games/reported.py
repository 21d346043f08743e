"""Games played elsewhere: the club knows only what their players tell it."""

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games import letters, results, teams, turns
from fieldpost.club.games.models import Dispute, Game, Player
from fieldpost.club.games.signals import dispute_changed
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.letters import tell as tell_officers
from fieldpost.refusal import Refusal

MAX_WORDS = 2000
JUDGES = (Role.COMMANDER, Role.DIRECTOR)


@transactions.alone()
def announce_move(number: int, member: Member) -> None:
    """Pass the move to the other side. Either side may be the first to."""
    game, player = _own_game(number, member)
    turns.require_running(game)
    others = game.side(1 - player.team)
    if others.is_awaited:
        raise Refusal("not-your-move", f"Your move is noted already. {others.nicknames} is next.")
    game.has_begun, game.moved_at = True, timezone.now()
    game.status = f"The {others.name} to move"
    game.save()
    game.moves.create(member=member)
    game.seats.filter(side=player.side).update(to_move=False)
    game.seats.filter(side=others.name).update(to_move=True)
    turns.wait_for(game, [part.member_id for part in others.parts], member)
    turns.note_move(game, member)


@transactions.alone()
def report_win(number: int, member: Member) -> None:
    """The first report counts, at once. Whoever disagrees can dispute it."""
    game, player = _own_game(number, member)
    if may_dispute(game, player):
        raise Refusal(
            "reported",
            f"The {game.winner} have already reported this game as their win. "
            "If that is wrong, dispute it.",
        )
    turns.require_running(game)
    game.has_begun = True
    results.finish(game, player.side, Game.Ending.REPORTED)
    member.note_activity()


def may_dispute(game: Game, player: Player) -> bool:
    lost = game.counts and game.winner != player.side
    return lost and game.ending == Game.Ending.REPORTED and not hasattr(game, "dispute")


@transactions.alone()
def dispute(number: int, member: Member, words: str) -> Dispute:
    """Put a reported result before the officers. It stands until they rule."""
    game, player = _own_game(number, member)
    if hasattr(game, "dispute"):
        raise Refusal("disputed", f"{game} has been disputed already. A ruling on it is final.")
    if not may_dispute(game, player):
        raise Refusal("dispute", "Only the loser can dispute, and only what the winner reported.")
    if not 0 < len(words := words.strip()) <= MAX_WORDS:
        raise Refusal("dispute", f"Say what is wrong, in at most {MAX_WORDS:,} characters.")
    raised = Dispute.objects.create(game=game, member=member, words=words)
    dispute_changed.send(Game, games=[game])
    players = game.members()
    context = {"game": game, "dispute": raised}
    tell_officers(JUDGES, "games/mail/dispute.txt", context, except_=game.parties())
    letters.tell((other for other in players if other != member), "disputed", game, by=member)
    return raised


def open_disputes(officer: Member | None = None) -> QuerySet[Dispute]:
    """Oldest first. Given an officer, only those which that officer may decide."""
    disputes = Dispute.objects.filter(settled_at=None).select_related("game", "member")
    if officer and officer.roles.isdisjoint(JUDGES):
        return disputes.none()
    if officer:
        disputes = disputes.exclude(Game.concerning(officer))
    return disputes.order_by("raised_at")


def _own_game(number: int, member: Member) -> tuple[Game, Player]:
    game = results.locked(number)
    player = teams.require_player(game, member)
    if game.kind != Game.Kind.REPORTED:
        raise Refusal("refereed", f"{game} is played on the club's board, which keeps its score.")
    return game, player
