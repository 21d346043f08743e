"""The turn's battles, and the order in which they may be fought."""

from typing import Literal

from fieldpost.referee.battle.sides import attackers_in, defenders_in, raiders_in
from fieldpost.referee.board import alphabetical
from fieldpost.referee.game import Game
from fieldpost.referee.state import Engagement
from fieldpost.referee.units import Unit


def landings(game: Game) -> dict[str, tuple[str, ...]]:
    """For each territory that troops are to assault from the sea, the zones they come from."""
    zones: dict[str, dict[str, None]] = {}
    for leg in game.turn.legs:
        zone, territory = leg.route[0], leg.route[-1]
        if game.turn.journeys[leg.units[0]].landing == territory and game.was_foreign(territory):
            zones.setdefault(territory, {})[zone] = None
    return {territory: tuple(found) for territory, found in zones.items()}


def engagements(game: Game) -> tuple[Engagement, ...]:
    """What combat movement, as it stands, leads to."""
    found = [Engagement("rocket", at) for at in dict.fromkeys(game.turn.rockets.values())]
    by_sea = landings(game)
    for space in dict.fromkeys([*(space for space, _ in game.own_units()), *by_sea]):
        if game.board[space].sea:
            if (stance := stance_in(game, space, attackers_in(game, space))) is not None:
                found.append(Engagement("sea", space, optional=stance))
            continue
        if game.was_hostile(space) and raiders_in(game, space):
            found.append(Engagement("raid", space))
        if game.hostile(space) and (attackers_in(game, space) or space in by_sea):
            found.append(Engagement("land", space, by_sea.get(space, ())))
        elif space in game.state.contested:
            attackers = attackers_in(game, space)
            if space in by_sea or any(game.journey(unit).steps for unit in attackers):
                found.append(Engagement("land", space, by_sea.get(space, ())))
            elif attackers and defenders_in(game, space):
                found.append(Engagement("land", space, optional="ignore"))
    return tuple(found)


def will_fight(game: Game, zone: str) -> bool:
    """Whether the mover's units there will be in a battle, unless it says otherwise."""
    return stance_in(game, zone, attackers_in(game, zone)) in ("", "attack")


def stance_in(
    game: Game, zone: str, attackers: list[Unit]
) -> Literal["", "attack", "ignore"] | None:
    """None where there can be no battle, empty where there must be, or else the default."""
    enemies = game.enemy_ships_in(zone)
    own = attackers if enemies else []
    landing = any(unit.aboard and game.journey(unit).landing for unit in game.own_in(zone))
    if not own:
        return "ignore" if enemies and landing else None
    arrivals = [game.type_of(unit) for unit in own if game.journey(unit).steps]
    if game.hostile(zone):
        lurking = game.rules.submarines.slip_past == "and stay" and not arrivals and not landing
        lurking = lurking and all(game.type_of(unit).submarine for unit in own)
        return "ignore" if lurking and not any(game.type_of(e).destroyer for e in enemies) else ""
    keen = any(t.domain == "air" or (t.warship and not landing) for t in arrivals)
    return "attack" if keen else "ignore"


def open_to_fight(game: Game) -> list[Engagement]:
    """Those that may come next, in the order that a record takes them.

    Rockets and raids come first; then each landing,
    its sea battle before its land battle; then the rest. Within that, spaces named in
    instructions go first, the others alphabetically.
    """
    named: dict[str, int] = {}
    for plan in game.turn.plans:
        named.setdefault(plan.instruction.space, plan.step)

    def rank(engagement: Engagement) -> tuple[float, str, bool]:
        spaces = (engagement.space, *engagement.zones)
        first = min(named.get(space, float("inf")) for space in spaces)
        return first, alphabetical(engagement.space), engagement.kind != "rocket"

    waiting = sorted(game.turn.engagements, key=rank)
    if strikes := [one for one in waiting if one.kind in ("rocket", "raid")]:
        return strikes
    assaults = []
    for landing in [one for one in waiting if one.zones]:
        assaults += [one for one in waiting if one.space in landing.zones] or [landing]
    return list(dict.fromkeys(assaults)) or waiting
