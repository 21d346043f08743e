from hashlib import sha256

import pytest
from django.test import Client

from fieldpost.club.games import turns
from fieldpost.club.games.models import Game
from fieldpost.club.games.signals import moved
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal
from tests.club.games.looking import awaited, complaint, letters_to, now, open_in_lobby, press


def test_an_arranged_game_starts_when_all_have_reported_in(arranged, german, soviet, onlooker):
    game = arranged(options=["axis-bid-7"])
    assert set(awaited(game)) == {"Panzer", "Katyusha"}
    assert "Winter Cup" in letters_to(soviet, "waits for you")[0]
    assert game.dice.end in soviet.get(game.get_absolute_url()).text
    for_me = soviet.get("/").text.partition('id="for-me"')[2]
    assert "Report in" in for_me
    assert "Winter Cup" in for_me
    assert "kept for" in complaint(press(onlooker, game, "join"))
    assert "no invitation" in complaint(press(soviet, game, "decline"))

    press(soviet, game, "join", entropy="snow")
    press(soviet, game, "join", entropy="second thoughts")
    assert (now(game).stage, list(awaited(game))) == ("waiting", ["Panzer"])
    press(german, game, "join", entropy="mud")
    record = Client().get(f"/games/{game.number}/record.txt").text.splitlines()
    assert f"Entropy: Allies {sha256(b'snow').hexdigest()}" in record
    assert "Options: axis-bid-7" in record
    assert german.state(game)["seats"] == ["Germany", "Japan"]


def test_reporting_in_leads_on_to_the_other_game_of_a_match(arranged, german, soviet):
    first, second = arranged(), arranged([soviet], [german])
    assert german.post(f"/games/{first.number}/join").url == second.get_absolute_url()
    assert german.post(f"/games/{second.number}/join").url == second.get_absolute_url()


def test_teams_that_cannot_play_are_refused(arranged, german, soviet, new_member):
    crowd = [new_member(f"Recruit {number}") for number in range(7)]
    for teams, reason in [
        (([german], []), "each side"),
        (([german], [soviet, german]), "named twice"),
        (([german], crowd), "at most 6"),
    ]:
        with pytest.raises(Refusal, match=reason):
            arranged(*teams)


def test_a_member_out_of_standing_neither_opens_nor_joins_nor_plays(arranged, german, soviet):
    waiting, running = arranged(), arranged(started=True)
    Member.objects.filter(pk=soviet.member.pk).update(standing="left")
    assert soviet.post("/games/new/", {}).status_code == 403
    assert soviet.post(f"/games/{waiting.number}/join").status_code == 403
    assert soviet.send(running, text="Done").status_code == 403
    assert "No member" in complaint(open_in_lobby(german, nickname="Katyusha"))
    assert Game.objects.count() == 2


def test_clocks_hear_of_public_moves_and_count_finished_turns(arranged, german, soviet):
    heard = []

    def hear(member, **_):
        heard.append(member.nickname)

    moved.connect(hear)
    game = arranged(started=True)
    assert heard == ["Panzer", "Katyusha"]
    since = awaited(game)
    assert list(since) == ["Katyusha"]

    german.order(game, "Special instructions:\nOOL Germany = inf, arm")
    assert (len(heard), now(game).has_begun) == (2, False)
    soviet.order(game, "Purchases: 1 inf")
    assert (len(heard), now(game).has_begun) == (3, True)
    assert (awaited(game), game.moves.count()) == (since, 0)
    soviet.order(game, "Placing:\n  1 inf in Russia\nDone")
    assert list(awaited(game)) == ["Panzer"]
    assert [move.member for move in game.moves.all()] == [soviet.member]


def test_a_game_is_fought_from_the_first_die_in_or_after_germanys_turn(new_game, german, soviet):
    rolled, quiet = new_game(), new_game()
    soviet.order(rolled, "Research: 1 die for rockets\nDone")
    assert not turns.has_been_fought(now(rolled))
    german.order(rolled, "Research: 1 die for rockets")
    assert turns.has_been_fought(now(rolled))

    soviet.order(quiet, "Done")
    german.order(quiet, "Done")
    assert not turns.has_been_fought(now(quiet))
    soviet.order(quiet, "Research: 1 die for rockets")
    assert turns.has_been_fought(now(quiet))


@pytest.mark.parametrize("page", ["", "about", "team", "concede", "report", "ruling"])
def test_a_number_beyond_any_game_is_not_found(german, page):
    assert german.get(f"/games/{10**30}/{page}").status_code == 404
