from datetime import timedelta

from fieldpost.club.clocks import absences, jobs
from fieldpost.club.clocks.models import Wait
from fieldpost.club.games import reported
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import administration, challenges
from fieldpost.club.ladders.models import Ladder, Match
from fieldpost.club.lobby import seating
from tests.club.clocks.helpers import away, mail, roll, work
from tests.club.ladders.season import games_of
from tests.club.letters import text_of


def reminded(*browsers):
    return [len(mail(browser, "Reminder")) for browser in browsers]


def test_a_reminder_comes_at_four_days_and_once_for_each_wait(game, german, soviet, time):
    time.passes(4, seconds=-1)
    assert reminded(soviet, german) == [0, 0]
    time.passes(seconds=1)
    assert reminded(soviet, german) == [1, 0]
    time.passes(10)
    assert reminded(soviet, german) == [1, 0]
    soviet.order(game, "Done")
    time.passes(4)
    # The first had not left the outbox, and the move has made it pointless.
    assert reminded(soviet, german) == [0, 1]


def test_an_order_is_a_sign_of_life_but_a_secret_one_leaves_no_trace(game, soviet, time):
    time.passes(3)
    soviet.order(game, "Purchases: 1 inf")
    time.passes(3)
    soviet.order(game, "Special instructions:\nOOL Russia = inf, arm")
    assert reminded(soviet) == [0]
    time.passes(1)
    assert reminded(soviet) == [1]


def test_overlapping_absences_count_once_and_an_opponents_not_at_all(game, german, soviet, time):
    away(soviet, 1, 4), away(soviet, 3, 4), away(german, 0, 30)
    time.passes(9.5)
    assert reminded(soviet) == [0]
    time.passes(0.5)
    assert reminded(soviet) == [1]


def test_coming_back_early_starts_the_clock_again(game, soviet, time):
    absence = away(soviet, 0, 30)
    time.passes(2)
    absences.end(absence.pk, soviet.member)
    time.passes(3.5)
    assert reminded(soviet) == [0]
    time.passes(0.5)
    assert reminded(soviet) == [1]


def test_a_missing_bid_is_reminded_of_by_the_matchs_own_rules(new_match, german, soviet, time):
    ladder = Ladder.objects.get(slug="europe")
    before = games_of(new_match("europe"))[0]
    administration.change_setting(ladder, "remind_days", "2", reason="A vote")
    after = games_of(new_match("europe"))[0]
    soviet.post(f"/games/{after.number}/join", {"bid": 3, "entropy": "words"})
    time.passes(2)
    assert reminded(german, soviet) == [1, 0]
    assert "sealed bid" in text_of(mail(german, f"game {after.number} waits")[0])
    time.passes(2)
    assert mail(soviet, f"game {before.number} waits")


def test_nobody_is_reminded_of_a_game_alone_or_without_an_opponent(soviet, time):
    for opponent, sealed in ((soviet.member, False), (None, True)):
        end = seating.reserved_chain(soviet.member).end
        terms = {"edition": "revised", "options": [], "side": "Axis", "words": "w"}
        seating.open_game(
            soviet.member, opponent=opponent, chain_end=end, sealed_bid=sealed, **terms
        )
    time.passes(6)
    assert reminded(soviet) == [0]


def test_moves_and_rolls_are_signs_of_life_in_a_reported_game(arranged, german, soviet, time):
    game = arranged(kind="reported")
    time.passes(3)
    roll(german, game)
    time.passes(1)
    assert reminded(german, soviet) == [0, 1]
    reported.announce_move(game.number, soviet.member)
    time.passes(3)
    roll(soviet, game)
    assert reminded(german) == [0]
    time.passes(1)
    assert reminded(german) == [1]


def test_a_long_stop_brings_one_reminder_even_for_a_game_older_than_the_clocks(game, soviet, time):
    Wait.objects.all().delete()
    time.jump(60)
    work(), work()
    assert reminded(soviet) == [1]


def test_a_bad_row_holds_up_no_other(new_game, soviet, time):
    broken, sound = new_game(), new_game()
    Game.objects.filter(pk=broken.pk).update(edition="lost")
    time.passes(4)
    assert mail(soviet, f"Reminder: game {sound.number}")
    Game.objects.filter(pk=broken.pk).update(edition="revised")
    time.passes(hours=1)
    assert reminded(soviet) == [2]


def test_an_idle_poll_is_one_query_a_job(game, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert not any([jobs.send_reminders(), jobs.send_warnings()])
        jobs.accept_overdue_challenges()


def test_a_binding_challenge_is_accepted_once_and_absent_days_do_not_count(german, soviet, time):
    ladder = Ladder.objects.get(slug="revised")
    soviet.post("/ladders/revised/join")
    challenge = challenges.make(ladder, german.member, [soviet.member])
    away(soviet, 6, 3)
    moved = challenge.answer_by + timedelta(days=3)
    assert (
        f"begins on {moved.day} {moved:%B, %H:%M}" in german.get(challenge.get_absolute_url()).text
    )
    time.passes(9.5)
    assert not Match.objects.exists()
    time.passes(0.5)
    work()
    assert Match.objects.count() == 1
