"""The mover's reading of the board: what each place is worth, and where its troops are wanted."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from random import Random

from fieldpost.bot.staff.forces import Piece, cost_of, guess, piece_of
from fieldpost.bot.staff.geography import geography_of
from fieldpost.bot.staff.temper import Temper
from fieldpost.bot.staff.threats import Threats
from fieldpost.referee.battle.sides import can_defend
from fieldpost.referee.factories import has_factory, production_limits
from fieldpost.referee.game import Game
from fieldpost.referee.movement.routes import bar
from fieldpost.referee.units import Unit

BY_LAND, BY_SEA, TO_THE_GOAL, TO_A_QUAY = 0.62, 0.82, 0.8, 0.9
"""What is left of an attraction after each step away from it."""
LONGEST_MARCH = 5
"""Troops with no enemy land this near wait for ships."""
WORTH_THE_MARCH = 3
BEACHHEAD_LANDS, BEACHHEAD_UNITS = 2, 10
"""An enemy with more than this on the mover's continent has opened a front."""
CAPITAL, CITY = 30, 8
"""What each is worth beside its income, in IPCs."""


class Survey:
    def __init__(self, game: Game, temper: Temper, random: Random) -> None:
        self.game, self.temper, self.random = game, temper, random
        self.world = geography_of(game.board)
        owners = game.state.owners
        self.enemy_land = [name for name in self.world.land if game.is_enemy(owners.get(name))]
        self.friendly_land = [name for name in self.world.land if game.is_friend(owners.get(name))]
        self._worth: dict[str, float] = {}
        self._forgotten = {name for name in game.state.units if random.random() < temper.overlooks}

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.game, self.world)

    @cached_property
    def outputs(self) -> dict[str, int]:
        return production_limits(self.game)

    def at_hand(self) -> list[tuple[str, Unit]]:
        """The mover's fighting units, but for those that this level overlooks."""
        game = self.game
        return [
            (space, unit)
            for space, unit in game.own_units()
            if unit.power == game.mover and space not in self._forgotten
            if game.type_of(unit).fights and space in self.world.steps
        ]

    def pieces(self, units: Iterable[Unit]) -> list[Piece]:
        return [piece_of(self.game.type_of(unit)) for unit in units]

    def garrison(self, space: str, without: Collection[int] = ()) -> list[Piece]:
        """What would defend a space for the mover's side."""
        game = self.game
        return self.pieces(
            unit
            for unit in game.units_in(space)
            if unit.id not in without
            and game.is_friend(unit.power)
            and can_defend(game, unit, space)
        )

    def worth(self, name: str) -> float:
        """Of holding a space, in IPCs."""
        if name not in self._worth:
            game, space = self.game, self.game.board[name]
            worth = 0.5 + 2 * space.value if name in game.state.owners else 0
            if has_factory(game, name):
                worth += 4 + 1.5 * space.value
            if space.city and game.rules.victory.cities:
                worth += CITY
            if space.capital and space.owner:
                worth += CAPITAL + game.state.cash[space.owner] * game.holds_capital(space.owner)
            self._worth[name] = worth
        return self._worth[name]

    @cached_property
    def boldness(self) -> float:
        """The side that is ahead gains by an even trade, and has a game to finish."""
        game, means = self.game, {True: 1.0, False: 1.0}
        for units in game.state.units.values():
            for unit in units:
                means[game.is_friend(unit.power)] += (
                    game.type_of(unit).cost * game.type_of(unit).fights
                )
        for name in game.state.owners:
            means[not game.is_enemy(game.state.owners[name])] += 5 * game.board[name].value
        return min(max(means[True] / means[False], 1), 4)

    def risk(self, space: str, defenders: Sequence[Piece], spent: Collection[str] = ()) -> float:
        """What the enemy would gain in units by attacking these there, if it gains."""
        if not defenders or not self.temper.looks_ahead:
            return 0
        if not (threat := self.threats.against(space, spent)):
            return 0
        reply = guess(threat, defenders)
        gain = reply.defender_loss - reply.attacker_loss * self.boldness
        return max(gain, 0) if reply.chance > 0.4 else 0

    # Where troops are wanted

    @cached_property
    def beachheads(self) -> list[str]:
        """What the enemy holds on a friendly capital's continent, if little and no factory."""
        game, found = self.game, dict[str, None]()
        for capital in (name for name in self.friendly_land if game.board[name].capital):
            held = [name for name in self.enemy_land if name in self.world.steps[capital]]
            landed = sum(len(game.enemies_in(name)) for name in held)
            small = len(held) <= BEACHHEAD_LANDS and landed <= BEACHHEAD_UNITS
            if small and not any(has_factory(game, name) for name in held):
                found |= dict.fromkeys(held)
        return list(found)

    @cached_property
    def prizes(self) -> dict[str, float]:
        """Enemy territories, each with what lies behind it and what it threatens."""
        game, world = self.game, self.world
        militia = game.rules.militias.get(game.mover)
        fronts = (name for name in self.enemy_land if name not in self.beachheads)
        wanted = {t: self.worth(t) for t in fronts if not militia or t in militia.bounds}
        goals = {name: worth / 2 for name, worth in wanted.items() if worth > CITY}
        return {
            name: worth
            + sum(wanted.get(there, 0) for there in world.next_to[name]) / 4
            + self.world.drawn(name, goals, TO_THE_GOAL)
            + self.world.drawn(name, self.besieged, BY_LAND)
            for name, worth in wanted.items()
        }

    @cached_property
    def besieged(self) -> dict[str, float]:
        """Friendly capitals, by how much they need help against the armies closing in."""
        game = self.game
        return {
            name: self.worth(name)
            * self.peril(name)
            * (1 + (game.state.owners[name] == game.mover))
            for name in self.friendly_land
            if game.board[name].capital and self.temper.looks_ahead
        }

    def peril(self, name: str) -> float:
        """The chance that a territory falls within a few turns, by the armies around it."""
        game, foes, ours = self.game, list[Piece](), list[Piece]()
        for at in self.world.within(name, 3):
            steps = self.world.steps[name][at]
            theirs = self.pieces(u for u in game.enemies_in(at) if game.type_of(u).fights)
            foes += theirs[:: 1 + (steps > 2)]
            ours += self.garrison(at)[:: max(steps, 1)] if steps < 3 else []
        return guess(foes, ours).chance

    @cached_property
    def to_the_front(self) -> dict[str, int]:
        """For the friendly territories from which troops can march to an enemy's."""
        front = {}
        for name in self.friendly_land:
            steps = self.world.steps[name]
            nearest = min((steps[goal] for goal in self.prizes if goal in steps), default=99)
            if nearest <= LONGEST_MARCH:
                front[name] = nearest
        return front

    @cached_property
    def march_pull(self) -> dict[str, float]:
        sources = self.prizes | self.besieged
        return {name: self.world.drawn(name, sources, BY_LAND) for name in self.to_the_front}

    @cached_property
    def sea_pull(self) -> dict[str, float]:
        """For loaded transports: by the beaches, friendly or not, that each zone leads to."""
        lift = 4 + 4 * self.lift**2
        beaches = dict(self.march_pull)
        for name, prize in self.prizes.items():
            guards = sum(self.game.type_of(u).fights for u in self.game.enemies_in(name))
            beaches[name] = prize / (1 + 2 * guards**2 / lift)
        return self.over_the_sea(beaches)

    @cached_property
    def pull(self) -> dict[str, float]:
        """For troops in each friendly territory: towards the front, or else towards a quay."""
        world, pull = self.world, dict(self.march_pull)
        inland = [name for name in self.friendly_land if name not in pull]
        for name in inland:
            long_march = world.drawn(name, self.prizes, BY_LAND)
            # A quay draws only those whom no front does, so its pull is kept below any front's.
            by_ship = world.drawn(name, self.quays, TO_A_QUAY) / 1000
            pull[name] = (
                long_march if long_march > (WORTH_THE_MARCH if self.lift else 0) else by_ship
            )
        return pull

    @cached_property
    def quays(self) -> dict[str, float]:
        """Coasts to embark from. Those near the transports count most, or an army changes ocean."""
        game, world = self.game, self.world
        ships = [zone for zone, unit in game.own_units() if game.type_of(unit).hold]

        def served(zone: str) -> float:
            steps = world.steps[zone]
            return sum(BY_SEA ** steps[at] for at in ships if at in steps) if ships else 1

        return {
            name: max(self.sea_pull[zone] * served(zone) for zone in zones)
            * (1 + has_factory(game, name) / 4)
            for name in self.friendly_land
            if name not in self.to_the_front and (zones := world.shores[name])
        }

    def quay_for(self, name: str) -> str:
        """Where troops that need ships go to meet them."""
        steps = self.world.steps[name]
        near = (quay for quay in self.quays if quay in steps)
        return max(near, key=lambda quay: self.quays[quay] * TO_A_QUAY ** steps[quay], default=name)

    @cached_property
    def lift(self) -> int:
        """The mover's transports."""
        return sum(bool(self.game.type_of(unit).hold) for _, unit in self.game.own_units())

    def over_the_sea(self, shores: dict[str, float]) -> dict[str, float]:
        """The strongest attraction of some coasts in each zone, through open canals only."""
        game, world = self.game, self.world
        ship = next(t for t in game.types_of(game.mover).values() if t.hold)
        pull = {z: max((shores.get(s, 0) for s in world.shores[z]), default=0) for z in world.sea}
        frontier = sorted(pull, key=pull.__getitem__, reverse=True)
        for zone in frontier:
            for near in world.next_to[zone]:
                if pull[zone] * BY_SEA > pull[near] and (
                    frozenset((near, zone)) not in game.board.canals
                    or not bar(game, ship, near, zone)
                ):
                    pull[near] = pull[zone] * BY_SEA
                    frontier.append(near)
        return pull

    def cost_of(self, units: Iterable[Unit]) -> float:
        return cost_of(self.pieces(units))
