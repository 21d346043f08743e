"""Anti-aircraft fire."""

from collections.abc import Iterator
from itertools import groupby

from fieldpost.referee.battle.sides import plans
from fieldpost.referee.battle.volleys import Shooter, fire
from fieldpost.referee.events import Fired, Lost
from fieldpost.referee.factories import second_gun
from fieldpost.referee.game import Game
from fieldpost.referee.orders import LossOrder
from fieldpost.referee.state import Engagement, Leg, Phase
from fieldpost.referee.units import KINDS, Unit, UnitType, forces_of
from fieldpost.refusal import Refusal


def gun_value(game: Game, space: str) -> int:
    """The value of the one gun that fires in this space; 0 if none does."""
    if game.board[space].sea:
        return 0
    if game.hostile(space):
        return max((game.type_of(unit).gun for unit in game.enemies_in(space)), default=0)
    if game.state.phase is Phase.COMBAT_MOVEMENT and game.was_hostile(space):
        # Combat movement is simultaneous, so a gun overrun by a blitz still fires.
        return max((game.type_of(unit).gun for unit in game.units_in(space)), default=0)
    return 0


def draws_fire(game: Game, traits: UnitType, space: str) -> bool:
    """Whether aircraft of this type could be shot at here, in the present phase."""
    guns, phase = game.rules.guns, game.state.phase
    if phase is Phase.NONCOMBAT and guns.fire_in_noncombat == "never":
        return False
    if phase is Phase.COMBAT_MOVEMENT and not guns.fire_in_combat_movement:
        return False
    return traits.domain == "air" and not traits.evades_guns and gun_value(game, space) > 0


def under_fire(game: Game, units: list[Unit], space: str) -> list[Unit]:
    """Those that the gun here fires at: fighters first, and the most expendable of each kind."""
    targets = [unit for unit in units if draws_fire(game, game.type_of(unit), space)]
    if game.state.phase is Phase.NONCOMBAT and game.rules.guns.fire_in_noncombat == "at retreats":
        journeys = {unit: game.journey(unit) for unit in targets}
        targets = [
            u
            for u, j in journeys.items()
            if j.retreated and (j.route or (None,))[j.combat_steps] != space
        ]

    def rank(unit: Unit) -> tuple[int, ...]:
        return (
            KINDS.index(unit.kind),
            game.journey(unit).mission == "dropping",
            game.range_left(unit),
        )

    return sorted(targets, key=rank)


def shoot_each(game: Game, space: str, targets: list[Unit], in_round: int = 0) -> list[Unit]:
    """A die for each aircraft. Returns those that are hit."""
    value = gun_value(game, space)
    shots, hit = [], []
    for kind, alike in groupby(targets, lambda unit: unit.kind):
        flight = list(alike)
        (volley,) = fire(game, "defender", [Shooter(kind, value)] * len(flight))
        shots.append(volley)
        if game.rules.low_luck:
            hit += flight[: volley.hits]
        else:
            hit += [unit for unit, face in zip(flight, volley.faces, strict=True) if face <= value]
    game.tell(Fired(space, in_round, "defender", "gun", shots, len(hit)))
    return hit


def shoot_together(game: Game, space: str, aircraft: int, in_round: int = 0) -> int:
    """One volley at them all. Returns the hits, which their owner shares out."""
    shots = fire(game, "defender", [Shooter("aa", gun_value(game, space))] * aircraft)
    game.tell(Fired(space, in_round, "defender", "gun", shots, shots[0].hits))
    return shots[0].hits


def crowded_guns(game: Game) -> Iterator[Refusal]:
    """Where a territory holds one gun: a fault for each that an order has brought to another."""
    if not game.rules.guns.one_a_territory:
        return
    for space in {space for space, unit in game.own_units() if game.type_of(unit).gun}:
        guns = [u for u in game.units_in(space) if game.type_of(u).gun and not u.aboard]
        for step in sorted(game.journey(gun).step for gun in guns)[1:]:
            if step:
                refusal = second_gun(space)
                refusal.step = step
                yield refusal


def fire_at_overflights(game: Game) -> list[Engagement]:
    """As a movement phase closes: order by order, along each route.

    Returns the flights whose owner has yet to pick the losses.
    """
    flying = {u: space for space, u in game.own_units() if game.type_of(u).domain == "air"}
    undecided = []
    for leg in game.turn.legs:
        if leg.phase is game.state.phase:
            flight = [unit for unit in flying if unit.id in leg.units]
            if game.rules.guns.each_aircraft_has_its_die:
                _each_for_itself(game, leg, flight, flying)
            elif flak := _all_together(game, leg, flight, flying):
                undecided.append(flak)
    return undecided


def _passing(game: Game, leg: Leg, flight: list[Unit], index: int) -> list[Unit]:
    """Where a flight ends, the gun fires in the battle or the raid instead."""
    if index == len(leg.route) - 1:
        flight = [unit for unit in flight if game.journey(unit).step != leg.step]
    return under_fire(game, flight, leg.route[index])


def _each_for_itself(game: Game, leg: Leg, flight: list[Unit], flying: dict[Unit, str]) -> None:
    for index, over in enumerate(leg.route[1:], 1):
        if targets := _passing(game, leg, [unit for unit in flight if unit in flying], index):
            _bring_down(game, over, shoot_each(game, over, targets), flying)


def _all_together(
    game: Game, leg: Leg, flight: list[Unit], flying: dict[Unit, str]
) -> Engagement | None:
    mixed = len({unit.kind for unit in flight}) > 1
    arrives = all(game.journey(unit).step == leg.step for unit in flight)
    choice_waits = mixed and arrives and leg.phase is Phase.COMBAT_MOVEMENT
    owed = 0
    for index, over in enumerate(leg.route[1:], 1):
        targets = _passing(game, leg, [unit for unit in flight if unit in flying], index)
        if len(targets) > owed:
            hits = shoot_together(game, over, len(targets) - owed)
            if choice_waits and owed + hits < len(targets):
                owed += hits
            else:
                _bring_down(game, over, _in_order_of_loss(game, targets)[: owed + hits], flying)
                owed = 0
    ids = tuple(unit.id for unit in flight)
    return Engagement("flak", leg.route[-1], aircraft=ids, hits=owed) if owed else None


def _in_order_of_loss(game: Game, aircraft: list[Unit]) -> list[Unit]:
    """By the order given for the battle that they retreat from, if there was one."""
    journey = game.journey(aircraft[0])
    orders = plans(game, journey.route[journey.combat_steps], game.mover, LossOrder)
    kinds = [mention.kind for mention in orders[-1][1].mentions or ()] if orders else []
    return sorted(aircraft, key=lambda unit: [*kinds, unit.kind].index(unit.kind))


def _bring_down(game: Game, over: str, hit: list[Unit], flying: dict[Unit, str]) -> None:
    if hit:
        game.tell(Lost(over, forces_of(hit), "gun"))
    for unit in hit:
        game.remove(flying.pop(unit), [unit])
