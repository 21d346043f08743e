"""From a simultaneous game's number to its start: invitations, open seats and reporting in."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.games import results, teams
from fieldpost.club.games.letters import withdraw_call
from fieldpost.club.games.models import Game, Player
from fieldpost.club.games.models.players import WORDS_LENGTH
from fieldpost.club.limits import rates
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Level, Member
from fieldpost.club.plain_text import UNSEEN
from fieldpost.club.rounds import letters, play, seats, tending
from fieldpost.club.rounds.models import Sitting
from fieldpost.refusal import Refusal

MOST_HOURS = 14 * 24


@transactions.alone()
def open_game(
    member: Member,
    *,
    edition: str,
    size: int,
    hours: int,
    chain_end: str,
    words: str = "",
    invited: Sequence[Member] = (),
    rated: bool = False,
    settings: Mapping[str, int] | None = None,
) -> Game:
    """The seats that nobody is invited to are open to anyone."""
    require_standing(member)
    info = catalogue.SIMULTANEOUS[edition]
    if not info.fewest <= size <= len(info.sides):
        raise Refusal("players", f"{info.title} is for {info.fewest} to {len(info.sides)} players.")
    if not 1 <= hours <= MOST_HOURS:
        raise Refusal("hours", f"A round lasts from 1 to {MOST_HOURS} hours.")
    changed = catalogue.changed_settings(edition, settings or {})
    if rated and changed:
        raise Refusal("rated", "A rated game has the standard settings. Make this a friendly one.")
    seating.check_room(member)
    dice = seating.claim_chain(member, chain_end)
    game = Game.objects.create(edition=edition, opened_by=member, dice=dice)
    sitting = Sitting.objects.create(
        game=game, size=size, hours=hours, rated=rated, settings=changed
    )
    join(game.number, member, words)
    invite(game.number, member, invited)
    return Game.objects.get(pk=sitting.pk)


@transactions.alone()
def invite(number: int, host: Member, guests: Sequence[Member]) -> None:
    sitting = _hosted(number, host)
    if len(guests) > (room := len(sitting.vacant_seats())):
        raise Refusal("seat-taken", f"You have named {len(guests)}, and there is room for {room}.")
    arranging.check_teams([[one] for one in (*letters.others(sitting, None), *guests)])
    for guest in guests:
        seats.give(sitting, guest, sitting.vacant_seats()[0], waiting_since=timezone.now())
    tending.publish(sitting)
    for guest in guests:
        rates.NOTICES.take(host.pk)
        letters.call(sitting, guest, "invitation", Kind.GAMES)


@transactions.alone()
def join(number: int, member: Member, words: str = "") -> None:
    """Report in, taking an open seat if the member has none. The last one starts the game."""
    require_standing(member)
    sitting = arranging.waiting_game(number).sitting
    if len(words) > WORDS_LENGTH:
        raise Refusal("entropy", f"Your share in the deal is at most {WORDS_LENGTH} characters.")
    if not (player := sitting.game.player(member)):
        if not (vacant := sitting.vacant_seats()):
            raise Refusal("seat-taken", f"Every seat of {sitting} is taken, or kept for a guest.")
        if member != sitting.game.opened_by:
            rates.NOTICES.take(member.pk)  # Leaving again would write to the host.
        player = seats.give(sitting, member, vacant[0]).player
    if player.ready:
        return
    player.ready, player.waiting_since = True, None
    player.words = UNSEEN.sub("", words) or arranging.words_of_the_club()
    player.save()
    withdraw_call(sitting.game, member)
    member.note_activity()
    _start_if_full(sitting)


@transactions.alone()
def step_back(number: int, member: Member) -> None:
    """Decline an invitation, or give up a seat before the start. The host's going calls it off."""
    sitting = arranging.waiting_game(number).sitting
    drop(sitting, teams.require_player(sitting.game, member))


def drop(sitting: Sitting, player: Player) -> None:
    """Whoever calls holds the row of a game that has not started."""
    game, member = sitting.game, player.member
    if member == game.opened_by:
        guests = letters.others(sitting, member)
        results.call_off(game, f"{member} withdrew it.")
        letters.tell(sitting, guests, "it is called off", f"{member} has withdrawn the game.")
        return
    withdraw_call(game, member)
    player.delete()
    tending.publish(sitting)
    words = f"{member} will not play. The seat is open to anyone, or you can invite somebody."
    letters.tell(sitting, filter(None, [game.opened_by]), "a seat is open again", words)


@transactions.alone()
def start_now(number: int, host: Member) -> None:
    """Start with those who have reported in."""
    sitting = _hosted(number, host)
    desks = sitting.desks()
    present = [desk.player for desk in desks if desk.player.ready]
    if len(present) < (fewest := sitting.info.fewest):
        raise Refusal("players", f"It takes {fewest} players who have reported in.")
    for late in (desk.player for desk in desks if not desk.player.ready):
        withdraw_call(sitting.game, late.member)
        late.delete()
        letters.tell(sitting, [late.member], "it has started", "The game has started without you.")
    sitting.size = len(present)
    for team, (player, seat) in enumerate(zip(present, sitting.seats, strict=True)):
        player.team, player.side, player.powers = team, seat, [seat]
        player.save()
    play.start(sitting)


@transactions.alone()
def fill(number: int, host: Member, level: Level) -> None:
    """Give the open seats to the computer."""
    sitting = _hosted(number, host)
    if sitting.rated:
        raise Refusal("rated", "The computer plays only in friendly games.")
    for seat in sitting.vacant_seats():
        seats.give_to_computer(sitting, seat, level)
    _start_if_full(sitting)


def _start_if_full(sitting: Sitting) -> None:
    if sitting.game.players.filter(ready=True).count() == sitting.size:
        play.start(sitting)
    else:
        tending.publish(sitting)


def _hosted(number: int, member: Member) -> Sitting:
    game = arranging.waiting_game(number)
    require_standing(member)
    if game.opened_by != member:
        raise Forbidden("not-yours", "This is for the member who opened the game.")
    return game.sitting
