"""Non-combat moves in the air: every aircraft comes down, somewhere safe and near the fighting."""

from collections import Counter, defaultdict

from fieldpost.bot.staff.forces import guess, piece_of
from fieldpost.bot.staff.keeps import danger, is_safe, recruits_for
from fieldpost.bot.staff.launching import decks_to_come
from fieldpost.bot.staff.reach import FAR, Reach
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.movement.decks import aloft, room_on_decks
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.units import Unit

ON_DECK = 40
"""How much a fighter is wanted on a carrier, beside the pull of the front."""


class Flights:
    def __init__(self, survey: Survey, reach: Reach, sheet: Sheet) -> None:
        """`survey` is from the start of the phase, and `sheet` has all the other moves."""
        self._survey, self._reach, self._sheet = survey, reach, sheet
        self._game = game = sheet.game
        self._now = Survey(game, survey.temper, survey.random)
        self._aloft = {
            unit: space
            for space, unit in game.own_units()
            if game.type_of(unit).domain == "air" and not unit.aboard
            if game.journey(unit).steps == game.journey(unit).combat_steps
        }
        self._ids = {unit.id for unit in self._aloft}
        self._arrived: dict[str, list[Unit]] = defaultdict(list)
        self._new_decks = decks_to_come(self._now)
        self._company = Counter(at for at, u in game.own_units() if game.type_of(u).domain != "air")

    def land(self) -> None:
        bound: dict[tuple[str, str], list[Unit]] = defaultdict(list)
        for unit in sorted(self._aloft, key=self._can_reach_land):
            if appeals := {place: self._appeal(unit, place) for place in self._places(unit)}:
                best = max(appeals, key=appeals.__getitem__)
                self._arrived[best].append(unit)
                bound[self._aloft[unit], best].append(unit)
        # Decks are cleared before others come in to land on them.
        for route in sorted(bound, key=lambda route: self._game.board[route[1]].sea):
            if not self._fly(bound[route], route[1]):
                for unit in bound[route]:
                    any(self._fly([unit], place) for place in self._places(unit))

    def _fly(self, units: list[Unit], to: str) -> bool:
        origin = self._aloft[units[0]]
        return origin == to or self._sheet.give(move(self._sheet.game, units, (origin, to)))

    def _can_reach_land(self, unit: Unit) -> bool:
        return self._reach.to_an_airfield.get(self._aloft[unit], FAR) <= self._game.range_left(unit)

    def _places(self, unit: Unit) -> list[str]:
        near = self._reach.flights(self._aloft[unit], self._game.range_left(unit))
        return [at for at, _ in near if is_airfield(self._game, at) or self._has_room(at, unit)]

    def _has_room(self, zone: str, unit: Unit) -> bool:
        game = self._game
        if not game.board[zone].sea or not game.type_of(unit).lands_on_decks:
            return False
        landed = [u for u in aloft(game, zone) if u.power == game.mover and u.id not in self._ids]
        room = room_on_decks(game, zone, game.mover) + self._new_decks.get(zone, 0)
        return room > len(landed) + len(self._arrived[zone])

    def _is_wanted_on_deck(self, zone: str) -> bool:
        """A power with a front at its own gates has no fighters to lend to an ally's fleet."""
        survey, game = self._survey, self._game
        own = zone in self._new_decks or any(game.type_of(unit).deck for unit in game.own_in(zone))
        return own or game.board.capitals.get(game.mover) not in survey.to_the_front

    def _appeal(self, unit: Unit, space: str) -> float:
        survey, game = self._survey, self._game
        if game.board[space].sea:
            return ON_DECK if self._is_wanted_on_deck(space) else 0
        zones = survey.world.shores.get(space, ())
        offshore = max((survey.sea_pull[zone] / 2 for zone in zones), default=0)
        company = sum(self._company[at] for at in (*survey.world.within(space, 2), *zones))
        pull = (survey.march_pull.get(space) or offshore) * min(0.1 + company / 10, 1)
        if not (threat := self._now.threats.against(space)):
            return pull
        there = self._now.garrison(space, self._ids) + survey.pieces(self._arrived[space])
        there += recruits_for(survey, space)
        if game.board[space].capital and not is_safe(survey, space, there):
            own = game.state.owners.get(space) == game.mover  # A contested capital has no owner.
            return pull + survey.worth(space) * (2 if own else danger(survey, space, there))
        lost = guess(threat, [*there, piece_of(game.type_of(unit))]).chance
        return pull * (1 - lost) - 4 * lost * game.type_of(unit).cost
