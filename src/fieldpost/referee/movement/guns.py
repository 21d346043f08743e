"""Anti-aircraft fire."""

from collections.abc import Iterator
from itertools import groupby

from fieldpost.referee.battle.volleys import Shooter, fire
from fieldpost.referee.events import Fired
from fieldpost.referee.factories import second_gun
from fieldpost.referee.game import Game
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, UnitType, rank_of
from fieldpost.refusal import Refusal


def gun_value(game: Game, space: str) -> int:
    """The value of the one gun that fires in this space; 0 if none does."""
    if game.board[space].sea:
        return 0
    if game.hostile(space) or space in game.state.contested:
        return max((game.type_of(unit).gun for unit in game.enemies_in(space)), default=0)
    if game.state.phase.before(Phase.NONCOMBAT) and game.was_hostile(space):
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
    """Those of the units that the gun here fires at."""
    targets = [unit for unit in units if draws_fire(game, game.type_of(unit), space)]
    if game.state.phase is Phase.NONCOMBAT and game.rules.guns.fire_in_noncombat == "at retreats":
        journeys = {unit: game.journey(unit) for unit in targets}
        targets = [
            u
            for u, j in journeys.items()
            if j.retreated and (j.route or (None,))[j.combat_steps] != space
        ]
    return in_firing_order(game, targets)


def in_firing_order(game: Game, targets: list[Unit]) -> list[Unit]:
    """Fighters first, and the most expendable of each kind."""

    def rank(unit: Unit) -> tuple[tuple[int, str], bool, int]:
        return (
            rank_of(unit.kind),
            game.journey(unit).mission == "dropping" or bool(game.journey(unit).payload),
            game.range_left(unit),
        )

    return sorted(targets, key=rank)


def shoot_each(
    game: Game, space: str, value: int, targets: list[Unit], in_round: int = 0
) -> list[Unit]:
    """A die for each aircraft. Returns those that are hit."""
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


def shoot_together(game: Game, space: str, value: int, aircraft: int, in_round: int = 0) -> int:
    """One volley at them all. Returns the hits, which their owner shares out."""
    shots = fire(game, "defender", [Shooter("aa", value)] * aircraft)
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
