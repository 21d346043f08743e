"""A live game from a position, with no club around it."""

import pytest

from fieldpost.referee import Refusal, replay
from tools.random_player import RandomGame

AXIS, ALLIES = ("Germany", "Japan", "Italy"), ("USSR", "UK", "USA", "China")


class Sitting:
    """A game from a position. Low luck with whole hits makes its battles certain."""

    def __init__(self, position, turn="Germany", edition="revised", options=("low-luck",)):
        self.player = RandomGame(edition, options, seed=1)
        lines = position.replace(" / ", "\n")
        self.player.start_from(f"Start: {turn} round 2\nBoard: empty\nPosition:\n{lines}")

    @property
    def table(self):
        return self.player.table

    def play(self, seats, text):
        return self._keep(self.table.play(seats, text.replace(" / ", "\n"), self.player.chain))

    def post(self, seats, text):
        return self._keep(self.table.post(seats, text.replace(" / ", "\n"), self.player.chain))

    def review(self, seats, text):
        return self.table.review(seats, text.replace(" / ", "\n"))

    def undo(self, seats, index=-1):
        return self._keep(self.table.undo(seats, self.table.view(seats).undo[index].number))

    def refusal(self, seats, text):
        with pytest.raises(Refusal) as caught:
            self.play(seats, text)
        return caught.value

    def units(self, space):
        return replay(self.player.record()).position["spaces"][space]["units"]

    def offers(self, space, *kinds):
        game = self.table.game
        ids = [unit.id for unit in game.own_in(space) if unit.kind in kinds]
        return self.table.offers([game.mover], ids).offers

    def offer(self, space, kinds, destination, label=""):
        offers = self.offers(space, *kinds.split())
        return next(o for o in offers if o.destination == destination and label in o.label)

    def _keep(self, outcome):
        self.player.table = outcome.table
        self.player.locked += outcome.locked
        return outcome
