"""Short ways to put members on a ladder and give their games results."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from django.utils import timezone

from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import history, matches
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal


def enrol(ladder, *ratings):
    """New members, at these opening ratings."""
    first = Member.objects.count()
    members = [
        Member.objects.create(
            nickname=f"Player{n}", email=f"player{n}@example.org", last_login=timezone.now()
        )
        for n in range(first, first + len(ratings))
    ]
    history.enter(ladder, dict(zip(members, ratings, strict=True)), [])
    return members


def begin(ladder, first, second, **terms):
    return matches.begin(ladder, ([first], [second]), kind=Game.Kind.REPORTED, **terms)


def games_of(match):
    return list(Game.objects.filter(rated__match=match).order_by("number"))


@transaction.atomic
def win(game, member):
    game = results.locked(game.number)
    results.award(game, game.player(member).team, Game.Ending.RULING)


def beat(ladder, winner, loser):
    match = begin(ladder, winner, loser)
    for game in games_of(match):
        win(game, winner)
    return match


def ratings(ladder, *members):
    return [ladder.entrants.get(member=member).rating for member in members]


@contextmanager
def refused(rule):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.rule == rule, caught.value.message
