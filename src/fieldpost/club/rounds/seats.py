"""Sitting down and getting up. Whoever calls holds the game's row, and publishes the change."""

from fieldpost.club.games.letters import withdraw_call
from fieldpost.club.lobby.arranging import words_of_the_computer
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.computers import computer
from fieldpost.club.members.models import Level, Member
from fieldpost.club.rounds import letters, tending
from fieldpost.club.rounds.models import Departure, Desk, Sitting


def give(sitting: Sitting, member: Member, seat: str, **part: object) -> Desk:
    player = sitting.game.players.create(
        member=member, team=sitting.seats.index(seat), side=seat, powers=[seat], **part
    )
    return Desk.objects.create(player=player)


def give_to_computer(sitting: Sitting, seat: str, level: Level) -> Desk:
    game = sitting.game
    known = [one.member for one in game.players.all()] + [g.member for g in game.departures.all()]
    words = words_of_the_computer()
    return give(sitting, computer(level, besides=known), seat, ready=True, words=words)


def vacate(sitting: Sitting, desk: Desk, cause: Departure.Cause) -> None:
    """The seat's orders and votes go with its player. Its pieces stay, and get the default."""
    game, member, seat = sitting.game, desk.member, desk.seat
    gone = game.departures.create(
        member=member,
        seat=seat,
        round=sitting.round,
        cause=cause,
        was_substitute=desk.is_substitute,
    )
    withdraw_call(game, member)
    desk.player.delete()
    tending.announce(sitting, f"{seat}'s player {cause.label}.", seat)
    words = f"{gone}. Until the seat is taken, {seat} gives no orders and only defends."
    letters.tell(sitting, letters.others(sitting, None), f"{seat}'s seat is open", words)
    if cause == Departure.Cause.ABSENT:
        words = (
            f"You sent nothing for {desk.missed} rounds in a row, so {seat} is offered to others. "
            "You can take it back on the game's page for as long as nobody else has."
        )
        letters.tell(sitting, [member], "you have lost your seat", words, Kind.ESSENTIAL)
