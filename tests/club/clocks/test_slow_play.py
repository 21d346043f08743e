import re

import pytest
from django.template.loader import render_to_string
from django.test import Client

from fieldpost.club.clocks import slow_play
from fieldpost.club.games import reported, teams
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import administration
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.mail.models import Letter
from tests.club.clocks.helpers import away, mail, roll, work
from tests.club.ladders.season import games_of, ratings, refused
from tests.club.letters import text_of


def move(browser, game):
    reported.announce_move(game.number, browser.member)


@pytest.fixture
def match(new_match, german):
    """Both games wait for Katyusha."""
    match = new_match()
    for game in games_of(match):
        move(german, game)
    return match


@pytest.fixture
def warning(match, german, time):
    time.passes(7)
    return slow_play.warn(match.pk, german.member)


def stage(warning):
    warning.refresh_from_db()
    return warning.stage


def letters(browser):
    return [letter["Subject"].split()[0] for letter in mail(browser, "slow-play warning")]


def too_soon(deed, row, browser):
    with refused("too-soon"):
        deed(row.pk, browser.member)


def test_a_warning_needs_a_week_of_waiting(match, german, soviet, onlooker, time):
    time.passes(7, seconds=-1)
    too_soon(slow_play.warn, match, german)
    time.passes(seconds=1)
    for browser, rule in ((soviet, "your-move"), (onlooker, "not-a-player")):
        assert "Send a slow-play" not in browser.get(match.get_absolute_url()).text
        with refused(rule):
            slow_play.warn(match.pk, browser.member)
    for page in (match, games_of(match)[1]):
        assert "Send a slow-play" in german.get(page.get_absolute_url()).text
    german.post(f"/matches/{match.pk}/warn")
    with refused("warned"):
        slow_play.warn(match.pk, german.member)


def test_one_move_a_week_is_too_few_and_two_are_enough(match, german, soviet, time):
    first, _ = games_of(match)
    time.passes(3)
    move(soviet, first)
    move(german, first)
    time.passes(4)
    assert slow_play.Pace(match, 1).may_be_warned
    move(soviet, first)
    time.passes(2.5)
    too_soon(slow_play.warn, match, german)
    time.passes(0.5)
    assert slow_play.warn(match.pk, german.member).is_open


def test_time_in_which_the_match_waited_for_the_other_does_not_count(
    new_match, german, soviet, time
):
    administration.change_setting(Ladder.objects.get(slug="revised"), "options", "none", reason="")
    match = new_match(kind=Game.Kind.REFEREED, single_game=True)
    (game,) = games_of(match)
    time.passes(2)
    soviet.order(game, "Done")
    time.passes(20)
    german.order(game, "Done")
    time.passes(4.5)
    too_soon(slow_play.warn, match, german)
    time.passes(0.5)
    warning = slow_play.warn(match.pk, german.member)
    soviet.order(game, "Purchases: 1 inf")
    assert stage(warning) == "open"
    soviet.order(game, "Placing:\n  1 inf in United Kingdom\nDone")
    assert stage(warning) == "moved"


def test_a_first_announcement_shows_who_was_awaited(new_match, german, time):
    match = new_match(single_game=True)
    time.passes(10)
    move(german, games_of(match)[0])
    too_soon(slow_play.warn, match, german)


def test_days_of_dice_stand_for_moves_where_none_is_announced(new_match, german, soviet, time):
    match = new_match()
    game = games_of(match)[0]
    for _ in range(2):
        time.passes(3)
        roll(soviet, game), roll(soviet, game)
    time.passes(3.5)
    too_soon(slow_play.warn, match, german)
    time.passes(0.5)
    warning = slow_play.warn(match.pk, german.member)
    roll(german, game)
    assert stage(warning) == "open"
    roll(soviet, game)
    assert stage(warning) == "moved"


def test_three_letters_and_then_the_sender_claims(warning, match, german, soviet, time):
    for days, sent in ((2.5, 1), (0.5, 2), (3.5, 2)):
        time.passes(days)
        assert len(letters(soviet)) == sent
        too_soon(slow_play.claim, warning, german)
    time.passes(0.5)
    assert "Claim the match" in german.get("/slow-play/").text
    time.passes(10)
    assert letters(soviet) == letters(german) == ["First", "Second", "Last"]
    assert "/link/" not in text_of(mail(german, "slow-play warning")[0])
    assert not any(game.is_over for game in games_of(match))
    assert "has warned you" in soviet.get("/").text
    assert soviet.post(f"/slow-play/{warning.pk}/claim").status_code == 403
    for _ in range(2):
        german.post(f"/slow-play/{warning.pk}/claim")
    assert ratings(match.ladder, german.member, soviet.member) == [1153, 853]
    assert {game.ending for game in games_of(match)} == {"forfeit"}


def test_a_claim_leaves_a_finished_game_alone(warning, match, german, soviet, time):
    teams.concede(games_of(match)[0].number, german.member)
    time.passes(7)
    slow_play.claim(warning.pk, german.member)
    assert ratings(match.ladder, german.member, soviet.member) == [1003, 1003]


def test_a_warning_lapses_with_the_last_game_that_waited(warning, match, soviet):
    for game, expected in zip(games_of(match), ("open", "lapsed"), strict=True):
        teams.concede(game.number, soviet.member)
        assert stage(warning) == expected


def test_an_absence_stops_the_warning(warning, german, soviet, time):
    away(soviet, 1, 10)
    time.passes(12.5)
    assert letters(soviet) == ["First"]
    time.passes(4)
    too_soon(slow_play.claim, warning, german)
    time.passes(0.5)
    slow_play.claim(warning.pk, german.member)
    assert stage(warning) == "claimed"


def test_after_a_stop_the_letters_keep_their_distance(warning, german, soviet, time):
    time.jump(30)
    too_soon(slow_play.claim, warning, german)
    work()
    time.passes(3.5)
    assert letters(soviet) == ["First", "Second"]
    time.jump(30)
    work()
    assert "From " in text_of(mail(soviet, "Last slow-play")[0])
    time.passes(3.5)
    too_soon(slow_play.claim, warning, german)
    time.passes(0.5)
    slow_play.claim(warning.pk, german.member)


def test_a_warning_waits_for_mail_that_cannot_be_delivered(warning, german, soviet, time):
    stuck = Letter.objects.filter(recipient=soviet.member.email)
    stuck.update(attempts=3)
    time.passes(6)
    assert letters(soviet) == ["First"]
    stuck.delete()
    time.passes(7)
    assert letters(soviet) == ["Second", "Last"]
    stuck.update(attempts=1)
    with refused("undelivered"):
        slow_play.claim(warning.pk, german.member)


def test_the_link_clears_without_signing_in_and_officers_see_it(
    warning, match, german, soviet, commander, time
):
    link = re.search(r"/slow-play/link/\S+", text_of(mail(soviet, "slow-play")[0]))[0]
    stranger = Client()
    assert "Clear the warning" in stranger.get(link).text
    assert stranger.post(link.replace("link/", "link/1")).status_code == 404
    assert german.post(f"/slow-play/{warning.pk}/clear").status_code == 403
    assert stage(warning) == "open"
    assert "is cleared" in stranger.post(link, follow=True).text
    assert mail(german, "has ended")
    assert "cleared 1 slow-play" in render_to_string("clocks/desk.html", {"user": commander.member})
    assert "No move has followed" in commander.get("/slow-play/cleared/?member=Katyusha%00").text
    assert german.get("/slow-play/cleared/").status_code == 403

    time.passes(6.5)
    too_soon(slow_play.warn, match, german)
    time.passes(0.5)
    second = slow_play.warn(match.pk, german.member)
    stranger.post(link)
    assert stage(second) == "open"
    soviet.post(f"/slow-play/{second.pk}/clear")
    move(soviet, games_of(match)[0])
    assert list(slow_play.cleared_without_moving()) == [warning]


def test_a_move_at_the_last_moment_beats_the_claim(warning, match, german, soviet, time):
    time.passes(8)
    move(soviet, games_of(match)[1])
    with refused("warning-over"):
        slow_play.claim(warning.pk, german.member)
    assert "Cleared by a move" in soviet.get("/slow-play/").text


def test_a_team_is_warned_together_and_any_opponent_may_withdraw(
    new_match, german, soviet, onlooker, new_member, time
):
    partner = new_member("Stuka")
    match = new_match(teams=((german, partner), (soviet, onlooker)))
    time.passes(7)
    warning = slow_play.warn(match.pk, german.member)
    assert letters(soviet) == letters(onlooker) == letters(partner) == ["First"]
    assert onlooker.post(f"/slow-play/{warning.pk}/withdraw").status_code == 403
    partner.post(f"/slow-play/{warning.pk}/withdraw")
    assert stage(warning) == "withdrawn"
