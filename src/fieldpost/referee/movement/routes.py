"""The ways that a type of unit may take across the board."""

from collections.abc import Iterator
from itertools import pairwise

from fieldpost.referee.annexes import require_built
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import draws_fire
from fieldpost.referee.points import movement as points
from fieldpost.referee.state import Phase
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

Route = tuple[str, ...]


def find_route(
    game: Game, traits: UnitType, stops: Route, avoid: frozenset[str] = frozenset()
) -> Route:
    """The shortest legal route through these spaces, and of those the safest.

    It violates no neutral that is not among them. Aircraft also go round `avoid`.
    """
    if not traits.move:
        raise Refusal("movement-range", f"A {traits.name} never moves.")
    for space in stops[1:]:
        require_built(game, space)
        if refusal := _terrain_bars(game, traits, space):
            raise refusal
    route, stops = stops[:1], _through_gates(game, traits, stops) if game.board.annexes else stops
    for here, there in pairwise(stops):
        if here == there:
            raise Refusal("movement-route", f"A move from {here} must lead to another space.")
        if game.board.free_steps((here, there)) or (
            len(stops) > 2 and there in game.board[here].borders
        ):
            route += (there,)
        elif traits.domain == "air":
            route += _flight(game, traits, here, there, avoid)[1:]
        else:
            route += _march(game, traits, here, there)[1:]
        if game.board.length(route) > traits.move:
            raise out_of_range(game, traits, route, traits.move)
    for index, (here, there) in enumerate(pairwise(route)):
        if refusal := (index and halt(game, traits, here)) or bar(game, traits, here, there):
            raise refusal
    return route


def _through_gates(game: Game, traits: UnitType, stops: Route) -> Route:
    """With the space by which each annex among them is entered and left."""

    def gate(name: str) -> str:
        space = game.board[name]
        return space.faces if space.annex_of and traits.domain == "sea" else space.annex_of or name

    whole = stops[:1]
    for here, there in pairwise(stops):
        between = (name for name in (gate(here), gate(there)) if name not in (here, there))
        whole += (*dict.fromkeys(between), there) if here != there else (there,)
    return whole


def surface_routes(game: Game, traits: UnitType, origin: str, steps: int) -> Iterator[Route]:
    """Every legal route on land or sea of up to so many moves, shortest first."""
    if traits.domain != "sea" or not game.board.annexes:
        yield from _onward(game, traits, (origin,), steps)
        return
    start = (origin, game.board[origin].faces) if game.board[origin].annex_of else (origin,)
    if len(start) > 1 and bar(game, traits, origin, start[1]):
        return
    for route in (start, *_onward(game, traits, start, steps)):
        if len(route) > 1:
            yield route
        if len(route) == 1 or not halt(game, traits, route[-1]):
            for annex in game.board.annexes_at(route[-1]):
                if annex != origin and not bar(game, traits, route[-1], annex):
                    yield (*route, annex)


def _onward(game: Game, traits: UnitType, start: Route, steps: int) -> Iterator[Route]:
    routes = [start]
    for _ in range(steps):
        routes = [
            (*route, there)
            for route in routes
            if len(route) == 1 or not halt(game, traits, route[-1])
            for there in _neighbours(game, traits, route[-1])
            if not bar(game, traits, route[-1], there)
        ]
        yield from sorted(routes, key=lambda route: sum(map(game.was_foreign, route[1:-1])))


def out_of_range(game: Game, traits: UnitType, route: Route, left: int) -> Refusal:
    has = f"has {left}" if left == traits.move else f"has {left} of its {traits.move} left"
    moves = "1 move" if (length := game.board.length(route)) == 1 else f"{length} moves"
    return Refusal(
        "movement-range",
        f"{' > '.join(route)} takes {moves}, and the {traits.name} {has}."
        + " It goes further with a tank in the same order, one for one." * traits.rides_with_tanks,
    )


def bar(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    """Why a unit may not cross this border."""
    if refusal := canal_bars(game, game.mover, traits, here, there) or bounds_bar(game, there):
        return refusal
    if game.state.phase is Phase.NONCOMBAT and traits.domain != "air":
        if game.hostile(there) and not _slips_past(game, traits):
            return Refusal(
                "noncombat-hostile", f"{there} is hostile: only a combat move may enter it."
            )
        if game.is_enemy(game.state.owners.get(there)):
            return Refusal("convoy", f"The enemy holds {there}: only a combat move may enter it.")
    for veto in game.rules.entry_vetoes + points.entry_veto(game):
        if refusal := veto(game, traits, here, there):
            return refusal
    return None


def canal_bars(game: Game, power: str, traits: UnitType, here: str, there: str) -> Refusal | None:
    canal = game.board.canals.get(frozenset((here, there)))
    if canal and canal.shut:
        return Refusal("movement-canal", f"Nothing passes between {here} and {there}.")
    if not canal or traits.domain != "sea":
        return None
    if all(game.side_held(power, bank) for bank in canal.needs):
        return None
    return Refusal(
        "movement-canal",
        f"The {canal.name} is open only to a side that held {' and '.join(canal.needs)} "
        "when the turn began.",
    )


def bounds_bar(game: Game, there: str) -> Refusal | None:
    militia = game.rules.militias.get(game.mover)
    if militia and there not in militia.bounds:
        return Refusal(
            "militia", f"{game.mover}'s units stay within {', '.join(sorted(militia.bounds))}."
        )
    if not game.is_neutral(there):
        return None
    if game.rules.neutral_fee is None:
        return _inviolable(there)
    if game.state.phase is Phase.NONCOMBAT:
        return Refusal("movement-neutral", f"{there} is neutral: only a combat move violates it.")
    return None


def _inviolable(name: str) -> Refusal:
    return Refusal("movement-neutral", f"{name} is neutral: nothing enters or flies over it.")


def _slips_past(game: Game, traits: UnitType) -> bool:
    return traits.submarine and game.rules.submarines.slip_past != "never"


def halt(game: Game, traits: UnitType, space: str) -> Refusal | None:
    """Why a unit that has entered this space may not go on."""
    if traits.domain == "air":
        return None
    if game.board[space].annex_of:
        return Refusal("movement-stop", f"Entering {space} ends a {traits.name}'s move.")
    violating = game.is_neutral(space) or space in game.turn.violated
    if violating and game.state.phase is Phase.COMBAT_MOVEMENT:
        return Refusal("movement-neutral", f"A {traits.name} stops in a neutral such as {space}.")
    if space in game.state.contested:
        return Refusal("movement-stop", f"{space} is contested, so the {traits.name} stops there.")
    if not game.hostile(space):
        return None
    enemies = game.enemies_in(space)
    if _slips_past(game, traits):
        if any(game.type_of(enemy).destroyer for enemy in enemies):
            return Refusal(
                "movement-submarine", f"A submarine must stop at the enemy destroyer in {space}."
            )
        return None
    if not traits.blitzes:
        return Refusal("movement-stop", f"{space} is hostile, so the {traits.name} stops there.")
    for enemy in map(game.type_of, enemies):
        if enemy.fights or game.rules.guns.stop_a_blitz:
            return Refusal(
                "movement-blitz",
                f"{space} holds an enemy {enemy.name}, so a blitz stops there.",
            )
    return None


def _terrain_bars(game: Game, traits: UnitType, name: str) -> Refusal | None:
    space = game.board[name]
    if space.impassable:
        return _inviolable(name)
    if traits.domain == "sea" and not space.sea:
        return Refusal("movement-terrain", f"{name} is land, and ships keep to sea zones.")
    if traits.domain == "land" and space.sea:
        return Refusal(
            "movement-terrain",
            f"Land units cross {name} only by transport: one order boards, one sails, one lands.",
        )
    return None


def _neighbours(game: Game, traits: UnitType, name: str) -> list[str]:
    spaces = game.board.spaces
    at_sea = traits.domain == "sea"
    return [n for n in spaces[name].borders if spaces[n].sea == at_sea and not spaces[n].impassable]


def _march(game: Game, traits: UnitType, origin: str, goal: str) -> Route:
    if goal in game.board[origin].borders and not bar(game, traits, origin, goal):
        return origin, goal
    legal = [r for r in _onward(game, traits, (origin,), traits.move) if r[-1] == goal]
    if legal:
        shortest = [route for route in legal if len(route) == len(legal[0])]
        # A combat move to a friendly space is legal only if it takes something on the way.
        needs_prize = game.state.phase is Phase.COMBAT_MOVEMENT and not game.was_foreign(goal)
        prizes = [route for route in shortest if game.is_enemy(game.state.owners.get(route[1]))]
        return (prizes if needs_prize and prizes else shortest)[0]
    # No legal way: the shortest one over the bare map will show what stands in it.
    seen = {origin}
    frontier: list[Route] = [(origin,)]
    for route in frontier:
        for there in _neighbours(game, traits, route[-1]):
            if there == goal:
                return (*route, there)
            if there not in seen:
                seen.add(there)
                frontier.append((*route, there))
    raise Refusal(
        "movement-route",
        f"No land route joins {origin} and {goal}. Board a transport with "
        f"`1 {traits.kind} from {origin} to ZONE`, sail, and land.",
    )


def _flight(game: Game, traits: UnitType, origin: str, goal: str, avoid: frozenset[str]) -> Route:
    distance = game.board.flight_distances(goal, (game.no_fly_spaces() | avoid) - {origin})
    if origin not in distance:
        raise bar(game, traits, origin, goal) or Refusal(
            "movement-route", f"No open airway joins {origin} and {goal}."
        )
    best: dict[str, tuple[int, Route]] = {origin: (0, (origin,))}
    for left in reversed(range(distance[origin])):
        ahead: dict[str, tuple[int, Route]] = {}
        for here, (guns, route) in best.items():
            for there in game.board.airways(here):
                if distance.get(there) == left:
                    risk = guns + draws_fire(game, traits, there)
                    if there not in ahead or risk < ahead[there][0]:
                        ahead[there] = (risk, (*route, there))
        best = ahead
    return best[goal][1]


def quiet_flights(game: Game, traits: UnitType, origin: str, steps: int) -> dict[str, Route]:
    """The shortest flight to each space in range that passes over no gun."""
    routes: dict[str, Route] = {origin: (origin,)}
    frontier, closed = [origin], game.no_fly_spaces()
    for here in frontier:
        if len(routes[here]) > steps or (here != origin and draws_fire(game, traits, here)):
            continue
        for there in game.board.airways(here):
            if there not in routes and there not in closed:
                routes[there] = (*routes[here], there)
                frontier.append(there)
    return routes
