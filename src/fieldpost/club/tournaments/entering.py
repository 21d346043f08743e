"""Entering a tournament, and withdrawing from it."""

from fieldpost.club import transactions
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.tournaments import advancing, errands
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import Entry, Tournament
from fieldpost.refusal import Refusal


@transactions.alone()
def enter(number: int, member: Member) -> None:
    """Entering again changes nothing."""
    require_standing(member)
    tournament = Tournament.locked(number)
    if not tournament.takes_entries:
        raise Refusal("entry-closed", f"Entry to {tournament} has closed.")
    if tournament.entries.filter(member=member).exists():
        return
    if tournament.entries.count() >= tournament.most_entrants:
        raise Refusal(
            "tournament-full",
            f"All {tournament.most_entrants} places in {tournament} are taken. "
            "One comes free if somebody withdraws.",
        )
    tournament.entries.create(member=member)


@transactions.alone()
def take_back(number: int, member: Member) -> None:
    """Undo an entry. After the deadline that costs something, so it has to be meant: `withdraw`."""
    tournament = Tournament.locked(number)
    if not tournament.takes_entries:
        raise Refusal(
            "entry-closed",
            f"Entry to {tournament} has closed. To withdraw now is to give up your games.",
        )
    tournament.entries.filter(member=member).delete()


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    """Give up all that is left to play."""
    tournament = errands.up_to_date(number)
    entry = tournament.entries.filter(member=member).first()
    running = tournament.stage == Tournament.Stage.RUNNING
    if not (entry and running and Draw(tournament).is_still_in(entry)):
        raise Refusal("not-playing", f"You have no game to give up in {tournament}.")
    entry.gone = Entry.Gone.WITHDREW
    entry.save(update_fields=["gone"])
    advancing.advance(tournament)
