"""The cards that act on armies under way, before any field battle."""

from itertools import pairwise

from fieldpost.allied import position
from fieldpost.allied.events import Moved
from fieldpost.allied.steps.parts import Unit, card_of
from fieldpost.allied.steps.paying import army_moves
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sides import casualties


def parachute_troops(now: Round) -> None:
    for card in now.played("Parachute Troops"):
        for task in army_moves(now, card.player):
            route = task.order.route
            if (
                task.open
                and task.permit != card.order.card
                and len(route) == 3
                and card.order.arguments in (route, ("", "", ""))
                and now.foreign(card.player, route[1])
                and route[0] in now.provinces
                and route[2] in now.provinces
            ):
                task.permit = card.order.card
                card.done()
                break
        else:
            card.annul("No army is ordered over a foreign province, as in `A WEU-CEU-EEU`.")


def arms_traders(now: Round) -> None:
    for card in now.played("Year of the Arms Trader"):
        player, route = card.player, tuple(filter(None, card.order.arguments))
        marching = [army for army in now.moving if army.player == player]
        if len(route) > 1:
            armies = [army for army in marching if army.route == route]
        elif route:
            armies = _standing(now, player, route[0])
        else:
            armies = [army for army in marching if now.foreign(player, army.target)]
            armies += _standing(now, player, now.seat(player))
        if army := next((army for army in armies if not army.extra), None):
            army.extra = card_of(card).amount
            card.done()
        else:
            card.annul(f"{player} has no army that stands or moves so.")


def _standing(now: Round, player: str, code: str) -> list[Unit]:
    return now.own_units(player, code) if code in now.provinces else []


def mine_fields(now: Round) -> None:
    for card in now.played("Mine Field"):
        own, other = card.order.arguments
        if other not in position.neighbours(now.provinces, own, card.player):
            card.annul(f"{own} has no border with {other}.")
            continue
        for step in ((own, other), (other, own)):
            crossing = [u for u in now.moving if step in pairwise(u.route) and not u.parachuting]
            for army in casualties(now, crossing, 1):
                now.kill(army, card.order.card, "-".join(step))
                card.done()


def tactical_retreats(now: Round) -> None:
    for card in now.played("Tactical Retreat"):
        player, (code, named) = card.player, card.order.arguments
        near = position.neighbours(now.provinces, code, player)
        refuge = next((one for one in near if now.owns(player, one) and named in ("", one)), "")
        if not refuge:
            card.annul(f"It needs a province of {player}'s next to {code} to retreat to.")
        elif any(laid.field == code for laid in now.suffers(player, "Road Blocks")):
            card.annul(f"Road Blocks stop moves out of {code}.")
        elif code not in now.attacked:
            card.lapse(f"{code} was not attacked.")
        else:
            arriving = [u for u in now.moving if u.player == player and u.target == code]
            standing, now.units[code] = now.units[code], []
            now.moving += standing
            for army in (*standing, *arriving):
                army.route = (code, refuge)
                now.note(Moved(player, "army", army.route, 1, "retreat"))
            card.done()
