"""The turn's battles, and the order in which they may be fought."""

from fieldpost.referee.battle.raids import raiders_in
from fieldpost.referee.battle.sides import attackers_in
from fieldpost.referee.board import alphabetical
from fieldpost.referee.game import Game
from fieldpost.referee.state import Engagement


def landings(game: Game) -> dict[str, tuple[str, ...]]:
    """For each hostile territory that troops are to land in, the zones they come from."""
    zones: dict[str, dict[str, None]] = {}
    for leg in game.turn.legs:
        zone, territory = leg.route[0], leg.route[-1]
        if game.turn.journeys[leg.units[0]].landing == territory and game.was_hostile(territory):
            zones.setdefault(territory, {})[zone] = None
    return {territory: tuple(found) for territory, found in zones.items()}


def engagements(game: Game) -> tuple[Engagement, ...]:
    """What combat movement, as it stands, leads to."""
    found = [Engagement("rocket", target) for target in game.turn.rockets.values()]
    by_sea = landings(game)
    for space in dict.fromkeys([*(space for space, _ in game.own_units()), *by_sea]):
        if not game.hostile(space):
            continue
        if raiders_in(game, space):
            found.append(Engagement("raid", space))
        if attackers_in(game, space) or space in by_sea:
            at_sea = game.board[space].sea
            found.append(Engagement("sea" if at_sea else "land", space, by_sea.get(space, ())))
    return tuple(found)


def open_to_fight(game: Game) -> list[Engagement]:
    """Those that may come next, in the order that a record takes them.

    Rockets and raids come first; then each landing, its sea battle before its land battle;
    then the rest. Within that, spaces named in instructions go first, the others alphabetically.
    """
    named: dict[str, int] = {}
    for plan in game.turn.plans:
        named.setdefault(plan.instruction.space, plan.step)

    def rank(engagement: Engagement) -> tuple[bool, float, str]:
        spaces = (engagement.space, *engagement.zones)
        first = min(named.get(space, float("inf")) for space in spaces)
        return engagement.kind != "rocket", first, alphabetical(engagement.space)

    waiting = sorted(game.turn.engagements, key=rank)
    if strikes := [one for one in waiting if one.kind in ("rocket", "raid")]:
        return strikes
    assaults = []
    for landing in [one for one in waiting if one.zones]:
        assaults += [one for one in waiting if one.space in landing.zones] or [landing]
    return list(dict.fromkeys(assaults)) or waiting
