from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fieldpost.club.games import reported, results
from fieldpost.club.games.models import Game
from fieldpost.club.games.signals import results_changed
from fieldpost.club.ladders import administration, history, ledger, matches, standings
from fieldpost.club.ladders.models import Posting
from fieldpost.club.lobby.arranging import report_in
from fieldpost.club.members.models import Member, Standing
from tests.club.ladders.season import beat, begin, enrol, games_of, ratings, refused, win
from tests.club.letters import letters_to, text_of


def titles(ladder):
    rows = standings.stretch(ladder, list(standings.listed(ladder)))
    by_one = {row.entrant: row for row in standings.rows_of(ladder.entrants.all())}
    assert rows == [by_one[row.entrant] for row in rows]
    return [(row.place, row.title) for row in rows]


@pytest.mark.parametrize(
    ("winners", "expected"),
    [((0, 0), [1539, 1167]), ((1, 1), [1239, 1467]), ((1, 0), [1389, 1317])],
)
def test_1500_against_1200_with_the_bonus(war, winners, expected):
    players = enrol(war, 1500, 1200)
    match = begin(war, *players)
    for game, winner in zip(games_of(match), winners, strict=True):
        reported.report_win(game.number, players[winner])
    assert ratings(war, *players) == expected
    match.refresh_from_db()
    assert match.stage == "finished"
    letter = letters_to(players[0].email, f"your rating is {expected[0]}")[0]
    assert "The finished match: +3" in text_of(letter)


@pytest.mark.parametrize("bids", [(9, 12), (12, 9)])
@pytest.mark.parametrize(("winner", "expected"), [(0, [1418, 1431]), (1, [1388, 1461])])
def test_1400_against_1449_whoever_wins_the_bid(europe, bids, winner, expected):
    players = enrol(europe, 1400, 1449)
    [game] = games_of(begin(europe, *players))
    for player, bid in zip(players, bids, strict=True):
        report_in(game.number, player, bid=bid)
    reported.report_win(game.number, players[winner])
    assert ratings(europe, *players) == expected


def test_a_game_is_rated_once_however_often_it_is_announced(europe):
    players = enrol(europe, 1400, 1400)
    games = games_of(beat(europe, *players))
    win(games[0], players[0])
    results_changed.send(Game, games=games * 2)
    assert ratings(europe, *players) == [1415, 1385]
    assert len(letters_to(players[0].email, "your rating")) == 1


def test_a_fresh_result_needs_no_replay(europe, monkeypatch):
    players = enrol(europe, 1400, 1400)
    monkeypatch.delattr(ledger, "replay")
    beat(europe, *players)
    assert ratings(europe, *players) == [1415, 1385]


def test_a_correction_keeps_its_place_and_revalues_later_games(europe):
    a, b, c = enrol(europe, 1400, 1400, 1400)
    [mistaken] = games_of(beat(europe, a, b))
    beat(europe, a, c)
    running = begin(europe, a, b)
    assert ratings(europe, a, b, c) == [1429, 1385, 1386]
    win(mistaken, b)
    assert ratings(europe, a, b, c) == [1401, 1415, 1384]
    running.refresh_from_db()
    assert running.strengths == (1401, 1415)
    assert "was 1429 and is now 1401" in text_of(letters_to(a.email, "put right")[0])


def test_a_void_game_leaves_the_other_rated_and_earns_no_bonus(war):
    players = enrol(war, 1000, 1000)
    match = begin(war, *players)
    first, second = games_of(match)
    win(first, players[0])
    results.void(second, Game.Ending.RULING)
    match.refresh_from_db()
    assert (match.stage, ratings(war, *players)) == ("finished", [1075, 925])
    win(second, players[0])
    assert ratings(war, *players) == [1153, 853]
    results.void(results.locked(first.number), Game.Ending.RULING)
    assert ratings(war, *players) == [1075, 925]


def test_a_single_game_on_a_war_club_earns_no_bonus(war):
    players = enrol(war, 1000, 1000)
    [game] = games_of(begin(war, *players, single_game=True, occasion="The spring cup"))
    win(game, players[1])
    assert (game.occasion, ratings(war, *players)) == ("The spring cup", [925, 1075])


def test_the_order_holds_when_the_clock_steps_back(europe):
    a, b = enrol(europe, 1400, 1400)
    beat(europe, a, b)
    with time_machine.travel(timezone.now() - timedelta(days=2), tick=False):
        beat(europe, b, a)
    assert ledger.replay(europe) == 0
    assert ratings(europe, a, b) == [1398, 1402]


def test_old_results_go_in_by_their_dates(europe):
    a, b = enrol(europe, 1400, 1400)
    beat(europe, b, a)
    then = datetime(2004, 5, 1, tzinfo=UTC)
    old = history.OldMatch(([a], [b]), then, [history.OldGame(then, 0, "Axis")])
    history.enter(europe, {}, [old, old])
    assert ratings(europe, a, b) == [1400 + 15 + 13 - 18, 1400 - 15 - 13 + 18]
    tomorrow = history.OldGame(timezone.now() + timedelta(days=1), 0, "Axis")
    with refused("history"):
        history.enter(europe, {}, [history.OldMatch(([a], [b]), then, [tomorrow])])


def test_changed_rules_are_for_new_games_only(europe):
    a, b, c, d = enrol(europe, 1400, 1400, 1400, 1400)
    [earlier] = games_of(begin(europe, a, b))
    administration.change_setting(europe, "base", "20", reason="A vote")
    win(earlier, a)
    beat(europe, c, d)
    ledger.replay(europe)
    assert ratings(europe, a, c) == [1415, 1420]


def test_a_title_outlasts_a_raised_floor_but_not_a_nulled_game(europe):
    a, b = enrol(europe, 1400, 1400)
    match = beat(europe, a, b)
    assert letters_to(a.email, "promoted to Corporal")
    assert not letters_to(b.email, "promoted")
    administration.change_setting(europe, "corporal_from", "1425", reason="")
    europe.refresh_from_db()
    assert europe.rules["corporal_from"] == 1425
    assert titles(europe) == [(1, "Corporal"), (2, "Private")]
    results.null(Game.objects.filter(rated__match=match))
    assert titles(europe) == [(1, "Private"), (1, "Private")]


def test_the_second_is_promoted_when_the_general_of_the_club_loses(europe):
    top, second, rookie = enrol(europe, 1700, 1690, 1400)
    beat(europe, rookie, top)
    assert [letter["Subject"] for letter in letters_to(second.email)] == [
        "Europe: you are promoted to General of the Club"
    ]


def test_those_who_are_away_take_no_place_and_come_back_as_they_were(europe):
    top, *_ = enrol(europe, 1800, 1700, 1700, 1400)
    before = [(1, "General of the Club"), (2, "General"), (2, "General"), (4, "Private")]
    assert titles(europe) == before
    Member.objects.filter(pk=top.pk).update(standing=Standing.RETIRED)
    assert titles(europe) == [(1, "General of the Club"), (1, "General"), (3, "Private")]
    Member.objects.filter(pk=top.pk).update(standing=Standing.ACTIVE)
    assert titles(europe) == before


def books(ladder):
    accounts = ladder.entrants.order_by("member").values_list("rating", "best", "earned", "won")
    postings = Posting.objects.filter(entrant__ladder=ladder).order_by("moment", "entrant__member")
    return list(accounts), list(postings.values_list("entrant__member", "points", "rating"))


@pytest.mark.costly
@pytest.mark.parametrize("slug", ["revised", "europe"])
@settings(
    derandomize=True,
    max_examples=2,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.randoms(use_true_random=True))
def test_nulling_in_the_database_gives_a_club_without_those_games(war, europe, slug, random):
    ladder = war if slug == "revised" else europe

    def live(lineups, order):
        unfinished = {}
        for number in order:
            if number in lineups and number not in unfinished:
                match = matches.begin(ladder, lineups[number], kind=Game.Kind.REPORTED)
                unfinished[number] = games_of(match)
            elif unfinished.get(number):
                games = unfinished[number]
                win(games.pop(), lineups[number][(number + len(games)) % 3 % 2][0])

    with transaction.atomic():
        cheat, *_ = players = enrol(ladder, *(random.randint(1350, 1500) for _ in range(6)))
        drawn = [random.sample(players, random.choice([2, 2, 3, 4])) for _ in range(7)]
        drawn[0] = [cheat, players[1]]
        lineups = {n: (named[::2], named[1::2]) for n, named in enumerate(drawn)}
        order = random.sample([*lineups] * 3, 20)
        with transaction.atomic():
            live({n: teams for n, teams in lineups.items() if cheat not in drawn[n]}, order)
            never_played = books(ladder)
            transaction.set_rollback(True)
        live(lineups, order)
        as_posted = books(ladder)
        assert ledger.replay(ladder) == 0
        assert books(ladder) == as_posted != never_played
        results.null(Game.objects.filter(players__member=cheat))
        assert books(ladder) == never_played
        transaction.set_rollback(True)
