"""What the mover's enemies could bring against each space in their next turns."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from fieldpost.bot.staff.forces import Piece, guess, piece_of
from fieldpost.bot.staff.geography import Geography
from fieldpost.referee.game import Game
from fieldpost.referee.units import UnitType


class _Wave(NamedTuple):
    origin: str
    power: str
    pieces: list[Piece]
    through: frozenset[str] = frozenset()
    """For tanks from two steps away, the territories that they could come by."""


class Threats:
    def __init__(self, game: Game, world: Geography) -> None:
        self._game, self._world = game, world
        self._waves: dict[str, list[_Wave]] = defaultdict(list)
        self._way_home = steps_by_air(
            game, (name for name in world.land if game.is_enemy(game.state.owners.get(name)))
        )
        enemies = {
            power for power in game.rules.played_from(game.rules.seats) if game.is_enemy(power)
        }
        self._held = {
            name
            for name, units in game.state.units.items()
            if any(u.power not in enemies for u in units)
        }
        convoys: list[tuple[str, str, UnitType, int]] = []
        for origin, units in game.state.units.items():
            stacks: dict[tuple[str, str], int] = defaultdict(int)
            for unit in units:
                if unit.power in enemies and origin in world.steps:
                    stacks[unit.power, unit.kind] += 1
            for (power, kind), count in stacks.items():
                traits = game.types_of(power)[kind]
                if traits.hold:
                    convoys.append((origin, power, traits, count))
                elif traits.attack:
                    self._add(origin, power, traits, count)
        # Last, since they depend on which of the mover's fleets could be swept aside.
        for convoy in convoys:
            self._add_landings(*convoy)

    def against(
        self, space: str, spent: Collection[str] = (), *, all_out: bool = False
    ) -> list[Piece]:
        """The strongest power's attack, and half of what its allies could follow it with.

        The `spent` spaces count as taken from it. Nothing threatens land that no troops can reach.
        """
        by_power: dict[str, list[Piece]] = defaultdict(list)
        for wave in self._waves.get(space, ()):
            if wave.origin not in spent and not (wave.through and wave.through.issubset(spent)):
                by_power[wave.power] += wave.pieces
        armies = sorted(by_power.values(), key=len)
        if not self._game.board[space].sea:
            armies = [army for army in armies if any(piece.domain == "land" for piece in army)]
        pieces = armies.pop() if armies else []
        for army in armies:
            pieces += army if all_out else army[1::2]
        return pieces

    def _add(self, origin: str, power: str, traits: UnitType, count: int) -> None:
        wave = _Wave(origin, power, [piece_of(traits)] * count)
        militia = self._game.rules.militias.get(power)
        for space, through in self._reach(origin, traits).items():
            if not militia or space in militia.bounds:
                self._waves[space].append(wave._replace(through=through) if through else wave)

    def _reach(self, origin: str, traits: UnitType) -> dict[str, frozenset[str]]:
        game, world, direct = self._game, self._world, frozenset[str]()
        if traits.domain == "air":
            return {
                space: direct
                for space, steps in game.board.flight_distances(origin).items()
                if steps + max(min(self._way_home.get(space, steps), steps), 1) <= traits.move
            }
        if traits.domain == "sea":
            return dict.fromkeys(world.within(origin, traits.move), direct)
        near, reach = world.next_to[origin], dict[str, frozenset[str]]()
        if game.board[origin].sea:
            return reach
        for name in (name for name in near if traits.move > 1 and name not in self._held):
            for there in world.next_to[name]:
                reach[there] = reach.get(there, direct) | {name}
        return reach | dict.fromkeys(near, direct)

    def _add_landings(self, zone: str, power: str, ship: UnitType, count: int) -> None:
        game, world = self._game, self._world
        quays = {zone, *(shore for near in world.within(zone, 1) for shore in world.shores[near])}
        types = (game.type_of(u) for name in quays for u in game.units_in(name) if u.power == power)
        troops = sorted(piece_of(t) for t in types if t.domain == "land" and t.attack)
        if len(troops) > 2 * count:
            troops = troops[:count] + troops[-count:]
        wave = _Wave(zone, power, troops)
        waters = (z for z in world.within(zone, ship.move) if z == zone or not self._is_barred(z))
        for shore in {shore for near in waters for shore in world.shores[near]}:
            self._waves[shore].append(wave)

    def _is_barred(self, zone: str) -> bool:
        """By a fleet that takes a battle of its own to clear, and off a capital would win it."""
        game = self._game
        fleet = [game.type_of(unit) for unit in game.units_in(zone) if game.is_friend(unit.power)]
        if sum(traits.warship for traits in fleet) <= 2:
            return False
        if not any(game.board[shore].capital for shore in self._world.shores[zone]):
            return True
        defenders = [piece_of(traits) for traits in fleet if traits.domain != "land"]
        return guess(self.against(zone), defenders).chance < 0.5


def steps_by_air(game: Game, origins: Iterable[str]) -> dict[str, int]:
    """From each space to the nearest of these."""
    steps, closed = dict.fromkeys(origins, 0), game.closed_skies()
    frontier = list(steps)
    for here in frontier:
        for there in game.board.airways(here):
            if there not in steps and there not in closed:
                steps[there] = steps[here] + 1
                frontier.append(there)
    return steps
