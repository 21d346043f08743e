"""Opening a game with the computer. It is a friendly one, and waits for nobody but a guest."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.computer import stopping
from fieldpost.club.games.models import Game, Player
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.computers import computer
from fieldpost.club.members.models import Level, Member
from fieldpost.club.plain_text import UNSEEN
from fieldpost.club.rounds import gathering, seats
from fieldpost.club.rounds.forms import USUAL_HOURS
from fieldpost.club.rounds.models import Sitting
from fieldpost.refusal import Refusal

MOST_PLAYED = 20
MOST_WATCHED = 2


@transactions.alone()
def open_game(
    member: Member,
    *,
    edition: str,
    options: Sequence[str],
    holders: Mapping[str, Member],
    levels: Mapping[str, Level],
    chain_end: str,
    words: str = "",
) -> Game:
    """The computer plays every power that has no holder, at its side's level."""
    catalogue.check_options(edition, options)
    sides = catalogue.EDITIONS[edition].sides
    if all(power in holders for powers in sides.values() for power in powers):
        raise Refusal("computer", "Leave at least one power to the computer.")
    if holders and member not in holders.values():
        raise Refusal("computer", "Take a power yourself, or leave them all to the computer.")
    division = dict(holders)
    for side, powers in sides.items():
        if rest := [power for power in powers if power not in holders]:
            division |= dict.fromkeys(rest, computer(levels[side], besides=division.values()))
    teams = [list(dict.fromkeys(division[power] for power in own)) for own in sides.values()]
    if set(teams[0]) & set(teams[1]):
        raise Refusal("computer", "A player's powers must all be on one side.")
    arranging.check_teams(teams)
    game = _numbered(member, edition, chain_end, watches=not holders, options=list(options))
    arranging.muster(game, teams)
    for player in game.players.select_related("member"):
        player.powers = [power for power in sides[player.side] if division[power] == player.member]
        player.save(update_fields=["powers"])
    for one in (*teams[0], *teams[1]):
        if one.is_computer:
            arranging.report_in(game.number, one, words=arranging.words_of_the_computer())
        elif one != member:
            arranging.call(game, one, "lobby/mail/invitation.txt")
    return arranging.report_in(game.number, member, words=words) if holders else game


@transactions.alone()
def open_simultaneous(
    member: Member,
    *,
    edition: str,
    size: int,
    level: Level,
    watches: bool,
    settings: Mapping[str, int],
    chain_end: str,
    words: str = "",
) -> Game:
    changed = catalogue.changed_settings(edition, settings)
    game = _numbered(member, edition, chain_end, watches=watches, options=[])
    sitting = Sitting.objects.create(game=game, size=size, hours=USUAL_HOURS, settings=changed)
    if not watches:
        words = UNSEEN.sub("", words) or arranging.words_of_the_club()
        seats.give(sitting, member, sitting.seats[0], ready=True, words=words)
    gathering.fill(game.number, member, level)
    return game


def _numbered(
    member: Member, edition: str, chain_end: str, *, watches: bool, options: list[str]
) -> Game:
    require_standing(member)
    if watches and stopping.watched_by(member).count() >= MOST_WATCHED:
        raise Refusal("limit", f"You are watching {MOST_WATCHED} games already. Stop one first.")
    if not watches and _played_by(member).count() >= MOST_PLAYED:
        raise Refusal(
            "limit", f"You have {MOST_PLAYED} games with the computer. Finish or resign one first."
        )
    dice = seating.claim_chain(member, chain_end)
    return Game.objects.create(edition=edition, options=options, opened_by=member, dice=dice)


def _played_by(member: Member) -> QuerySet[Game]:
    return Game.objects.filter(
        stopping.has_a_person(),
        opened_by=member,
        stage__in=[Game.Stage.WAITING, Game.Stage.RUNNING],
        pk__in=Player.objects.exclude(member__level="").values("game"),
    )
