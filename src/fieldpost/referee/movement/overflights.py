"""Guns firing at aircraft that pass over them, as a movement phase closes."""

from msgspec.structs import replace

from fieldpost.referee.battle.sides import plans
from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Lost
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import (
    gun_value,
    in_firing_order,
    shoot_each,
    shoot_together,
    under_fire,
)
from fieldpost.referee.orders import Lose, LossOrder
from fieldpost.referee.state import Flak, Phase, Question
from fieldpost.referee.units import Unit, forces_of, units_text
from fieldpost.refusal import Refusal


def aim_guns(game: Game) -> None:
    """Settle which gun fires at which aircraft, and in what order."""
    together = not game.rules.guns.each_aircraft_has_its_die
    flying = _flying(game)
    passes: dict[tuple[object, ...], list[int]] = {}
    places: dict[tuple[object, ...], tuple[int, int, str]] = {}
    for leg in game.turn.legs:
        for number in filter(
            flying.__contains__, leg.units if leg.phase is game.state.phase else ()
        ):
            unit = flying[number][1]
            # Where a flight ends, the gun fires in the battle or the raid instead.
            crossed = leg.route[1:-1] if game.journey(unit).step == leg.step else leg.route[1:]
            for index, over in enumerate(crossed):
                if not under_fire(game, [unit], over):
                    continue
                earlier = [key for key, aircraft in passes.items() if number in aircraft]
                again = sum(key[0] == over for key in earlier)
                key = (over, again) if together else (over, leg.step, index)
                place = (len(earlier), 0, over) if together else (leg.step, index, over)
                passes.setdefault(key, []).append(number)
                places[key] = max(place, places.get(key, place))
    order = sorted(passes, key=lambda key: (places[key][:2], alphabetical(places[key][2])))
    game.turn.flak = tuple(
        Flak(places[key][2], gun_value(game, places[key][2]), tuple(passes[key])) for key in order
    )


def fire_guns(game: Game) -> Question | None:
    """Go on until all have fired, or the mover has a loss to pick."""
    turn = game.turn
    while turn.flak:
        flak, targets = turn.flak[0], in_order_of_loss(game)
        if targets and game.rules.guns.each_aircraft_has_its_die:
            _bring_down(
                game, shoot_each(game, flak.over, flak.value, in_firing_order(game, targets))
            )
        elif targets:
            hits = flak.hits
            if hits is None:
                hits = shoot_together(game, flak.over, flak.value, len(targets))
            if (
                0 < hits < len(targets)
                and len(choices(game)) > 1
                and game.state.phase is Phase.COMBAT
            ):
                turn.flak = (replace(flak, hits=hits), *turn.flak[1:])
                return Question("flak", game.mover, flak.over)
            _bring_down(game, targets[:hits])
        turn.flak = turn.flak[1:]
    return None


def lose_one(game: Game, order: Lose) -> None:
    pins = {pin.unit for pin in order.using}
    targets = in_order_of_loss(game)
    meant = [u for u in targets if u.kind == order.units[0].kind and (not pins or u.id in pins)]
    if not meant or sum(lot.count for lot in order.units) != 1:
        raise Refusal("combat-losses", f"Lose one at a time of {units_text(targets)}.")
    _bring_down(game, meant[:1])
    flak = game.turn.flak[0]
    game.turn.flak = (replace(flak, hits=(flak.hits or 0) - 1), *game.turn.flak[1:])


def choices(game: Game) -> list[tuple[str, Unit]]:
    """One aircraft under the present gun for each kind and destination."""
    flying = _flying(game)
    found: dict[tuple[str, str], tuple[str, Unit]] = {}
    for unit in in_order_of_loss(game):
        found.setdefault((flying[unit.id][0], unit.kind), flying[unit.id])
    return list(found.values())


def in_order_of_loss(game: Game) -> list[Unit]:
    """Those under the present gun: by an order given for their battle, or else the cheapest."""
    flying, flak = _flying(game), game.turn.flak[0]
    aircraft = [flying[number][1] for number in flak.aircraft if number in flying]
    journeys = map(game.journey, aircraft)
    battles = dict.fromkeys([flak.over, *(j.route[j.combat_steps] for j in journeys)])
    given = [order for space in battles for _, order in plans(game, space, game.mover, LossOrder)]
    kinds = [mention.kind for order in given for mention in order.mentions or ()]

    def rank(unit: Unit) -> tuple[int, ...]:
        mentioned = [*kinds, unit.kind].index(unit.kind)
        return mentioned, game.rules.units[unit.kind].cost, game.range_left(unit)

    return sorted(aircraft, key=rank)


def _flying(game: Game) -> dict[int, tuple[str, Unit]]:
    return {u.id: (space, u) for space, u in game.own_units() if game.type_of(u).domain == "air"}


def _bring_down(game: Game, hit: list[Unit]) -> None:
    if hit:
        game.tell(Lost(game.turn.flak[0].over, forces_of(hit), "gun"))
    flying = _flying(game)
    for unit in hit:
        game.remove(flying[unit.id][0], [unit])
