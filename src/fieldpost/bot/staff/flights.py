"""Non-combat moves in the air: every aircraft comes down, somewhere safe and near the fighting."""

from collections import Counter, defaultdict

from fieldpost.bot.staff.forces import guess, piece_of
from fieldpost.bot.staff.keeps import danger, is_safe, recruits_for
from fieldpost.bot.staff.reach import FAR, Reach
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, room_on_decks
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.units import Unit

ON_DECK = 40
"""How much a fighter is wanted on a carrier, beside the pull of the front."""


def land_aircraft(before: Survey, reach: Reach, sheet: Sheet) -> None:
    game = sheet.game
    survey = Survey(game, before.temper, before.random)
    flights = [
        (space, unit)
        for space, unit in game.own_units()
        if game.type_of(unit).domain == "air" and not unit.aboard
        if game.journey(unit).steps == game.journey(unit).combat_steps
    ]
    waiting = {unit.id for _, unit in flights}
    arrived: dict[str, list[Unit]] = defaultdict(list)

    company = Counter(at for at, unit in game.own_units() if game.type_of(unit).domain != "air")

    def appeal(unit: Unit, space: str) -> float:
        if game.board[space].sea:
            return ON_DECK
        there = survey.garrison(space, waiting) + survey.pieces(arrived[space])
        there += recruits_for(before, space)
        pull = before.march_pull.get(space, 0) or max(
            (before.sea_pull[zone] / 2 for zone in before.world.shores.get(space, ())), default=0
        )
        near = [*before.world.within(space, 2), *before.world.shores.get(space, ())]
        pull *= min(0.1 + sum(company[at] for at in near) / 10, 1)
        if not (threat := before.threats.against(space)):
            return pull
        if game.board[space].capital and not is_safe(before, space, there):
            own = game.state.owners[space] == game.mover
            return pull + before.worth(space) * (2 if own else danger(before, space, there))
        lost = guess(threat, [*there, piece_of(game.type_of(unit))]).chance
        return pull * (1 - lost) - 4 * lost * game.type_of(unit).cost

    def places(space: str, unit: Unit) -> list[str]:
        near = reach.flights(space, game.range_left(unit))
        return [
            at
            for at, _ in near
            if is_airfield(game, at) or _has_room(game, at, unit, waiting, arrived)
        ]

    def has_land(flight: tuple[str, Unit]) -> bool:
        return reach.to_an_airfield.get(flight[0], FAR) <= game.range_left(flight[1])

    bound: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for space, unit in sorted(flights, key=has_land):
        if choices := places(space, unit):
            best = max(choices, key=lambda at: appeal(unit, at))
            arrived[best].append(unit)
            bound[space, best].append(unit)
    # Decks are cleared before others come in to land on them.
    for (space, best), units in sorted(bound.items(), key=lambda one: game.board[one[0][1]].sea):
        if best != space and not sheet.give(move(sheet.game, units, (space, best))):
            for unit in units:
                for other in places(space, unit):
                    if other == space or sheet.give(move(sheet.game, [unit], (space, other))):
                        break


def _has_room(
    game: Game, zone: str, unit: Unit, waiting: set[int], arrived: dict[str, list[Unit]]
) -> bool:
    if (
        not game.board[zone].sea
        or not game.type_of(unit).lands_on_decks
        or zone not in game.state.units
    ):
        return False
    landed = [u for u in aloft(game, zone) if u.power == game.mover and u.id not in waiting]
    return room_on_decks(game, zone, game.mover) > len(landed) + len(arrived[zone])
