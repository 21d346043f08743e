"""The exact odds of a battle that the staff is thinking of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fieldpost.bot.staff.forces import guess, piece_of
from fieldpost.odds import exact
from fieldpost.odds.clash import Clash, Tactics, Troop, draw_up
from fieldpost.odds.field import troops_of
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import Unit

MOST_SHIPS = 24
"""Larger sea battles take too long to solve, and are estimated."""


class Prospect(NamedTuple):
    takes: float
    attacker_loss: float
    defender_loss: float


def prospect(
    game: Game,
    space: str,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    *,
    keep_land_unit: bool = False,
    begun: bool = False,
) -> Prospect:
    """By the units' own values: what house rules add to one battle is left to luck."""
    ours, theirs = (tuple(troops_of(game, space, units)) for units in (attackers, defenders))
    gun = 0 if begun else gun_value(game, space)
    return _solved(game.rules, game.board[space].sea, ours, theirs, gun, keep_land_unit)


@lru_cache(maxsize=20_000)
def _solved(
    rules: Rules,
    sea: bool,
    ours: tuple[Troop, ...],
    theirs: tuple[Troop, ...],
    gun: int,
    keep_land_unit: bool,
) -> Prospect:
    tactics = Tactics(keep_land_unit=keep_land_unit)
    pieces = [[piece_of(t.traits) for t in side for _ in range(t.units)] for side in (ours, theirs)]
    if not sea or sum(map(len, pieces)) <= MOST_SHIPS:
        clash = Clash(rules, sea, *draw_up(rules, list(ours), list(theirs), tactics), tactics, gun)
        if odds := exact.solve([clash]):
            return Prospect(odds[0].takes, odds[0].attacker_loss, odds[0].defender_loss)
    return Prospect(*guess(*pieces)[:3])
