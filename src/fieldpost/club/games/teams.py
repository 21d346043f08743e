"""Partners: who plays which power, whose turn it is to play a shared one, and giving up."""

from collections.abc import Collection, Mapping, Sequence

from fieldpost.club import transactions
from fieldpost.club.games import letters, results, rows, turns
from fieldpost.club.games.models import Game, Player, Seat
from fieldpost.club.limits import rates
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

MAX_TEAM = 6

Division = Mapping[str, Collection[Member]]
"""Who plays each power."""


class NotAPlayer(Refusal):
    """From someone who has no part in the game."""


def require_player(game: Game, member: Member) -> Player:
    if not (player := game.player(member)):
        raise NotAPlayer("not-a-player", f"You do not play in game {game.number}.")
    require_standing(member)
    return player


def require_seats(game: Game, member: Member) -> list[str]:
    if not (seats := [seat.name for seat in rows.seats(game.pk) if seat.is_held_by(member)]):
        raise Refusal("off-duty", "It is a partner's turn to play each of your team's powers.")
    return seats


def enlist(game: Game, team: int, members: Sequence[Member]) -> None:
    """Add a team, and deal it the powers of each side that it may come to play."""
    sides = game.edition_info.sides
    side = "" if game.bid_for else list(sides)[team]
    players = [Player(game=game, member=member, team=team, side=side) for member in members]
    for powers in [sides[side]] if side else sides.values():
        for card in range(max(len(powers), len(players))):
            players[card % len(players)].powers.append(powers[card % len(powers)])
    Player.objects.bulk_create(players)


def give_sides(game: Game, team: int, side: str) -> None:
    """This team plays this side, and the other team the other."""
    sides = game.edition_info.sides
    (other,) = set(sides) - {side}
    for player in game.players.all():
        player.side = side if player.team == team else other
        player.powers = [power for power in sides[player.side] if power in player.powers]
        player.save(update_fields=["side", "powers"])


def take_seats(game: Game) -> None:
    Seat.objects.bulk_create(
        Seat(game=game, name=power, side=side, member_id=_rota(game, power)[0])
        for side, powers in game.edition_info.sides.items()
        for power in powers
    )


def relieve(game: Game, power: str, turns_played: int = 1) -> None:
    """A power's turn is over: if partners share it, the next of them takes its seat."""
    if len(rota := _rota(game, power)) > 1:
        seat = game.seats.get(name=power)
        seat.member_id = rota[(rota.index(seat.member_id) + turns_played) % len(rota)]
        seat.save(update_fields=["member"])


def _rota(game: Game, power: str) -> list[int]:
    return [player.member_id for player in game.players.all() if power in player.powers]


def division_of(game: Game, team: int) -> dict[str, list[Member]]:
    side = game.side(team)
    return {
        power: [part.member for part in side.parts if power in part.powers]
        for name, powers in game.edition_info.sides.items()
        if side.name in ("", name)
        for power in powers
    }


@transactions.alone()
def divide(number: int, member: Member, changes: Division) -> None:
    """Any partner may deal the team's powers anew. The others are told."""
    game = results.locked(number)
    team = require_player(game, member).team
    if game.is_over:
        raise Refusal("game-over", f"{game} is over.")
    side, before = game.side(team), division_of(game, team)
    for power, members in changes.items():
        if power not in before:
            raise Refusal("division", f"Your team does not play {power}.")
        if not members or not set(members) <= set(side.players):
            raise Refusal("division", f"Give {power} to one or more of {side.nicknames}.")
    division = {**before, **changes}
    if all(set(division[power]) == set(before[power]) for power in before):
        return
    rates.NOTICES.take(member.pk)
    _deal(game, team, division, member)
    partners = [partner for partner in side.players if partner != member]
    letters.tell(partners, "divided", game, by=member, division=division_of(game, team))


def hand_over(game: Game, leaver: Player, partners: Sequence[Member]) -> None:
    """Give a leaver's powers to the partners who play on. Whoever calls holds the game's row."""
    division = {
        power: [member for member in members if member in partners] or partners
        for power, members in division_of(game, leaver.team).items()
    }
    _deal(game, leaver.team, division, leaver.member)
    game.players.filter(pk=leaver.pk).update(waiting_since=None)


def _deal(game: Game, team: int, division: Division, member: Member) -> None:
    side = game.side(team)
    for part in side.parts:
        part.powers = [power for power, members in division.items() if part.member in members]
        part.save(update_fields=["powers"])
    for seat in game.seats.filter(side=side.name):
        if seat.member_id not in (rota := _rota(game, seat.name)):
            game.seats.filter(pk=seat.pk).update(member=rota[0])
    if game.has_board and side.is_awaited:
        turns.wait_for_seats(game, [s.name for s in game.seats.filter(to_move=True)], member)
        # Handing the move to a partner wins the team no time.
        since = min(part.waiting_since for part in side.parts if part.waiting_since)
        game.players.filter(team=team, waiting_since__isnull=False).update(waiting_since=since)


def holdouts(game: Game, player: Player) -> list[Member]:
    """The partners who would play on. The computer has no say, nor one who has left the club."""
    parts = game.side(player.team).parts
    partners = (part for part in parts if part != player and not part.member.is_computer)
    return [p.member for p in partners if not p.concedes and p.member.in_good_standing]


@transactions.alone()
def concede(number: int, member: Member) -> Game:
    """Give the game to the other side, as soon as every partner has said so."""
    game = results.locked(number)
    player = require_player(game, member)
    turns.require_running(game)
    if not (partners := holdouts(game, player)):
        results.finish(game, game.side(1 - player.team).name, Game.Ending.CONCEDED)
    elif game.players.filter(pk=player.pk, concedes=False).update(concedes=True):
        rates.NOTICES.take(member.pk)
        letters.tell(partners, "would_concede", game, by=member)
    return game


@transactions.alone()
def play_on(number: int, member: Member) -> None:
    """Take back an offer to concede."""
    game = results.locked(number)
    player = require_player(game, member)
    turns.require_running(game)
    game.players.filter(pk=player.pk).update(concedes=False)
