"""Non-combat moves on land: into the keeps that need them, and the rest towards the front."""

from collections import defaultdict

from fieldpost.bot.staff.beachheads import detachment, steps_to_a_beachhead
from fieldpost.bot.staff.keeps import defenders_needed, keeps, recruits_for
from fieldpost.bot.staff.reach import Reach
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.units import Unit

BEARABLE = 2
"""IPCs that a stack may expect to lose by stepping forward."""


class Marches:
    def __init__(self, survey: Survey, reach: Reach) -> None:
        self._survey, game = survey, survey.game
        self.free = {
            unit: space
            for space, unit in survey.at_hand()
            if game.type_of(unit).domain == "land"
            and not unit.aboard
            and reach.is_free(unit, space)
        }
        """The troops that have no task yet, and where they are."""
        self._within_reach: dict[str, list[tuple[Unit, Route]]] = defaultdict(list)
        for unit, space in self.free.items():
            for there, route in reach.routes(unit, space).items():
                self._within_reach[there].append((unit, route))
        self._movable = {unit.id for unit in self.free}
        self._bound: dict[Route, list[Unit]] = defaultdict(list)

    def man_the_keeps(self) -> None:
        survey, game = self._survey, self._survey.game
        for name in keeps(survey):
            able = self._able(name)
            nearest = sorted(able, key=lambda unit: (len(able[unit]), game.type_of(unit).cost))
            standing = survey.garrison(name, self._movable) + recruits_for(survey, name)
            for unit in defenders_needed(survey, name, standing, nearest):
                self._send(unit, able[unit])

    def post_pickets(self) -> None:
        """Ground that is worth having is not left for a tank to roll through."""
        survey, game = self._survey, self._survey.game
        for name in survey.friendly_land if survey.temper.looks_ahead else ():
            there = {unit: route for unit, route in self._able(name).items() if len(route) == 1}
            manned = survey.garrison(name, self._movable) or self._bound.get((name,))
            if there and not manned and game.board[name].value > 1 and survey.threats.against(name):
                picket = min(there, key=lambda unit: game.type_of(unit).cost)
                if game.type_of(picket).cost < survey.worth(name):
                    self._send(picket, there[picket])

    def meet_landings(self) -> None:
        """A detachment closes in on a beachhead, as far as it safely can."""
        survey = self._survey
        troops = set(detachment(survey, self.free.items()))
        places = (name for name in self._within_reach if steps_to_a_beachhead(survey, name))
        for name in sorted(places, key=lambda name: steps_to_a_beachhead(survey, name) or 0):
            self._gather(name, {u: route for u, route in self._able(name).items() if u in troops})

    def advance(self) -> None:
        """Each unit goes to the most wanted place at which all who can come would be safe."""
        for name in sorted(self._within_reach, key=self._rank):
            self._gather(name, self._able(name))

    def _gather(self, name: str, able: dict[Unit, Route]) -> None:
        """All of them, if they would be safe there, or none."""
        if not able:
            return
        survey = self._survey
        coming = [u for route, units in self._bound.items() if route[-1] == name for u in units]
        there = survey.garrison(name, self._movable) + recruits_for(survey, name)
        if survey.risk(name, there + survey.pieces([*coming, *able])) <= BEARABLE:
            for unit, route in able.items():
                self._send(unit, route)

    def _rank(self, name: str) -> tuple[float, float]:
        return -self._survey.pull.get(name, -1), -self._survey.worth(name)

    def write(self, sheet: Sheet) -> None:
        for route, units in self._bound.items():
            if len(route) > 1:
                sheet.give(move(sheet.game, units, route))

    def _able(self, name: str) -> dict[Unit, Route]:
        return {
            unit: route for unit, route in self._within_reach.get(name, ()) if unit in self.free
        }

    def _send(self, unit: Unit, route: Route) -> None:
        del self.free[unit]
        self._bound[route].append(unit)
