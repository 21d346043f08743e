"""What is made for two sides passes a simultaneous game by."""

import re

from django.test import Client
from django.urls import URLResolver, get_resolver

from fieldpost.club.clocks import jobs
from fieldpost.club.clocks.models import Wait
from fieldpost.club.defaults import giving
from fieldpost.club.webhooks import notices
from fieldpost.club.webhooks.models import Notice, Webhook
from tests.club.rounds.table import open_game

FOR_ANY_GAME = {"computer", "rounds", "talk", "correspondence", "rolls"}


def game_routes():
    """Each address with the app that gets it."""
    found = {}
    for app in get_resolver().url_patterns:
        for route in app.url_patterns if isinstance(app, URLResolver) else ():
            if (pattern := str(route.pattern)).startswith("games/<int:number>/"):
                found.setdefault(re.sub("<[^>]+>", "1", pattern.split("/", 2)[2]), app.app_name)
    return found


def test_every_route_of_a_game_is_its_own_or_absent(under_way, red):
    strict = Client(raise_request_exception=False)
    strict.force_login(red.member)
    for number in (open_game(red).number, under_way.number):
        for route, app in sorted(game_routes().items(), key=lambda item: item[1] == "rounds"):
            path = f"/games/{number}/{route}"
            statuses = {strict.get(path).status_code, strict.post(path).status_code}
            assert max(statuses) < 500, path
            assert app in FOR_ANY_GAME or statuses <= {404, 405}, path


def test_no_forfeit_clock_runs_and_no_standing_order_is_given(under_way, red):
    jobs.start_missing_clocks()
    assert not Wait.objects.exists()
    assert not giving.running_games(red.member)


def test_a_webhook_is_told_once_a_round(table, red):
    Webhook.objects.create(member=red.member, url="https://discord.com/api/webhooks/1/x")
    table.all_ready()
    for ready in (False, True, False):
        table.do(red, ready=ready)
        notices.queue_new_waits()
    (notice,) = Notice.objects.all()
    assert notice.since == table.game.sitting.running_since
