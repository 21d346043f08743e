"""What every change to a simultaneous game begins and ends with."""

import msgspec
from django.utils import timezone

from fieldpost.club.games import letters, results, teams, turns
from fieldpost.club.members.models import Member
from fieldpost.club.rounds.models import Desk, Sitting, chapter
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry


def locked(number: int) -> Sitting:
    return results.locked(number).sitting


def desk_of(sitting: Sitting, member: Member) -> Desk:
    """For something that only a player who is still in a running game may do."""
    player = teams.require_player(sitting.game, member)
    turns.require_running(sitting.game)
    if player.side not in sitting.playing:
        raise Refusal("eliminated", f"{player.side} has been eliminated. You can watch and talk.")
    return player.desk


def log(sitting: Sitting, entry: Entry) -> int:
    number = sitting.game.log.count() + 1
    sitting.game.log.create(number=number, body=msgspec.json.encode(entry).decode())
    return number


def announce(sitting: Sitting, words: str, seat: str = "") -> None:
    """Put a matter of the club's in the log. It names seats, since nicknames can change."""
    log(sitting, Entry(seat, chapter(sitting.round), "Club", (), (words,), ()))


def publish(sitting: Sitting) -> None:
    """Save, and let lists, live pages and webhooks know of a change that anyone may see."""
    game = sitting.game
    sitting.vacancies = len(sitting.vacant_seats())
    sitting.save()
    if game.has_started:
        _wait(sitting)
        matters = {"paused": sitting.paused_at, "a player is wanted": sitting.vacancies}
        game.status = ", ".join([sitting.table().status, *filter(matters.get, matters)])
    else:
        ready = game.players.filter(ready=True).count()
        game.status = f"{ready} of {sitting.size} players have reported in"
    game.step, game.moved_at = game.step + 1, timezone.now()
    game.save()


def _wait(sitting: Sitting) -> None:
    for desk in sitting.desks():
        is_awaited = desk.seat in sitting.playing and not desk.ready and not sitting.paused_at
        since = sitting.running_since if is_awaited else None
        if since != desk.player.waiting_since:
            sitting.game.players.filter(pk=desk.pk).update(waiting_since=since)
            letters.withdraw_call(sitting.game, desk.member)
