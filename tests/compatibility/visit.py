"""Opens a stored club as `serve` does, reads it, and plays on in every game.

It is a program, since a process can enter only one club: `visit.py KEPT DATA [restored]`.
"""

import json
import sys
from pathlib import Path
from random import Random
from uuid import uuid4

from fieldpost import proof
from fieldpost.club import startup
from fieldpost.club.folder import DataFolder
from fieldpost.dice.audit import audit

KEPT, DATA, IS_RESTORED = Path(sys.argv[1]), Path(sys.argv[2]), "restored" in sys.argv[3:]
startup.open_club(DataFolder(DATA))

from django.test import Client  # noqa: E402

from fieldpost.club.games.models import Game  # noqa: E402
from fieldpost.club.mail.delivery import deliver_next  # noqa: E402
from fieldpost.club.rolls import rolling  # noqa: E402
from fieldpost.club.rolls.models import Book  # noqa: E402
from fieldpost.club.talk.models import Topic  # noqa: E402
from fieldpost.club.tournaments.models import Tournament  # noqa: E402
from fieldpost.dice.book import Shape  # noqa: E402
from tools.stored_club import facts, playing  # noqa: E402

THEN = json.loads((KEPT / "club.json").read_text())
PAGES = ("/", "/games/", "/ladders/revised/", "/members/demo1/", "/board/", "/rankings/allied/")
random, browsers = Random(1), {}


def browser_of(member):
    if member not in browsers:
        browsers[member] = Client(SERVER_NAME="localhost")
        browsers[member].force_login(member)
    return browsers[member]


def get(browser, path, **options):
    answer = browser.get(path, **options)
    assert answer.status_code == 200, (path, answer.status_code)
    return answer


def post(member, path, **body):
    answer = browser_of(member).post(path, body, content_type="application/json")
    assert answer.status_code == 200, (path, body, answer.text)
    assert not answer.json().get("refusal"), (path, body, answer.json()["refusal"])


def nothing_has_changed():
    now = facts.of_club()
    assert now == {name: THEN[name] for name in now}
    exported = facts.records()
    for path in (KEPT / "records").iterdir():
        kind, number = path.stem.split("-")
        # A restore announces its new dice in whatever is not over.
        if not IS_RESTORED or (kind == "game" and Game.objects.get(pk=number).is_over):
            assert exported[path.name] == path.read_text(encoding="utf-8"), path.name


def pages_answer():
    browser = Client(SERVER_NAME="localhost")
    bearer = {"Authorization": f"Bearer {THEN['token']}"}
    assert "demo1" in get(browser, "/api/me", headers=bearer).text
    login = {"login": THEN["email"], "password": THEN["password"]}
    assert browser.post("/accounts/login/", login).status_code == 302
    things = (*Tournament.objects.all(), *Topic.objects.all(), *Book.objects.all())
    for path in (*PAGES, *(thing.get_absolute_url() for thing in things)):
        get(browser, path)
    for game in Game.objects.filter(pk__in=THEN["games"]):
        get(browser, game.get_absolute_url())
        if game.has_board:
            get(browser, f"/games/{game.pk}/state?after=0")
            get(browser, f"/games/{game.pk}/history/outline")
        elif game.is_simultaneous:
            get(browser, f"/games/{game.pk}/rounds/1/state")
    assert "Берлин" in get(browser, "/games/1/talk/public/").text


def play_on(game):
    """A few orders, and the whole of a battle that is under way."""
    first_step = game.step
    while game.step < first_step + 3 or playing.table_of(game).game.turn.battle:
        member, orders = playing.next_order(game, random)
        route, field = ("orders", "text") if isinstance(orders, str) else ("undo", "number")
        post(
            member, f"/games/{game.pk}/{route}", step=game.step, key=uuid4().hex, **{field: orders}
        )
        game.refresh_from_db()
    record = get(browser_of(member), f"/games/{game.pk}/record.txt").text
    assert proof.verify(record, THEN["club_key"]).rolls == playing.rolls_at(playing.table_of(game))


def play_a_round(game):
    round_ = game.sitting.round
    for member, text in playing.orders_for_round(game, random).items():
        post(member, f"/games/{game.pk}/rounds/orders", round=round_, text=text, ready=True)
    assert Game.objects.get(pk=game.pk).sitting.round == round_ + 1
    record = get(browser_of(member), f"/games/{game.pk}/record.txt").text
    assert proof.verify_shuffles(record, THEN["club_key"]).seals > round_


def roll_on(book):
    roller, before = book.game.members()[0], book.rolls.count()
    rolling.roll(rolling.Request(roller, Shape(3), game=book.game_id, purpose="Years later"))
    text = get(browser_of(roller), f"/dice/books/{book.pk}.txt").text
    assert len(audit(text, THEN["club_key"]).rolls) == before + 1


nothing_has_changed()
pages_answer()
assert deliver_next()
assert list((DATA / "mail").glob("*.eml"))
running = Game.objects.filter(stage="running", kind="refereed").order_by("number")
boards = [game for game in running if game.has_board]
assert any(playing.table_of(game).game.turn.battle for game in boards)
for game in running:
    (play_a_round if game.is_simultaneous else play_on)(game)
roll_on(Book.objects.get(game__stage="running"))
print(*sorted({game.edition for game in running}))
