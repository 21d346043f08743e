"""Combat movement: choosing the attacks that gain most, and writing their orders."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fieldpost.bot.staff.appraisal import Appraisal
from fieldpost.bot.staff.muster import Muster, Party
from fieldpost.bot.staff.reach import FAR
from fieldpost.bot.staff.sheet import Sheet, move
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.battle.raids import most_harm
from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.factories import has_factory
from fieldpost.referee.movement.guns import gun_value
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.orders import Move, Order
from fieldpost.referee.units import Unit

AVERAGE_DIE = 3.5
LEEWAY = 0.1
"""How far an estimate may fall short of the least chance, and still be put to the exact odds."""
SIZES_WEIGHED = 4
"""Of the forces that would do, the smallest so many and the largest."""
FORCES_TRIED = 6
"""Against the exact odds, before a target is given up."""

_Force = tuple[float, list[Party]]
"""With what it would gain."""


def combat_moves(survey: Survey) -> list[Order]:
    muster, sheet = Muster(survey), Sheet(survey.game)
    _choose(survey, muster)
    _reinforce(survey, muster)
    for target, parties in muster.attacks.items():
        if sheet.give(*_moves(sheet, target, parties)) and muster.defenders[target]:
            _bombard(sheet, muster, parties)
    _blitz_and_return(survey, muster, sheet)
    _raid(survey, muster, sheet)
    return sheet.finished()


def _choose(survey: Survey, muster: Muster) -> None:
    """The best attack first. Each of the others is weighed again when its turn comes."""
    plans = {target: _forces(survey, muster, target) for target in muster.defenders}
    queue = sorted((-forces[0][0], target) for target, forces in plans.items() if forces)
    while queue:
        _, target = heapq.heappop(queue)
        if target in muster.attacks or not (force := _sound_force(survey, muster, target)):
            continue
        gain, parties = force
        if queue and -gain > queue[0][0] + 1:
            heapq.heappush(queue, (-gain, target))
        else:
            muster.commit(target, parties)
            # A zone that will be cleared opens its shores to a landing.
            for shore in survey.world.shores[target] if survey.game.board[target].sea else ():
                if shore in muster.defenders:
                    heapq.heappush(queue, (-gain, shore))


def _sound_force(survey: Survey, muster: Muster, target: str) -> _Force | None:
    """The estimate favours a force that is just too small, so the next best are tried too."""
    appraisal, forces = Appraisal(survey, muster, target), _forces(survey, muster, target)
    return next((one for one in forces[:FORCES_TRIED] if appraisal.bears_exact_odds(one[1])), None)


def _forces(survey: Survey, muster: Muster, target: str) -> list[_Force]:
    """Those that would gain by the estimate, the best first."""
    gainful: list[_Force] = []
    (surface, air), at_sea = muster.free_for(target), survey.game.board[target].sea
    if not surface and not (air and at_sea):
        return gainful
    appraisal = Appraisal(survey, muster, target)

    def would_do(parties: list[Party]) -> bool:
        return appraisal.fight(parties).chance >= appraisal.least_chance - LEEWAY

    for aircraft in _growing(0, len(air)) if would_do(surface + air) else ():
        sizes = _growing(0 if at_sea and aircraft else 1, len(surface))
        forces = list(filter(would_do, (surface[:size] + air[:aircraft] for size in sizes)))
        for parties in forces[:SIZES_WEIGHED] + forces[SIZES_WEIGHED:][-1:]:
            if (gain := appraisal.gain(parties)) > 0:
                gainful.append((gain, parties))
    return sorted(gainful, key=lambda force: -force[0])


def _growing(least: int, most: int) -> Iterator[int]:
    """Sizes to try: each of the small ones, and then fewer and fewer."""
    size = least
    while size < most:
        yield size
        size += 1 + size // 3
    if most >= least:
        yield most


def _reinforce(survey: Survey, muster: Muster) -> None:
    """Idle aircraft join in, and so do troops that can hold the ground and are wanted there."""
    for target in sorted(muster.attacks, key=lambda target: -survey.prizes.get(target, 0)):
        (surface, air), appraisal = muster.free_for(target), Appraisal(survey, muster, target)
        ahead = 0.8 * survey.prizes.get(target, 0)
        leads_on = any(map(survey.game.hostile, survey.world.next_to[target]))
        troops = [
            party
            for party in surface
            if (leads_on if party.voyage else ahead >= survey.pull.get(party.route[0], ahead + 1))
        ]
        for more, bearable in ((air, 0), (troops, 1)):
            sent = muster.attacks[target]
            if more and appraisal.gain(sent + more, 0) >= appraisal.gain(sent, 0) - bearable:
                muster.commit(target, more)


def _moves(sheet: Sheet, target: str, parties: Sequence[Party]) -> Iterator[Move]:
    together: dict[Route, list[Unit]] = defaultdict(list)
    for party in parties:
        if not party.voyage and party.route[0] != party.route[-1]:
            together[party.route] += party.units
    yield from (move(sheet.game, units, route) for route, units in together.items())
    for party in parties:
        if party.voyage:
            yield from party.voyage.orders(target)


def _bombard(sheet: Sheet, muster: Muster, parties: Sequence[Party]) -> None:
    zone = next((party.route[-1] for party in parties if party.voyage), None)
    for ship, origin in muster.ships.items():
        route = muster.reach.routes(ship, origin).get(zone) if zone else None
        if route and sheet.game.type_of(ship).bombard and ship.id not in muster.busy:
            muster.busy.add(ship.id)
            if len(route) > 1:
                sheet.give(move(sheet.game, [ship], route))


def _blitz_and_return(survey: Survey, muster: Muster, sheet: Sheet) -> None:
    """Empty land that is not worth a soldier is taken by a tank, which comes back to its stack."""
    game = survey.game
    for target in sorted(survey.enemy_land, key=survey.worth, reverse=True):
        if target in muster.attacks or game.units_in(target) or not game.board[target].value:
            continue
        for party in muster.free_for(target)[0]:
            tank, home = party.units[0], party.route[0]
            if party.voyage or len(party.route) > 2 or not game.type_of(tank).blitzes:
                continue
            safe = not survey.risk(home, survey.garrison(home, muster.busy), muster.attacks)
            if safe and sheet.give(move(sheet.game, [tank], (home, target, home))):
                muster.busy.add(tank.id)
                break


def _raid(survey: Survey, muster: Muster, sheet: Sheet) -> None:
    """Bombers with nothing better to do strike a factory, where that is worth the flak."""
    game, reach = survey.game, muster.reach
    room = {
        name: most_harm(game, name)[1]
        for name in survey.enemy_land
        if has_factory(game, name) and name not in muster.attacks and game.board[name].value > 2
    }
    for space, unit in survey.at_hand():
        traits = game.type_of(unit)
        idle = traits.raids and unit.id not in muster.busy
        for target, steps in reach.flights(space, traits.move) if idle else ():
            shot_down = gun_value(game, target) / FACES
            harm = (1 - shot_down) * min(room.get(target, 0), AVERAGE_DIE)
            returns = steps + reach.to_an_airfield.get(target, FAR) <= traits.move
            pays = returns and harm > shot_down * traits.cost
            if pays and not muster.is_stranded(Party((unit,), (space, target))):
                raid = replace(move(sheet.game, [unit], (space, target)), mission="bombing")
                if sheet.give(raid):
                    room[target] -= round(AVERAGE_DIE)
                    break
