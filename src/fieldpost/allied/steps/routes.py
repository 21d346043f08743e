"""The rules and cards that forbid a move or a bombardment."""

from itertools import pairwise

from fieldpost.allied import position
from fieldpost.allied.board import PROVINCES, SEAS, bridged, heading, touch
from fieldpost.allied.orders import Bombard, Move
from fieldpost.allied.steps.parts import Task
from fieldpost.allied.steps.round import Round


def against_move(now: Round, task: Task[Move]) -> str:
    """Why it is annulled, if it is."""
    route = task.order.route
    if len(route) > 3:
        return "No route is longer than two steps."
    if route[0] == route[-1]:
        return "A route cannot end where it began."
    rule = _against_march if task.order.unit == "army" else _against_voyage
    return rule(now, task) or _closed_by_card(now, task.player, route)


def against_shot(now: Round, task: Task[Bombard]) -> str:
    start, target = task.order.start, task.order.target
    if not now.foreign(task.player, target):
        return "Only a foreign province can be bombarded."
    if task.order.unit == "army" and start in SEAS:
        return "An army cannot bombard from aboard."
    if not touch(start, target) and target not in position.two_borders_from(now.provinces, start):
        return "Nobody can bombard across the land bridge."
    return ""


def _against_march(now: Round, task: Task[Move]) -> str:
    player, route = task.player, task.order.route
    for step in pairwise(route):
        if all(code in SEAS for code in step):
            return "An army crosses the sea only with its fleet. Move that: `F(A)`."
        if bridged(*step) and not all(now.owns(player, code) for code in step):
            return "The land bridge serves only the owner of both its ends."
    if len(route) == 2 or task.permit == "Parachute Troops":
        return ""
    by_rail = now.bonus(player, route[0]).name == "Railroads"
    if not by_rail and task.permit != "Year of the Logistician":
        return "An army takes two steps only by Railroads or with a card."
    return "" if now.owns(player, route[1]) else f"{route[1]}, on the way, is not {player}'s."


def _against_voyage(now: Round, task: Task[Move]) -> str:
    player, route = task.player, task.order.route
    if any(code in PROVINCES for code in route):
        return "A fleet moves only between sea fields."
    for step in pairwise(route):
        keepers = position.channels_between(now.provinces, *step)
        if not touch(*step) and not any(now.owns(player, code) for code in keepers):
            return f"That channel is open only to the owner of {' or '.join(keepers)}."
    if len(route) == 2:
        return ""
    if not (wind := now.event.wind):
        return "A fleet takes two steps only with a wind."
    if any(heading(*step, now.settings.wind_degrees) != wind for step in pairwise(route)):
        return f"In this wind both steps must run {wind}."
    return ""


def _closed_by_card(now: Round, player: str, route: tuple[str, ...]) -> str:
    for target, laid in now.hazards:
        if laid.card == "Road Blocks" and target == player and laid.field in route[:-1]:
            return f"Road Blocks stop moves out of {laid.field}."
        if laid.card == "Bermuda Triangle" and laid.field in route[1:]:
            return f"The Bermuda Triangle closes {laid.field}."
        if laid.card == "Putsch" and target != player and route[-1] == now.players[target].capital:
            return f"The Putsch closes {route[-1]}."
    if struck := [code for code in route[1:] if code in now.struck[player]]:
        return f"{player}'s own nuclear strike closes {struck[0]}."
    return ""
