"""Battles on a border and in a field. There are no dice."""

from collections import defaultdict
from collections.abc import Collection

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.events import Battle, Force, Side, Unhelped
from fieldpost.allied.steps import strength
from fieldpost.allied.steps.parts import Unit, card_of
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sides import Party, by_player, casualties, form


def on_borders(now: Round) -> None:
    """Borderland Battles, between two players' units that take opposite steps."""
    crossing: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for unit in now.moving:
        if not unit.parachuting and not (unit.kind == "fleet" and len(unit.route) > 2):
            crossing[unit.approach, unit.target].append(unit)
    for one, other in sorted(crossing):
        there, back = crossing[one, other], crossing.get((other, one))
        if one > other or not back or there[0].player == back[0].player:
            continue
        sides = [Party(units[0].player, units) for units in (there, back)]
        if _kamikaze(now, f"{one}-{other}", sides):
            continue
        for side in sides:
            strength.on_the_border(now, side)
        if not settle(now, (one, other), sides):
            for unit in (*there, *back):
                now.halt(unit, unit.field)


def in_field(now: Round, code: str) -> str | None:
    """Whoever may stay comes to stand, and the rest are left to retreat. Names a conqueror."""
    sides = form(now, code)
    while _kamikaze(now, code, sides):
        sides = form(now, code)
    _note_idle_helpers(now, code, sides)
    holder = sides[0] if sides else None
    if len(sides) > 1:
        strength.in_the_field(now, code, sides)
        holder = settle(now, (code,), sides) or (sides[0] if sides[0].defending else None)
    if holder is None:
        return None
    for unit in holder.units:
        if unit.route and unit.player == holder.leader:
            now.halt(unit, code)
    return holder.leader if code in PROVINCES and not holder.defending else None


def _note_idle_helpers(now: Round, code: str, sides: list[Party]) -> None:
    fighting = {unit.player for side in sides for unit in side.units}
    arriving = {unit.player: unit.helping for unit in now.moving if unit.target == code}
    for player, helping in arriving.items():
        if player and helping and player not in fighting:
            now.note(Unhelped(player, helping, code))


def settle(
    now: Round, fields: tuple[str, ...], sides: list[Party], *, no_retreat: bool = False
) -> Party | None:
    """The winner, left with its survivors. A tie has none."""
    first, second, *_ = sorted(sides, key=lambda side: -side.strength)
    lead = first.strength - second.strength
    fallen = {side: side.units if lead or no_retreat else [] for side in sides}
    saved_by = ""
    if lead:
        fallen[first] = casualties(now, first.units, len(first.units) - lead, [first.leader])
        if fallen[first] and len(fields) == 1 and (saved_by := _blitzkrieg(now, fields[0], first)):
            fallen[first].pop()
    kind = next(unit.kind for side in sides for unit in side.units)
    told = tuple(_told(side, set(fallen[side])) for side in sides)
    now.note(Battle(fields, kind, told, sides.index(first) if lead else None, saved_by))
    for side in sides:
        dead = set(fallen[side])
        for unit in fallen[side]:
            now.kill(unit)
        side.units = [unit for unit in side.units if unit not in dead]
    return first if lead else None


def _told(side: Party, fallen: Collection[Unit]) -> Side:
    forces = []
    for player, units in by_player(side.units).items():
        lost = [unit for unit in units if unit in fallen]
        forces.append(Force(player, len(units), len(lost), sum(unit.manned for unit in lost)))
    return Side(side.leader, side.defending, tuple(forces), tuple(side.boosts), side.strength)


def _blitzkrieg(now: Round, code: str, winner: Party) -> str:
    if code in PROVINCES and winner.leader and not winner.defending and not winner.has_helpers:
        for card in now.played("Blitzkrieg", winner.leader):
            if card.order.arguments[0] in ("", code):
                card.done()
                return card.order.card
    return ""


def _kamikaze(now: Round, where: str, sides: list[Party]) -> bool:
    """Whether one player's attacking fleets went down with their opponents."""
    for card in now.cards.get("Kamikaze", ()):
        for side in sides:
            pilots = [u for u in side.units if u.player == card.player and u.kind == "fleet"]
            others = [other for other in sides if other is not side]
            if side.defending or not pilots or not others:
                continue
            opposing = [unit for other in others for unit in other.units]
            hits = len(pilots) * card_of(card).amount
            hit = casualties(now, opposing, hits, [other.leader for other in others])
            for fleet in (*pilots, *sorted(hit, key=lambda unit: unit.player or "")):
                now.kill(fleet, card.order.card, where)
            card.done()
            return True
    return False
