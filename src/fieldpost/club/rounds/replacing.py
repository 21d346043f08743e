"""Resigning, leaving the club, and taking over a seat in a running game."""

from fieldpost.club import transactions
from fieldpost.club.games import turns
from fieldpost.club.games.models import Game
from fieldpost.club.games.signals import awaited
from fieldpost.club.limits import rates
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import clock, gathering, letters, seats, standing_in, tending, votes
from fieldpost.club.rounds.models import Departure, Desk, Sitting
from fieldpost.refusal import Refusal


@transactions.alone()
def resign(number: int, member: Member) -> None:
    sitting = tending.locked(number)
    remove(sitting, tending.desk_of(sitting, member), Departure.Cause.RESIGNED)


def let_go(game: Game, member: Member) -> None:
    """For someone who is no longer an active member. Whoever calls holds the game's row."""
    player = game.players.get(member=member)
    if not game.has_started:
        gathering.drop(game.sitting, player)
    elif player.side in game.sitting.playing:
        remove(game.sitting, player.desk, Departure.Cause.LEFT)


def remove(sitting: Sitting, desk: Desk, cause: Departure.Cause) -> None:
    seats.vacate(sitting, desk, cause)
    votes.count(sitting)


def open_to(sitting: Sitting, member: Member | None) -> list[str]:
    """The seats of a running game that this member could take."""
    game = sitting.game
    if not (member and member.in_good_standing and game.has_started) or game.player(member):
        return []
    if not (gone := game.departures.filter(member=member).first()):
        return _wanting_a_member(sitting)
    # Anyone who held the seat meanwhile has taken over their place in the result.
    is_latest = gone == game.departures.filter(seat=gone.seat).last()
    may_return = gone.cause == Departure.Cause.ABSENT and is_latest
    return [seat for seat in _wanting_a_member(sitting) if may_return and seat == gone.seat]


def _wanting_a_member(sitting: Sitting) -> list[str]:
    return [*sitting.vacant_seats(), *standing_in.stand_ins(sitting)]


@transactions.alone()
def take_over(number: int, member: Member, seat: str) -> None:
    sitting = tending.locked(number)
    game = sitting.game
    require_standing(member)
    turns.require_running(game)
    if seat not in _wanting_a_member(sitting):
        vacant = ", ".join(_wanting_a_member(sitting)) or "none"
        raise Refusal("seat-taken", f"That seat is not open. Open seats: {vacant}.")
    if seat not in open_to(sitting, member):
        raise Refusal("seat-taken", f"You have had a seat in {game}, and so cannot take this one.")
    rates.NOTICES.take(member.pk)
    if stand_in := standing_in.stand_ins(sitting).get(seat):
        stand_in.player.delete()
    desk = seats.give(sitting, member, seat, ready=True)
    returns, _ = game.departures.filter(member=member, was_substitute=False).delete()
    game.departures.filter(member=member).delete()
    desk.is_substitute = not returns
    desk.save()
    clock.leave_last_part(sitting)
    tending.announce(sitting, f"{seat} has a player again.", seat)
    tending.publish(sitting)
    awaited.send(Game, game=game, member=member)
    others = letters.others(sitting, member)
    letters.tell(sitting, others, f"{member} plays {seat}", f"{member} has taken {seat}'s seat.")
