"""Units as the board shows them: like with like, and cargo on its ship."""

from collections.abc import Hashable, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct

from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import bag
from fieldpost.referee.movement.readiness import cannot_land, cannot_travel, has_way_left
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, rank_of

_FACTS = attrgetter(*(name for name in Unit.__struct_fields__ if name != "id"))


class Stack(Struct, omit_defaults=True):
    kind: str
    power: str
    ids: list[int]
    movable: bool = False
    """Its power can give it an order now."""
    spent: bool = False
    """It has moved or fought, and can do no more in this phase."""
    range_left: int | None = None
    """Only for a unit that has moved and can go on."""
    damaged: bool = False
    submerged: bool = False
    bombing: bool = False
    landing: str | None = None
    """Cargo that goes ashore there if the sea battle is won."""
    commander: str | None = None
    """Another power, in whose turn it moves."""
    cargo: list["Stack"] = []
    """Of all these ships together. Each carries an equal share, in the order of the ids."""


MOST_AT_REST = 20_000
_at_rest: dict[Hashable, tuple[set[str], list[Stack]]] = {}
"""Units that nobody can give an order look the same in any position, and most spaces hold such."""


def stacks_of(game: Game, space: str, units: tuple[Unit, ...]) -> list[Stack]:
    """Views share them, so they must not be changed."""
    if not units:
        return []
    key, on_duty = (game.rules.powers, units), {game.mover, *game.turn.on_call}
    commanders, stacks = _at_rest.get(key) or ({u.commander or u.power for u in units}, None)
    if game.turn.enlisted or not on_duty.isdisjoint(commanders):
        return _stacked(game, space, units)
    if stacks is None:
        if len(_at_rest) >= MOST_AT_REST:
            _at_rest.clear()
        _at_rest[key] = commanders, (stacks := _stacked(game, space, units))
    return stacks


def _stacked(game: Game, space: str, units: Sequence[Unit]) -> list[Stack]:
    """Aircraft on a carrier are stacks of their own; land units at sea are their ship's cargo."""
    outside: list[Unit] = []
    holds: dict[int, list[Unit]] = {}
    for unit in units:
        if unit.aboard and game.type_of(unit).domain != "air":
            holds.setdefault(unit.aboard, []).append(unit)
        else:
            outside.append(unit)
    return _grouped(game, space, sorted(outside, key=attrgetter("id")), holds)


def _grouped(
    game: Game, space: str, units: list[Unit], holds: Mapping[int, list[Unit]]
) -> list[Stack]:
    groups: dict[Hashable, Stack] = {}
    journeys, enlisted = game.turn.journeys, game.turn.enlisted
    alike: dict[Hashable, Stack] = {}
    for unit in units:
        # Asking the rules about each of a hundred infantry would be slow.
        cargo = holds.get(unit.id, ())
        facts = _FACTS(unit), journeys.get(unit.id), unit.id in enlisted, tuple(cargo)
        if not (stack := alike.get(facts)):
            new = _stack(game, space, unit)
            load = bag(_looks(_stack(game, space, item)) for item in cargo) if cargo else None
            stack = alike[facts] = groups.setdefault((_looks(new), load), new)
        stack.ids.append(unit.id)
    stacks, powers = list(groups.values()), game.rules.powers
    for stack in stacks if holds else ():
        carried = [item for ship in stack.ids for item in holds.get(ship, ())]
        stack.cargo = _grouped(game, space, carried, {})
    return sorted(stacks, key=lambda stack: (powers.index(stack.power), rank_of(stack.kind)))


def _looks(stack: Stack) -> Hashable:
    marks = (stack.movable, stack.spent, stack.damaged, stack.submerged, stack.bombing)
    return stack.kind, stack.power, stack.commander, stack.range_left, stack.landing, marks


def _stack(game: Game, space: str, unit: Unit) -> Stack:
    stack = Stack(unit.kind, unit.power, [], damaged=bool(unit.hits), submerged=unit.submerged)
    stack.commander = None if unit.id in game.turn.enlisted else unit.commander
    journey = game.journey(unit)
    moving = game.state.phase in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT)
    if not game.may_order(unit) or game.state.winner:
        return stack
    stack.bombing = journey.mission in ("bombing", "escorting") and game.state.phase.before(
        Phase.NONCOMBAT
    )
    if unit.aboard and game.type_of(unit).domain != "air":
        (ship,) = game.find(space, [unit.aboard])
        stack.landing = journey.landing if game.state.phase.before(Phase.NONCOMBAT) else None
        stack.movable = moving and not cannot_land(game, unit, ship, None)
    elif moving:
        stack.movable = has_way_left(game, unit, space) and not cannot_travel(game, unit, space)
        stack.spent = not stack.movable and bool(
            journey.steps or journey.fought or journey.beaches or journey.spent
        )
        stack.range_left = game.range_left(unit) if stack.movable and journey.steps else None
    return stack
