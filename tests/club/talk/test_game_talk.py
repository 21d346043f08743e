from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.contrib import admin
from django.template.loader import render_to_string
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.access import Forbidden
from fieldpost.club.talk import moderation
from fieldpost.club.talk.models import Remark
from tests.club.talk.helpers import letters_to, say


def state(browser, game, **query):
    return browser.get(f"/games/{game.number}/talk/state", query).json()


def seen(browser, game, number):
    body = {"channel": "public", "number": number}
    return browser.post(f"/games/{game.number}/talk/seen", body, content_type="application/json")


def included(browser, game):
    return render_to_string("talk/game.html", {"game": game}, browser.get("/board/").wsgi_request)


@pytest.mark.parametrize("stage", Game.Stage)
def test_players_write_and_anyone_reads(client, german, soviet, onlooker, team_game, stage):
    Game.objects.update(stage=stage)
    page = f"/games/{team_game.number}/talk/public/"
    assert german.post(page, {"text": "<Hi>", "next": "/here/"}).url == "/here/#talk-public"
    assert onlooker.post(page, {"text": "Psst"}).status_code == 403
    assert say(onlooker, team_game, "Psst").status_code == 403
    assert say(client, team_game, "Psst").status_code == 403
    for browser in (client, onlooker, soviet):
        html = included(browser, team_game)
        assert "&lt;Hi&gt;" in html
        assert ("<textarea" in html) == (browser is soviet)
    assert Remark.objects.count() == 1


def test_talk_leaves_a_refereed_game_at_its_step(german, game):
    before = german.state(game)
    assert say(german, game, "Good luck").status_code == 200
    assert german.state(game) == before
    assert say(german, game, "To myself", "team").status_code == 403


def test_team_talk_leaves_no_trace_for_others(
    client, german, italian, soviet, moderator, team_game
):
    others, talk = (client, soviet, moderator), f"/games/{team_game.number}/talk/"
    say(german, team_game, "Good luck")
    before = [(state(one, team_game), letters_to(soviet)) for one in others]
    say(german, team_game, "Sealion", "team")
    say(german, team_game, "Next turn", "team")
    assert [(state(one, team_game), letters_to(soviet)) for one in others] == before
    secret = Remark.objects.get(text="Sealion")
    for one in others:
        pages = [one.get(talk + rest).text for rest in ("public/", "team/", "public/1/moderate/")]
        pages += [included(one, team_game), one.get("/board/search/?q=sea").text]
        assert "lion" not in "".join(pages)
        assert one.get(secret.get_absolute_url()).status_code == 404
        assert not moderation.may_see(getattr(one, "member", None), secret)
    with pytest.raises(Forbidden):
        moderation.set_remark_hidden(moderator.member, secret, True, "Curious")
    assert say(soviet, team_game, "Ours", "team").json()["channels"][1]["remarks"][0]["number"] == 1
    assert say(german, team_game, "Ready").json()["channels"][0]["remarks"][-1]["number"] == 2
    assert "Sealion" in included(italian, team_game)
    assert "Sealion" in "".join(letters_to(italian))
    assert moderation.may_see(italian.member, secret)


def test_the_admin_pages_know_nothing_of_team_talk(german, italian, onlooker, team_game):
    onlooker.member.is_staff = onlooker.member.is_superuser = True
    onlooker.member.save()
    say(german, team_game, "Sealion", "team")
    assert not [model for model in admin.site._registry if model._meta.app_label == "talk"]
    assert letters_to(italian)
    letters = onlooker.get("/admin/mail/letter/")
    assert letters.status_code == 200
    assert italian.member.email not in letters.text


def test_a_poll_is_short_until_something_changes(german, soviet, team_game):
    version = state(soviet, team_game)["version"]
    assert state(soviet, team_game, have=version)["channels"] is None
    for text in ("One", "Two"):
        say(german, team_game, text)
    assert state(soviet, team_game, have=version)["channels"][0]["unread"] == 2
    assert state(german, team_game)["channels"][0]["unread"] == 0
    unread = [seen(soviet, team_game, n).json()["channels"][0]["unread"] for n in (1, 0, 99)]
    assert unread == [1, 1, 0]


def test_a_repeated_request_says_it_once(german, team_game):
    key = uuid4().hex
    for each in (key, key, uuid4().hex):
        say(german, team_game, "Ha", key=each)
    assert Remark.objects.count() == 2


def test_a_chat_is_gathered_into_few_letters(german, soviet, team_game):
    start = timezone.now()
    with time_machine.travel(start, tick=False) as clock:
        for text in ("One", "Two", "Three"):
            say(german, team_game, text)
            clock.shift(timedelta(minutes=3))
        (letter,) = letters_to(soviet)
        assert letter.index("> One") < letter.index("> Two") < letter.index("> Three")
        assert letters_to(german) == []
        assert {one.due_at for one in Letter.objects.all()} == {start + timedelta(minutes=10)}

        clock.shift(timedelta(minutes=2))
        Letter.objects.all().delete()
        say(german, team_game, "Four")
        (letter,) = letters_to(soviet)
        assert ["> Three" in letter, "> Four" in letter] == [False, True]
        assert {one.due_at for one in Letter.objects.all()} == {start + timedelta(minutes=190)}


def test_what_has_been_read_is_not_mailed(german, soviet, team_game):
    say(german, team_game, "One")
    say(german, team_game, "Two")
    seen(soviet, team_game, 1)
    assert ["> One" in letter for letter in letters_to(soviet)] == [False]
    soviet.post(f"/games/{team_game.number}/talk/public/read", {"number": 2})
    assert letters_to(soviet) == []


def test_refusals_say_why_and_keep_the_draft(german, soviet, team_game):
    answer = german.post(f"/games/{team_game.number}/talk/team/", {"text": "x" * 1001})
    assert answer.status_code == 400
    assert "Shorten it by 1." in answer.text
    assert "x" * 1001 in answer.text
    statuses = [say(soviet, team_game, f"{n}", "team").status_code for n in range(41)]
    assert statuses == [200] * 40 + [429]
    german.member.muted_until = timezone.now() + timedelta(days=1)
    german.member.save()
    assert all("muted" in one["silence"] for one in state(german, team_game)["channels"])
    assert "You are muted" in included(german, team_game)
    assert say(german, team_game, "But").status_code == 403


@pytest.mark.parametrize("route", ["say", "seen"])
@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b'{"x":' + b"[" * 100_000, b'{"channel": "\xff"}', b'{"number": 1e99}'],
    ids=["empty", "list", "deep", "bytes", "huge"],
)
def test_a_malformed_request_is_refused(german, team_game, route, body):
    path = f"/games/{team_game.number}/talk/{route}"
    assert german.post(path, body, content_type="application/json").status_code == 400
