import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from fieldpost.club.api import tokens
from fieldpost.club.api.models import Token
from fieldpost.club.members.models import Member, Standing
from tests.club.api.calling import Program, refusal_in

PAGE = "/settings/tokens/"
SECRET = re.compile(r"fieldpost_[\w-]{43}")


def test_a_token_is_shown_once_kept_as_a_hash_and_revoked(german, soviet):
    made = german.post(PAGE, {"name": "<b>Bot</b>"})
    (secret,) = SECRET.findall(made.text)
    assert "no-store" in made["Cache-Control"]
    assert secret[10:] not in str(list(Token.objects.values()))
    page = german.get(PAGE).text
    assert "&lt;b&gt;Bot" in page
    assert "Never used" in page
    assert not SECRET.search(page)

    bot = Client(headers={"Authorization": f"bearer {secret}"})
    me = {"nickname": "Panzer", "active": True, "token": "<b>Bot</b>", "read_only": False}
    assert bot.get("/api/me").json() == me
    assert "Last used" in german.get(PAGE).text

    revoke = f"{PAGE}{Token.objects.get().pk}/revoke"
    assert soviet.post(revoke).status_code == 404
    assert german.get(revoke).status_code == 405
    assert bot.get("/api/me").status_code == 200
    assert german.post(revoke).status_code == 302
    assert bot.get("/api/me").status_code == 401


def test_sending_the_form_again_makes_no_second_token(german):
    german.post(PAGE, {"name": "Bot"})
    assert "You have a token called Bot" in german.post(PAGE, {"name": "Bot"}).text
    assert Token.objects.count() == 1


def test_a_member_has_only_so_many(german):
    for number in range(tokens.MOST_TOKENS):
        tokens.make(german.member, str(number))
    assert "Revoke one first" in german.post(PAGE, {"name": "More"}).text


@pytest.mark.parametrize(
    "header", ["Bearer fieldpost_x", "Bearer", "", "Basic YTpi", "Bearer \xff"]
)
def test_a_bad_token_is_not_a_spectator(db, header):
    Program().get("games")
    answer = Client().get("/api/games", headers={"Authorization": header})
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
    assert refusal_in(answer)["rule"] == "token"


@pytest.mark.parametrize(
    "change",
    [{"standing": Standing.BANNED}, {"standing": Standing.DISMISSED}, {"is_active": False}],
)
def test_a_barred_members_token_is_refused(german, change):
    program = Program(german)
    Member.objects.update(**change)
    program.get("games", 401)


def test_a_cookie_counts_for_nothing(game, soviet):
    assert soviet.get("/api/me").status_code == 401
    assert soviet.get(f"/api/games/{game.number}/view").json()["seats"] == []
    assert soviet.post(f"/api/games/{game.number}/concede").status_code == 401


def test_a_read_only_token_sees_and_checks_but_changes_nothing(game, soviet):
    reader = Program(soviet, read_only=True)
    assert reader.get(f"games/{game.number}/choices")["asked"]
    assert reader.post(f"games/{game.number}/check", text="Purchases: 8 inf")["faults"] == []
    assert reader.order(game, "Purchases: 8 inf", 403)["rule"] == "read-only"


def test_its_use_is_written_once_an_hour(german, django_assert_num_queries):
    program = Program(german)
    program.get("me")
    with django_assert_num_queries(1):
        program.get("me")
    later = timezone.now() + timedelta(minutes=61)
    with time_machine.travel(later, tick=False):
        program.get("me")
    assert Token.objects.get().used_at == later
