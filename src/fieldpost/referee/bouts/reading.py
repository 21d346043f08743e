"""Reading lines of plain dice as a battle: odd lines for the attacker, even for the defender."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from fieldpost.dice import HANDS, Hand
from fieldpost.referee import orders
from fieldpost.referee.battle.firing import gun_fires
from fieldpost.referee.bouts.fighting import Answer, Bout
from fieldpost.referee.bouts.plan import Plan, staged
from fieldpost.referee.bouts.telling import Line, standing_forces, tell
from fieldpost.referee.events import Event
from fieldpost.referee.game import Game
from fieldpost.referee.rules import BattleStep
from fieldpost.referee.state import Battle, Question
from fieldpost.refusal import Refusal

UNITS_A_LINE = 20


def read_battle(
    plan: Plan,
    lines: Sequence[Sequence[int]],
    gun: Sequence[int] = (),
    retreat_after: int | None = None,
) -> list[Line]:
    """Fight as far as the lines reach. The gun's dice are a roll of their own."""
    dice, game = _Lines(lines, gun), staged(plan)
    steps = {name: partial(dice.during, step) for name, step in game.rules.battle_steps.items()}
    game = Game(replace(game.rules, battle_steps=steps), game.state)
    space = game.turn.engagements[0].space
    retreat = (orders.Retreat(space, retreat_after),) if retreat_after else ()
    try:
        return Bout(game, False).after(Answer("", (*retreat, orders.Fight(space, True))), dice)[1]
    except _NoMoreLines:
        advice = (
            f"The lines do not reach through round {dice.round}, which begins with {dice.forces}. "
            "Roll more to fight on."
        )
        return [*tell(game, dice.earlier_events), Line("outcome", advice)]


class _NoMoreLines(Exception):
    pass


class _Lines:
    """Dice that follow the battle from step to step, so that each round starts on fresh lines."""

    def __init__(self, lines: Sequence[Sequence[int]], gun: Sequence[int]) -> None:
        self._width = len(lines[0])
        self._rows = {
            hand: [face for line in lines[first::2] for face in line]
            for first, hand in enumerate(HANDS)
        }
        self._gun, self._gun_fires = list(gun), False
        self._used = dict.fromkeys(HANDS, 0)
        self._lines_taken = 0
        self._events: list[Event] = []
        self.round = 0
        self.forces = ""
        self.earlier_events: list[Event] = []
        """Those before the present round."""

    def during(self, step: BattleStep, game: Game, battle: Battle) -> Question | None:
        if battle.round != self.round:
            self._begin_round(game, battle)
        self._gun_fires = step is gun_fires
        told = len(game.events)
        question = step(game, battle)
        self._events += game.events[told:]
        return question

    def _begin_round(self, game: Game, battle: Battle) -> None:
        # A side that needed more dice than a line holds has read on into its next.
        line = max(self._lines_taken, ceil(max(self._used.values()) / self._width))
        self._used = dict.fromkeys(HANDS, line * self._width)
        self._lines_taken = line + ceil(max(map(len, battle.sides.values())) / UNITS_A_LINE)
        self.round, self.forces = battle.round, standing_forces(game)
        self.earlier_events = list(self._events)

    def roll(self, hand: Hand, count: int) -> list[int]:
        if self._gun_fires:
            faces, self._gun = self._gun[:count], self._gun[count:]
            if len(faces) < count:
                raise Refusal(
                    "gun-roll",
                    "Anti-aircraft fire is a roll of its own, with a die for each aircraft. Name "
                    "such a roll, or leave out the gun and the aircraft that it has shot down.",
                )
            return faces
        start = self._used[hand]
        self._used[hand] += count
        if self._used[hand] > len(self._rows[hand]):
            raise _NoMoreLines
        return self._rows[hand][start : start + count]
