"""Every route of the club, by GET and by empty POST, for every kind of visitor."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from fieldpost.club.clocks import countdown, forfeits, slow_play
from fieldpost.club.council import reports
from fieldpost.club.council.models import Offence
from fieldpost.club.demo import set_up_demo
from fieldpost.club.games.models import Game
from fieldpost.club.imports import importing
from fieldpost.club.ladders import challenges
from fieldpost.club.ladders.models import Ladder, Match
from fieldpost.club.mail import unsubscribing
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member, Role
from fieldpost.club.presets import keeping
from fieldpost.club.rolls.models import Roll
from fieldpost.club.talk import channels
from fieldpost.club.tournaments.models import Pairing
from tests.club.computer.playing import start
from tests.club.rounds.table import open_game

pytestmark = pytest.mark.slow

APPS = {
    *("lobby", "games", "members", "mail", "officers", "ladders", "imports"),
    *("rolls", "talk", "clocks", "tournaments", "council", "presets", "rounds", "rankings"),
    "computer",
}
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)")
HARMLESS = re.compile(r'.{0,12}"django_session"|UPDATE "members_member" SET "active_at" = %s WHERE')
# The form shows the end of a dice chain, so the club must be bound to one by then.
RESERVES_DICE = [
    (form, ["games_dicechain"]) for form in ("/games/new/", "/games/new/allied/", "/computer/")
]


def routes():
    for app in get_resolver().url_patterns:
        if isinstance(app, URLResolver) and app.app_name in APPS:
            yield from (str(route.pattern) for route in app.url_patterns)


def samples(administrator):
    """Values for a route's parameters, by how it begins. This adds what the demo lacks."""
    demo1, demo2 = (Member.objects.get(nickname=name) for name in ("demo1", "demo2"))
    roll = Roll.objects.get(source=Roll.Source.PLAIN)
    with_dice = roll.book.game
    sealed = Game.objects.get(stage="waiting", players__member=demo1)
    match = Match.objects.get(stage="running", ladder__slug="revised")
    claim = forfeits.claim(1, demo2)
    warning = slow_play.warn(match.pk, match.teams[0][0])
    report = reports.make(demo1, with_dice.members()[1], Offence.CHEATING, "Loaded dice.")
    files = [("old.csv", b"nickname,rating\nVeteran,1500\nRookie,many\n")]
    draft = importing.upload(administrator, Ladder.objects.get(slug="europe"), files)
    pairing = Pairing.objects.last()
    games = (1, sealed.pk, with_dice.pk, Game.objects.get(dispute__isnull=False).pk)
    allied = Game.objects.get(edition="allied")
    games += (allied.pk, open_game(SimpleNamespace(member=demo2), invited=[demo1]).pk)
    games += (start(SimpleNamespace(member=demo1), ["Germany"]).pk,)
    games += (start(SimpleNamespace(member=demo1), []).pk,)
    private = channels.between(allied, demo1, allied.opened_by).name
    return {
        "games/<int:number>/talk": [
            {"number": with_dice.pk, "name": "public", "place": 1},
            {"number": allied.pk, "name": private, "place": 1},
        ],
        "games/": [{"number": number, "round_": 0, "edition": "allied"} for number in games],
        "rankings/": [{"edition": "allied"}],
        "maps/": [{"board": "revised"}],
        "unsubscribe/": [{"token": unsubscribing.path(demo1, Kind.TALK).split("/")[2]}],
        "ladders/": [{"slug": slug, "what": "standings"} for slug in ("revised", "europe")],
        "challenges/": [{"number": challenges.waiting().get(binding=True).pk}],
        "matches/": [{"number": match.pk}],
        "members/": [{"nickname": "demo1", "other": "demo2"}],
        "presets/": [{"pk": keeping.save(demo1, "Ours", ["partisans"]).pk}],
        "imports/": [{"number": draft.pk}],
        "dice/books/": [{"book": roll.book_id, "number": roll.number}],
        "board/": [{"number": 2, "name": "general"}],
        "claims/": [{"number": claim.pk}],
        "slow-play/link/": [{"token": link_of(warning)}],
        "slow-play/": [{"number": warning.pk}],
        "tournaments/": [{"number": pairing.tournament_id, "pk": pairing.pk}],
        "council/reports/": [{"number": report.pk}],
        "council/report/remark/": [{"number": with_dice.pk, "name": "public", "place": 1}],
        "council/": [{"number": 2}],
        "": [{"number": 1}],
    }


def link_of(warning):
    return countdown.clearing_path(warning, warning.warned[0]).split("/")[-2]


def paths(known):
    for route in routes():
        values = next(known[start] for start in known if route.startswith(start))
        template = PARAMETER.sub(r"{\1}", route)
        yield from dict.fromkeys((route, f"/{template.format(**value)}") for value in values)


def try_out(send, path):
    """Give a request's status and what it wrote, and undo it."""
    written = []

    def note(execute, sql, *more):
        if WRITE.match(sql) and not HARMLESS.match(sql):
            written.append(sql.split('"')[1])
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(note):
        response = send(path)
        response.getvalue()
        transaction.set_rollback(True)
    return response.status_code, written


def test_none_fails_and_no_get_changes_anything(new_officer, folder):
    set_up_demo()
    administrator = new_officer("Founder", Role.ADMINISTRATOR).member
    members = [Member.objects.get(nickname="demo1"), *Member.objects.officers()]
    assert {role for member in members for role in member.roles} == set(Role)
    faults, found = [], set()
    with time_machine.travel(timezone.now() + timedelta(days=10)):
        walk = list(paths(samples(administrator)))
        for member in (None, *members):
            client = Client(raise_request_exception=False)
            if member:
                client.force_login(member)
            for route, path in walk:
                status, written = try_out(client.get, path)
                posted, _ = try_out(client.post, path)
                if max(status, posted) >= 500 or (written and (path, written) not in RESERVES_DICE):
                    faults.append((str(member), path, status, posted, written))
                if member and {status, posted} - {404, 405}:
                    found.add(route)
    assert faults == []
    assert set(routes()) - found == set(), "The samples lead these routes to nothing."
