"""Losses that their owner chooses, by `lose` lines or else by a fixed rule."""

from collections.abc import Collection, Sequence

from fieldpost.allied.board import FIELDS
from fieldpost.allied.events import Lost
from fieldpost.allied.orders import Lose
from fieldpost.allied.pieces import CIVILIANS, UNITS
from fieldpost.allied.steps.round import Round

_EVERYWHERE = sorted(FIELDS)


def give_up(
    now: Round,
    player: str,
    things: Sequence[str],
    cause: str,
    within: Collection[str] = _EVERYWHERE,
) -> int:
    """Lose one of some things, the earlier kinds first. Says how many went: a crew sinks too."""
    for task in now.pending(Lose, player):
        thing, code = task.order.thing, task.order.field
        if thing in things and code in within and count(now, player, thing, code):
            task.done()
            return _take(now, player, thing, code, cause)
    stocks = {code: {thing: count(now, player, thing, code) for thing in things} for code in within}
    code = max(stocks, key=lambda code: sum(stocks[code].values()))
    there = [thing for thing in things if stocks[code][thing]]
    if not there:
        return 0
    if there == [*CIVILIANS] and stocks[code]["worker"] >= stocks[code]["farmer"]:
        there = ["worker"]
    return _take(now, player, there[0], code, cause)


def count(now: Round, player: str, thing: str, code: str) -> int:
    """How many of a thing a player has in a field. Armies at sea are those aboard."""
    if thing in UNITS:
        units = now.units[code]
        if not units or units[0].player != player:
            return 0
        return len(units) if units[0].kind == thing else sum(unit.manned for unit in units)
    if not now.owns(player, code):
        return 0
    province = now.provinces[code]
    civilians = {"farmer": province.farmers, "worker": province.workers}
    return civilians.get(thing, province.buildings.count(thing))


def _take(now: Round, player: str, thing: str, code: str, cause: str) -> int:
    if thing not in UNITS:
        now.destroy(thing, code, cause)
        return 1
    units = now.units[code]
    if units[0].kind != thing:
        next(fleet for fleet in units if fleet.manned).manned = False
        now.players[player].armies_lost += 1
        now.note(Lost(player, thing, code, cause=cause))
        return 1
    unit = min(units, key=lambda unit: (not unit.new, unit.manned))
    now.kill(unit, cause)
    return 1 + unit.manned
