"""A pairing's games: which it needs, numbering them, and ending those that it no longer needs."""

import secrets

from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import matches
from fieldpost.club.lobby.arranging import arrange
from fieldpost.club.members.models import Member
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import Entry, Leg, Pairing, Tournament


def victor(tournament: Tournament, pairing: Pairing) -> Entry | None:
    """Who has won it in play."""
    needed = 2 if tournament.plays_matches else 1
    return next((entry for entry in pairing.players if pairing.wins(entry) >= needed), None)


def lacking(tournament: Tournament, pairing: Pairing) -> list[int]:
    """The legs that an undecided pairing needs, and that are neither won nor being played."""
    numbers = [Leg.FIRST, Leg.RETURN] if tournament.plays_matches else [Leg.FIRST]
    if all(map(pairing.winner_of, numbers)):
        numbers = [Leg.DECIDER]
    return [
        number
        for number in numbers
        if all(leg.game.is_over and not leg.game.counts for leg in pairing.attempts(number))
    ]


def needs_an_officer(tournament: Tournament, pairing: Pairing) -> bool:
    """A game without a result is replayed once, and no more often by itself."""
    return any(len(pairing.attempts(number)) > 1 for number in lacking(tournament, pairing))


def stood_up(pairing: Pairing) -> Entry | None:
    """The player whose forfeit claim was upheld too early in a game to make it a win."""
    for game in pairing.games:
        if game.ending == Game.Ending.FORFEIT and not game.counts:
            claimants = game.claims.filter(stage="void").values_list("claimant", flat=True)
            return next((entry for entry in pairing.players if entry.member_id in claimants), None)
    return None


def begin(draw: Draw, pairing: Pairing, numbers: list[int]) -> None:
    tournament = draw.tournament
    occasion = f"{tournament}, {draw.round_name(pairing)}"
    whole_match = len(numbers) == 2 and not pairing.games
    if whole_match and tournament.rates_new_games and tournament.ladder.rules.match_games == 2:
        games = _rated(tournament, _players(pairing, Leg.FIRST), occasion, single_game=False)
    else:
        games = [
            _single(tournament, _players(pairing, number), occasion + _remark(pairing, number))
            for number in numbers
        ]
    for number, game in zip(numbers, games, strict=True):
        pairing.legs.create(game=game, number=number)


def stop(pairing: Pairing, note: str) -> None:
    """End its unfinished games with no result."""
    for game in pairing.games:
        if not game.is_over:
            results.void(game, Game.Ending.RULING, note)


def give_up(pairing: Pairing, quitter: Entry) -> None:
    """As on a ladder: games are lost once play has begun, and until then they vanish."""
    note = f"{quitter} {quitter.get_gone_display()}."
    ending = Game.Ending.CONCEDED if quitter.gone == Entry.Gone.WITHDREW else Game.Ending.LEFT
    unfinished = [game for game in pairing.games if not game.is_over]
    # In a match, a move or a result in either of the first two games begins both.
    opening = [leg.game for leg in pairing.legs.all() if leg.number != Leg.DECIDER]
    begun = any(game.has_begun for game in unfinished) or (
        not pairing.attempts(Leg.DECIDER) and any(game.counts for game in opening)
    )
    for game in unfinished:
        if begun and pairing.winner and not quitter.is_cheat:
            team = game.players.get(member=pairing.winner.member).team
            results.award(game, team, ending, note)
        else:
            results.void(game, ending, note)


def _players(pairing: Pairing, number: int) -> list[Member]:
    """Where there is no bid, the first of them has the edition's first side."""
    if attempts := pairing.attempts(number):
        return [side.players[0] for side in map(attempts[0].game.side, (0, 1))]
    members = [entry.member for entry in pairing.players]
    swapped = secrets.randbelow(2) if number == Leg.DECIDER else number == Leg.RETURN
    return members[::-1] if swapped else members


def _remark(pairing: Pairing, number: int) -> str:
    deciding = ", deciding game" if number == Leg.DECIDER else ""
    return f"{deciding} (replay)" if pairing.attempts(number) else deciding


def _single(tournament: Tournament, players: list[Member], occasion: str) -> Game:
    if tournament.rates_new_games:
        return _rated(tournament, players, occasion, single_game=True)[0]
    ladder = tournament.ladder
    return arrange(
        (players[:1], players[1:]),
        edition=ladder.edition,
        options=ladder.rules["options"],
        kind=Game.Kind(tournament.kind),
        bid_for=ladder.rules.values.get("bid_for", ""),
        occasion=occasion,
        occasion_link=tournament.get_absolute_url(),
    )


def _rated(
    tournament: Tournament, players: list[Member], occasion: str, *, single_game: bool
) -> list[Game]:
    match = matches.begin(
        tournament.ladder,
        (players[:1], players[1:]),
        kind=Game.Kind(tournament.kind),
        single_game=single_game,
        occasion=occasion,
        occasion_link=tournament.get_absolute_url(),
    )
    return [rated.game for rated in match.games.select_related("game")]
