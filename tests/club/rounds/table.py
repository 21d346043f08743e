"""A simultaneous game, driven through the routes of its page."""

from datetime import timedelta

import msgspec
import time_machine
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.rounds import gathering, jobs


def open_game(host, size=3, **terms):
    end = seating.reserved_chain(host.member).end
    terms = {"edition": "allied", "hours": 48, "words": "first words"} | terms
    return gathering.open_game(host.member, size=size, chain_end=end, **terms)


class Table:
    def __init__(self, *players, **terms):
        self.players = players
        self.number = open_game(players[0], len(players), **terms).number
        self.address = f"/games/{self.number}/"
        for one in players[1:]:
            gathering.join(self.number, one.member, "more words")

    @property
    def game(self):
        return Game.objects.get(number=self.number)

    @property
    def round(self):
        return self.game.sitting.round

    @property
    def position(self):
        return self.game.sitting.table().stored.state

    def home(self, seat):
        return next(code for code, one in self.position.provinces.items() if one.owner == seat)

    def state(self, viewer):
        return viewer.get(f"{self.address}rounds/state").json()

    def post(self, player, route, **fields):
        body = {"round": self.round} | fields
        return player.post(f"{self.address}rounds/{route}", body, content_type="application/json")

    def do(self, player, route="orders", **fields):
        answer = self.post(player, route, **fields)
        assert answer.status_code == 200, answer.json()
        return answer.json()

    def all_ready(self):
        held = self.game.members()
        for one in self.players:
            if one.member in held:
                self.do(one, ready=True)

    def wait(self, hours):
        """With the worker at its post all the while."""
        end = timezone.now() + timedelta(hours=hours)
        while (due_at := self.game.sitting.due_at) and due_at <= end:
            with time_machine.travel(due_at + timedelta(seconds=1)):
                jobs.keep_time()

    def run_out(self):
        self.wait((self.game.sitting.deadline - timezone.now()) / timedelta(hours=1) + 0.01)

    def rig(self, seat, landless=False, **facts):
        """Change a player's stored hand or the like. Such a game no longer verifies."""
        latest = self.game.snapshots.order_by("pk").last()
        stored = msgspec.json.decode(latest.body)
        stored["state"]["players"][seat] |= facts
        for province in stored["state"]["provinces"].values() if landless else ():
            if province.get("owner") == seat:
                del province["owner"]
        latest.body = msgspec.json.encode(stored).decode()
        latest.save()
