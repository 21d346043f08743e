"""The computer in the seat of a player who has gone. Whoever calls holds the game's row."""

from fieldpost.club.members.models import Level
from fieldpost.club.rounds import letters, seats, tending
from fieldpost.club.rounds.models import Desk, Sitting


def stand_in(sitting: Sitting, empty: list[str], why: str) -> None:
    """Whoever calls publishes the change."""
    for seat in empty:
        desk = seats.give_to_computer(sitting, seat, Level.STRONG)
        desk.is_substitute = True
        desk.save()
    words = f"The computer stands in for {' and '.join(empty)}, {why}."
    if sitting.rated:
        sitting.rated = False
        words += " The game is no longer rated."
    tending.announce(sitting, words)
    words += " A member can still take the seat over."
    letters.tell(sitting, letters.others(sitting, None), "the computer stands in", words)


def stand_ins(sitting: Sitting) -> dict[str, Desk]:
    """By seat. Each makes way for any member who comes."""
    desks = () if sitting.game.is_over else sitting.survivors()
    return {desk.seat: desk for desk in desks if desk.member.is_computer and desk.is_substitute}


def long_empty(sitting: Sitting) -> list[str]:
    """The seats that were empty when the last round was evaluated, and still are."""
    lately = sitting.game.departures.filter(round=sitting.round).values_list("seat", flat=True)
    return [seat for seat in sitting.vacant_seats() if seat not in lately]
