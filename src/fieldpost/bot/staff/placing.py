"""Placing new units, and spending a bid."""

from fieldpost.bot.staff.buying import factory_sites
from fieldpost.bot.staff.forces import piece_of
from fieldpost.bot.staff.keeps import is_besieged, is_safe, keeps
from fieldpost.bot.staff.sheet import Sheet
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.orders import Bid, Keep, Lot, Order, Place
from fieldpost.referee.play import waiting_for
from fieldpost.referee.units import UnitType


def placements(survey: Survey) -> list[Order]:
    sheet, game = Sheet(survey.game), survey.game
    yards = survey.outputs or [
        t for t in survey.friendly_land if game.state.owners[t] == game.mover
    ]
    new = sorted(
        map(game.movers_type, game.state.reserves.get(game.mover, {})), key=lambda t: t.cost
    )
    troops = [traits for traits in new if traits.domain != "sea" and traits.move]
    for name in (name for name in keeps(survey) if name in yards):
        defenders = survey.garrison(name)
        for traits in troops:
            count = 0
            while count < _left(sheet, traits) and not is_safe(survey, name, defenders):
                count += 1
                defenders.append(piece_of(traits))
            _place(sheet, traits, [name], count)
    by_need = sorted(
        yards,
        key=lambda t: (
            -survey.pull.get(t, 0)
            * (not survey.risk(t, survey.garrison(t) + [piece_of(one) for one in troops]))
        ),
    )
    by_need.sort(key=lambda name: not is_besieged(survey, name))
    zones = _launching_zones(survey, by_need, [traits for traits in new if traits.domain == "sea"])
    for traits in sorted(
        new, key=lambda traits: (traits.domain != "sea", traits.domain == "air", -traits.cost)
    ):
        places = (
            zones if traits.domain == "sea" else by_need if traits.move else factory_sites(survey)
        )
        _place(
            sheet,
            traits,
            [*places, *(() if traits.move else survey.friendly_land)],
            _left(sheet, traits),
        )
    return sheet.finished()


def _launching_zones(survey: Survey, yards: list[str], ships: list[UnitType]) -> list[str]:
    game = survey.game
    new = [piece_of(t) for t in ships for _ in range(game.state.reserves[game.mover][t.kind])]
    troops = {
        zone: 1
        + sum(
            len(game.own_in(t)) for t in survey.world.shores[zone] if t not in survey.to_the_front
        )
        for yard in (yards if new else ())
        for zone in survey.world.shores.get(yard, ())
    }

    def rank(zone: str) -> tuple[float, float]:
        risk = survey.risk(zone, survey.garrison(zone) + new) + 5 * game.hostile(zone)
        return max(risk, 2), -survey.sea_pull[zone] * troops[zone] ** 0.3

    return sorted(troops, key=rank)


def _left(sheet: Sheet, traits: UnitType) -> int:
    return sheet.game.state.reserves.get(sheet.game.mover, {}).get(traits.kind, 0)


def _place(sheet: Sheet, traits: UnitType, spaces: list[str], count: int) -> None:
    """As many as will go in the first space, then in the next."""
    for space in spaces:
        for some in range(count, 0, -1):
            if sheet.give(Place((Lot(some, traits.kind),), space)):
                count -= some
                break


def bid(survey: Survey) -> list[Order]:
    """Infantry next to the enemy, and the change kept."""
    game, sheet = survey.game, Sheet(survey.game)
    powers = [power for power in waiting_for(game) if power not in game.rules.militias]
    side, owners = game.rules.side_of[powers[0]], game.state.owners
    front = {
        name: sum(
            len(game.units_in(t))
            for t in survey.world.next_to[name]
            if game.at_war(owners.get(t), powers[0])
        )
        for name in survey.world.land
        if owners.get(name) in powers
    }
    places = sorted(front, key=front.__getitem__, reverse=True)[:4]
    cheapest = min(game.rules.units.values(), key=lambda traits: traits.cost)
    for name in places * game.state.bids[side]:
        sheet.give(Bid(owners[name], (Lot(1, cheapest.kind),), name))
    if left := sheet.game.state.bids[side]:
        sheet.give(Keep(powers[0], left))
    return sheet.finished()
