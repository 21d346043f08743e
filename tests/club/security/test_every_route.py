"""Every route, as every kind of visitor, against the table of who may do what."""

import gc
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import time_machine
from django.test.signals import template_rendered
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

import fieldpost.club
from fieldpost.club.council import desk
from tests.club.correspondence.postbox import REPLY_ADDRESS
from tests.club.security.table import TABLE
from tests.club.security.walk import Walk, filled
from tests.club.security.world import HOOKS, World

pytestmark = pytest.mark.once

CLUB = Path(fieldpost.club.__file__).parent
LETTERS = sorted(CLUB.glob("*/templates/*/mail/*.txt"))
PLAIN_LINK = re.compile(
    r"\{\{ club_url \}\}(\{% url [^%]+%\}|\{\{ [\w.]+\.get_absolute_url \}\})(?!\?)"
)
ROWS = [row for rows in TABLE.values() for row in rows]


def routes(patterns, start=""):
    for one in patterns:
        route = start + str(one.pattern)
        yield from routes(one.url_patterns, route) if isinstance(one, URLResolver) else [route]


@pytest.fixture
def templates():
    """The names of those that are rendered."""
    names = set()

    def note(template, **_):
        names.add(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


@pytest.fixture
def world(db, settings, folder, templates, no_odds, monkeypatch):
    monkeypatch.setattr(desk, "count", lambda _: 1)  # a dozen queries in each officer's masthead
    settings.REPLY_ADDRESS, settings.WEBHOOK_ORIGINS = REPLY_ADDRESS, (HOOKS,)
    with time_machine.travel(timezone.now()) as traveller:
        built = World(traveller)
        gc.freeze()  # Or every few requests would look through all of Django for garbage.
        yield built
        gc.unfreeze()


def test_each_route_lets_in_whom_the_table_names_and_nobody_else(world, templates):
    """One test, because the world takes seconds to build."""
    walk = Walk(world)
    paths = (urlsplit(filled(row.path, world.names)).path for row in ROWS)
    known = {resolve(path).route.replace("^", "") for path in paths}
    served = {route.replace("^", "") for route in routes(get_resolver().url_patterns)}
    walk.faults += [f"The table does not know {route}" for route in served - known]
    walk.read(world.letters)
    for row in ROWS:
        if row.get is not None:
            walk.get(row)
        if row.post is not None:
            walk.post(row)
        if row.post:
            walk.awkward_text(row)
        walk.other_ways(row)
    for path in (p for p in LETTERS if str(p).partition("/templates/")[2] not in templates):
        # A letter that nothing here causes may link only to plain routes, which were all tried.
        if "club_url" in PLAIN_LINK.sub("", path.read_text()):
            walk.fault("No link in", path.name, "was followed")
    for secret, viewers in world.secrets.items():
        if viewers and secret not in walk.secrets_shown:
            walk.fault("Not even", viewers, "can see", secret)
    assert not walk.faults, "\n".join(walk.faults)
