"""A battle on its own, away from any game: for odds, and for dice rolled for games elsewhere."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct

from fieldpost.referee.board import Board, Space
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot
from fieldpost.referee.points.battle import IN_A_ROUND
from fieldpost.referee.rules import Rules
from fieldpost.referee.setup import stow
from fieldpost.referee.state import Engagement, Leg, Phase, State
from fieldpost.referee.units import Unit

TERRITORY, ZONE = "the territory", "the sea zone"
HOME, HOME_WATERS = "home", "home waters"
"""Where the attackers come from."""
OPEN_SEA = "the open sea"
"""Where the defender's submarines can withdraw to."""


class Skirmish(Struct, frozen=True):
    """`notation.skirmishes` reads one from text, and checks that it could happen."""

    rules: Rules
    sea: bool
    attacker: str
    defender: str
    """The power that holds the territory."""
    attackers: tuple[Lot, ...]
    defenders: tuple[Lot, ...]
    """Every lot of either side names its power."""
    bombarding: tuple[Lot, ...]
    """With any, the land units come by sea."""
    technology: Mapping[str, tuple[str, ...]]

    @property
    def space(self) -> str:
        return ZONE if self.sea else TERRITORY


def is_staged(game: Game) -> bool:
    """Such a battle has no place or date: a rule that needs one takes it to be met."""
    return TERRITORY in game.board.spaces


def stage(skirmish: Skirmish, *, landing: bool = False) -> Game:
    """A game in its combat phase, in which `Fight(skirmish.space)` begins the battle."""
    game, space = _deploy(skirmish, 0), skirmish.space
    attackers = [unit for unit in game.own_in(space) if not unit.aboard]
    game.note(attackers, route=(HOME_WATERS if skirmish.sea else HOME, space), combat_steps=1)
    zones: tuple[str, ...] = ()
    if not skirmish.sea and (landing or skirmish.bombarding):
        troops = [unit for unit in attackers if game.type_of(unit).domain == "land"]
        game.note(troops, route=(ZONE, space), landing=space, ashore=True)
        ids = tuple(unit.id for unit in troops)
        game.turn.legs, zones = (Leg(0, Phase.COMBAT_MOVEMENT, ids, (ZONE, space)),), (ZONE,)
        _muster(game, ZONE, skirmish.bombarding)
    game.turn.engagements = (Engagement("sea" if skirmish.sea else "land", space, zones),)
    return game


def stage_raid(skirmish: Skirmish, value: int) -> Game:
    """The same for a raid on a factory in a territory of some value. Fighters are escorts."""
    game = _deploy(skirmish, value)
    if not any(game.type_of(unit).factory for unit in game.units_in(TERRITORY)):
        game.create(TERRITORY, skirmish.defender, "ic")
    for unit in game.own_in(TERRITORY):
        mission = "bombing" if game.type_of(unit).raids else "escorting"
        game.note([unit], route=(HOME, TERRITORY), combat_steps=1, mission=mission)
    game.turn.engagements = (Engagement("raid", TERRITORY),)
    return game


def _deploy(skirmish: Skirmish, value: int) -> Game:
    rules = _on_the_field(skirmish.rules, value)
    state = State(
        round=1,
        power=skirmish.attacker,
        phase=Phase.COMBAT,
        owners={HOME: skirmish.attacker, TERRITORY: skirmish.defender},
        units={},
        cash=dict.fromkeys(rules.powers, 0),
        technology={power: skirmish.technology.get(power, ()) for power in rules.powers},
        live=True,
    )
    game = Game(rules, state)
    _muster(game, skirmish.space, skirmish.attackers + skirmish.defenders)
    return game


def _muster(game: Game, space: str, lots: tuple[Lot, ...]) -> None:
    for lot in lots:
        assert lot.power
        led_by = game.mover if lot.power != game.mover and game.is_friend(lot.power) else None
        for _ in range(lot.count):
            ship = game.create(space, lot.power, lot.kind, hits=int(lot.damaged), commander=led_by)
            _load(game, space, ship, lot.cargo or ())


def _load(game: Game, zone: str, ship: Unit, cargo: tuple[Lot, ...]) -> None:
    for lot in cargo:
        for _ in range(lot.count):
            stow(game, zone, ship, lot)


@lru_cache(maxsize=256)
def _on_the_field(rules: Rules, value: int) -> Rules:
    spaces = (
        Space(TERRITORY, False, (HOME, ZONE), value=value),
        Space(HOME, False, (TERRITORY,)),
        Space(ZONE, True, (OPEN_SEA, HOME_WATERS, TERRITORY)),
        Space(HOME_WATERS, True, (ZONE,)),
        Space(OPEN_SEA, True, (ZONE,)),
    )
    board = Board("skirmish", "", {space.name: space for space in spaces}, {}, {}, ())
    # The other points speak of a board and a turn that are not here.
    plugs = {point: rules.plugs[point] for point in IN_A_ROUND if point in rules.plugs}
    return replace(rules, board=board, plugs=plugs)
