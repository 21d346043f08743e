"""Joining a ladder, beginning a match on it, and giving stars for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import ledger
from fieldpost.club.ladders.models import Contender, Entrant, Ladder, Match, RatedGame, Stars
from fieldpost.club.ladders.rule_sets import LOW_LUCK, NO_TECHNOLOGY
from fieldpost.club.lobby.arranging import arrange
from fieldpost.club.members.access import Forbidden, require_standing
from fieldpost.club.members.models import Member
from fieldpost.ratings.ledger import Strengths, Terms, shares
from fieldpost.refusal import Refusal

Teams = Sequence[Sequence[Member]]


def require_open(ladder: Ladder) -> None:
    if ladder.closed:
        raise Refusal("ladder-closed", f"The ladder “{ladder}” is closed.")


@transactions.alone()
def join(ladder: Ladder, member: Member) -> Entrant:
    """Put a member on a ladder, unless they are on it."""
    require_standing(member)
    ladder = Ladder.locked(ladder.pk)
    require_open(ladder)
    return _entrant(ladder, member)


def _entrant(ladder: Ladder, member: Member) -> Entrant:
    start = dict.fromkeys(("opening", "rating", "best"), ladder.rules["start"])
    return ladder.entrants.get_or_create(member=member, defaults=start)[0]


def check_teams(teams: Teams) -> None:
    players = [member for team in teams for member in team]
    # Read afresh: one of them may have left since the caller looked them up.
    current = Member.objects.in_bulk([member.pk for member in players])
    for member in players:
        if players.count(member) > 1:
            raise Refusal("teams", f"{member} is named twice. Nobody plays themselves on a ladder.")
        if not current[member.pk].in_good_standing:
            raise Refusal("standing", f"{member} is not an active member of the club.")


@transactions.alone()
def begin(
    ladder: Ladder,
    teams: Teams,
    *,
    kind: Game.Kind = Game.Kind.REFEREED,
    single_game: bool = False,
    low_luck: bool = False,
    technology: bool = True,
    occasion: str = "",
    occasion_link: str = "",
) -> Match:
    """Number a match's games and freeze its ratings. No challenge, slot or limit comes into it.

    Unless a side is bid for, the first team has the edition's first side in the first game.
    A `single_game` in place of a match of two earns no bonus.
    """
    ladder = Ladder.locked(ladder.pk)
    require_open(ladder)
    if len(teams) != 2 or not all(teams):
        raise Refusal("teams", "A match needs two teams, with a player in each.")
    check_teams(teams)
    rules = ladder.rules
    games = 1 if single_game else rules.match_games
    entrants = [[_entrant(ladder, member) for member in team] for team in teams]
    first, second = ledger.strengths(entrants)
    match = ladder.matches.create(
        rules=rules,
        began=ladder.tick(),
        bonus=rules.values.get("match_bonus", 0) if games == rules.match_games else 0,
        first_strength=first,
        second_strength=second,
    )
    Contender.objects.bulk_create(
        Contender(match=match, entrant=entrant, team=number)
        for number, team in enumerate(entrants)
        for entrant in team
    )
    chosen = {LOW_LUCK: low_luck, NO_TECHNOLOGY: ladder.asks_technology and not technology}
    for leading in range(games):
        game = arrange(
            (teams[leading], teams[1 - leading]),
            edition=ladder.edition,
            options=[*rules["options"], *(option for option, on in chosen.items() if on)],
            kind=kind,
            bid_for=rules.values.get("bid_for", ""),
            occasion=occasion or f"{ladder} ladder, match {match.pk}",
            occasion_link=occasion_link or match.get_absolute_url(),
        )
        RatedGame.objects.create(game=game, match=match)
    return match


def running(member: Member) -> QuerySet[Match]:
    return Match.objects.filter(stage=Match.Stage.RUNNING, contenders__entrant__member=member)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Ready for `teams` and `score`."""
    return matches.select_related("ladder").prefetch_related("contenders__entrant__member", "games")


@dataclass(frozen=True)
class Stake:
    member: Member
    changes: list[int]
    """To their rating: if they win every game, one fewer, and so on down to none."""


def stakes(terms: Terms, teams: Teams, strengths: Strengths, games: int, bonus: int) -> list[Stake]:
    found = []
    for team, players in enumerate(teams):
        ours, theirs = strengths[team], strengths[1 - team]
        sizes = len(players), len(teams[1 - team]) or 1
        gains = shares(terms.value(ours, theirs), *sizes)
        costs = shares(terms.value(theirs, ours), *sizes)
        wins = range(games, -1, -1)
        found += [
            Stake(member, [won * gain - (games - won) * cost + bonus for won in wins])
            for member, gain, cost in zip(players, gains, costs, strict=True)
        ]
    return found


def awaiting_stars(match: Match, member: Member | None) -> list[Member]:
    """The opponents to whom this member may still give stars."""
    if not (match.ladder.is_war_club and match.has_started) or match.stage == Match.Stage.NULLED:
        return []
    given = {stars.receiver for stars in match.stars.all() if stars.giver == member}
    first, second = match.teams
    opponents = second if member in first else first if member in second else []
    return [opponent for opponent in opponents if opponent not in given]


@transactions.alone()
def give_stars(number: int, giver: Member, receiver: Member, count: int) -> None:
    require_standing(giver)
    match = Match.objects.select_for_update().get(pk=number)
    if not match.contenders.filter(entrant__member=giver).exists():
        raise Forbidden("not-a-player", "Only the players of a match give stars for it.")
    if receiver not in awaiting_stars(match, giver):
        raise Refusal(
            "stars", "Stars go to an opponent, once a match, after play on a war club has started."
        )
    fewest, most = match.rules["fewest_stars"], match.rules["most_stars"]
    if not fewest <= count <= most:
        raise Refusal("stars", f"Give from {fewest} to {most} stars.")
    Stars.objects.create(match=match, giver=giver, receiver=receiver, count=count, out_of=most)
