"""Games that would go on for ever, or that their watcher has seen enough of."""

from django.db.models import Exists, OuterRef, QuerySet

from fieldpost.club import transactions
from fieldpost.club.games import results, turns
from fieldpost.club.games.models import Game, Player
from fieldpost.club.members.access import Forbidden
from fieldpost.club.members.models import Member
from fieldpost.referee.editions import rules_for

MOST_ROUNDS = 40
"""That the computer plays with no person taking a turn."""
MOST_IN_A_TURN = 1000
"""Submissions. No real turn comes near it."""


def has_a_person(game: str = "pk") -> Exists:
    return Exists(Player.objects.filter(game=OuterRef(game), member__level=""))


def watched_by(member: Member) -> QuerySet[Game]:
    """The running games of computers alone that this member has opened."""
    own = Game.objects.filter(opened_by=member, stage=Game.Stage.RUNNING)
    return own.filter(~has_a_person()).order_by("number")


def why_to_stop(game: Game) -> str:
    """Empty while the game is getting somewhere."""
    too_long = f"The computer has played {MOST_ROUNDS} rounds by itself."
    if game.is_simultaneous:
        return too_long if game.sitting.round > MOST_ROUNDS and not game.sitting.voters() else ""
    moves = game.moves.order_by("pk")
    own = moves.filter(member__level="").values_list("pk", flat=True).last() or 0
    in_a_round = len(rules_for(game.edition, tuple(game.options)).powers)
    if moves.filter(pk__gt=own).count() >= MOST_ROUNDS * in_a_round:
        return too_long
    since = moves.values_list("made_at", flat=True).last() or game.opened_at
    sent = game.submissions.filter(received_at__gt=since).exclude(member__level="")
    return "The computer cannot finish its turn." if sent.count() >= MOST_IN_A_TURN else ""


@transactions.alone()
def stop(number: int, why: str) -> None:
    if not (game := results.locked(number)).is_over:
        results.void(game, Game.Ending.STOPPED, why)


@transactions.alone()
def stop_watching(number: int, member: Member) -> None:
    game = results.locked(number)
    if game.opened_by != member or game.members():
        raise Forbidden("not-yours", "You can stop only a game of computers that you have opened.")
    turns.require_running(game)
    stop(number, f"{member} has seen enough.")
