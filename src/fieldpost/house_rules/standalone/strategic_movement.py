from collections.abc import Iterator
from itertools import pairwise

from fieldpost.house_rules import Game, HouseRule, Memory, page
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.board import alphabetical
from fieldpost.referee.house.lines import Basket, Heading, Shelf
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.command import pick
from fieldpost.referee.movement.moves import tell_moved
from fieldpost.referee.movement.routes import Route, bar
from fieldpost.referee.orders import Lot
from fieldpost.referee.state import Leg, Phase
from fieldpost.referee.units import Unit, forces_of, forces_text
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "strategic-movement",
    "Strategic movement",
    GROUP,
    "After placing, a power redeploys a few land units up to two spaces. Bombing its capital "
    "makes them fewer.",
    """
    A power that holds its capital has half the capital's value in points each turn, after its
    factory's damage is taken off, rounded down. A point moves one land unit under `Redeployment:`,
    each unit once, even one that is new or has fought. It goes through friendly territories, new
    conquests included, or from shore to shore across one zone that is not hostile and holds a
    warship of its own power. A gun that has just been captured or has fired a rocket stays put.
    """,
)
REDEPLOYMENT = Heading("Redeployment", Phase.PLACING, closes_phase=True)
MOVED = Memory("strategic-movement", tuple[int, ...], tuple[int, ...](), for_a_turn=True)


def points_left(game: Game) -> int:
    capital = game.capital_of(game.mover)
    if not capital or not game.holds_capital(game.mover):
        return 0
    points = (game.board[capital].value - game.state.damage.get(capital, 0)) // 2
    return max(points - len(MOVED.of(game)), 0)


@RULE.order(
    REDEPLOYMENT,
    "{units:units} from {origin:space} to {destination:space}[ via {via:spaces}]",
    label="Redeploy, which ends placing",
)
def redeploy(
    game: Game, units: tuple[Lot, ...], origin: str, destination: str, via: tuple[str, ...] = ()
) -> None:
    if (cost := sum(lot.count for lot in units)) > (left := points_left(game)):
        raise RULE.refusal(
            f"That takes {cost} of {game.mover}'s points, and it has {left}. A power that holds "
            "its capital has half its value each turn, after damage."
        )
    able = _able_in(game, origin)
    if not (troops := pick(game, units, able, origin)):
        raise RULE.refusal(
            f"Land units are redeployed, each once a turn. In {origin} that leaves "
            f"{forces_text(forces_of(able))}."
        )
    ways = [way for way in _ways(game, origin) if way[-1] == destination and via in ((), way[1:-1])]
    faults = [next(filter(None, (_bar(game, u, way) for u in troops)), None) for way in ways]
    if all(faults):
        raise next(filter(None, faults), None) or RULE.refusal(
            f"{destination} is no territory within two spaces of {origin}"
            f"{' by that way' * bool(via)}, over friendly land or across one sea zone."
        )
    route = ways[faults.index(None)]
    ids = tuple(unit.id for unit in troops)
    game.carry(troops, origin, destination)
    game.turn.legs += (Leg(game.state.step, game.state.phase, ids, route),)
    MOVED.set(game, MOVED.of(game) + ids)
    tell_moved(game, troops, route)


@redeploy.offered
def _redeployments(game: Game) -> Iterator[Values]:
    left = points_left(game)
    for origin in sorted(game.state.units, key=alphabetical) if left else ():
        able = _able_in(game, origin)
        samples = {(unit.power, unit.kind): unit for unit in able}
        reach: dict[str, set[tuple[str, str]]] = {}
        for way in _ways(game, origin) if able else ():
            going = {sort for sort, unit in samples.items() if not _bar(game, unit, way)}
            reach[way[-1]] = max(reach.get(way[-1], going), going, key=len)
        mixed = any(unit.power != game.mover for unit in able)
        for destination in sorted(reach, key=alphabetical):
            forces = forces_of(u for u in able if (u.power, u.kind) in reach[destination])
            if shelves := tuple(
                Shelf(army, dict.fromkeys(army, 1), power if mixed else None)
                for power, army in forces.items()
            ):
                yield {"units": Basket(shelves, left), "origin": origin, "destination": destination}


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if game.capital_of(game.mover):
        left = points_left(game)
        yield f"{game.mover} can redeploy {left} land unit{'s' * (left != 1)} after placing."


def _able_in(game: Game, space: str) -> list[Unit]:
    moved = MOVED.of(game)
    return [
        unit
        for unit in game.own_in(space)
        if game.type_of(unit).domain == "land" and game.type_of(unit).move
        if not unit.aboard and not game.journey(unit).spent and unit.id not in moved
    ]


def _ways(game: Game, origin: str) -> list[Route]:
    """Those of up to two steps that end on other land: the shortest first, and then by land."""
    board = game.board
    near = sorted(board[origin].borders, key=lambda name: board[name].sea)
    ways: list[Route] = [(origin, name) for name in near]
    ways += [(origin, name, far) for name in near for far in board[name].borders if far != origin]
    return [way for way in ways if not board[way[-1]].sea]


def _bar(game: Game, unit: Unit, way: Route) -> Refusal | None:
    for here, there in pairwise(way):
        if game.board[there].sea:
            ships = (ship for ship in game.units_in(there) if game.type_of(ship).warship)
            if game.hostile(there) or all(ship.power != unit.power for ship in ships):
                return RULE.refusal(
                    f"{there} is crossed only if it is not hostile, and holds a warship of "
                    f"{unit.power}'s."
                )
        elif not game.is_friend(game.state.owners.get(there)) or game.hostile(there):
            return RULE.refusal(f"Units are redeployed through friendly land, and {there} is not.")
        elif refusal := bar(game.seen_by(unit.power), game.type_of(unit), here, there):
            return refusal
    return game.cannot_stay(unit.power, unit.kind, way[-1])
