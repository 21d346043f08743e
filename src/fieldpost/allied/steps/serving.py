"""The start of a phase: units are given to orders, as written, and the movers leave."""

from typing import Literal

from fieldpost.allied.board import PROVINCES, SEAS, touch
from fieldpost.allied.events import Moved
from fieldpost.allied.orders import Bombard, Move, Play
from fieldpost.allied.steps import routes
from fieldpost.allied.steps.parts import Task, Unit, card_of, gives
from fieldpost.allied.steps.round import Round


def serve(now: Round, kind: str) -> None:
    held = {code: units[0].player for code, units in now.units.items() if units}
    for sea in SEAS:
        for fleet in now.units[sea]:
            fleet.busy = False
    for player, own in now.players.items():
        stealth = [
            card
            for card in now.played("Stealth Bomber", player)
            for _ in range(card_of(card).amount)
        ]
        for task in own.tasks:
            if task.open and gives(task, Move) and task.order.unit == kind:
                _move(now, task, held)
            elif task.open and gives(task, Bombard) and task.order.unit == kind:
                _aim(now, task, stealth)


def _ready(now: Round, task: Task[Move | Bombard], code: str, manned: bool = False) -> Unit | None:
    """A unit that can still act: an empty fleet, if the order leaves the choice."""
    kind = task.order.unit
    own = [unit for unit in now.own_units(task.player, code) if unit.kind == kind]
    able = [unit for unit in own if not unit.new and not unit.busy and unit.manned >= manned]
    if not able:
        hint = " New units wait a round." if any(unit.new for unit in own) else ""
        task.annul(f"{task.player} had no {'manned ' * manned}{kind} in {code} for it.{hint}")
        return None
    return min(able, key=lambda unit: unit.manned)


def _move(now: Round, task: Task[Move], held: dict[str, str | None]) -> None:
    if reason := routes.against_move(now, task):
        task.annul(reason)
        return
    route, player = task.order.route, task.player
    landing = task.order.unit == "army" and route[0] in SEAS
    if (unit := _disembark(now, task) if landing else _depart(now, task)) is None:
        return
    task.done()
    if unit.kind == "fleet" and len(route) == 3 and held.get(route[1], player) != player:
        route = route[:2]
        task.done(f"Foreign fleets in {route[1]} cut it to its first step.")
    unit.route, unit.move = route, task
    now.moving.append(unit)
    hostile = now.foreign(player, unit.target) or held.get(unit.target, player) != player
    kind: Literal["move", "attack", "help", "board"] = "attack" if hostile else "move"
    if unit.kind == "army" and unit.target in SEAS:
        kind = "board"
    elif unit.helping not in (None, player) and not now.owns(player, unit.target):
        kind = "help"
    now.note(Moved(player, unit.kind, route, 1, kind, unit.helping if kind == "help" else None))


def _depart(now: Round, task: Task[Move]) -> Unit | None:
    start, end = task.order.route[0], task.order.route[-1]
    if (unit := _ready(now, task, start, task.order.manned)) is None:
        return None
    if unit.kind == "army" and end not in PROVINCES:
        fleets = now.own_units(task.player, end)
        unit.fleet = next((one for one in fleets if not one.manned and not one.busy), None)
        if unit.fleet is None:
            task.annul(f"{task.player} had no empty fleet in {end} after the sea phase.")
            return None
        unit.fleet.busy = True
    now.units[start].remove(unit)
    return unit


def _disembark(now: Round, task: Task[Move]) -> Unit | None:
    sea = task.order.route[0]
    fleet = next((one for one in now.own_units(task.player, sea) if one.manned), None)
    if fleet is None:
        task.annul(f"{task.player} had no army aboard in {sea} after the sea phase.")
        return None
    fleet.manned, fleet.busy = False, True
    return Unit("army", task.player, sea, fleet=fleet)


def _aim(now: Round, task: Task[Bombard], stealth: list[Task[Play]]) -> None:
    far = not touch(task.order.start, task.order.target)
    if reason := routes.against_shot(now, task):
        task.annul(reason)
    elif far and not stealth:
        task.annul("Only Stealth Bomber reaches that far, and for two armies.")
    elif unit := _ready(now, task, task.order.start):
        unit.busy = True
        now.gunners.append(task)
        if far:
            stealth.pop(0).done()
