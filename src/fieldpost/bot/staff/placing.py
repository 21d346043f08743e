"""Placing new units, and spending a bid."""

from fieldpost.bot.staff.beachheads import is_enough, steps_to_a_beachhead
from fieldpost.bot.staff.forces import piece_of
from fieldpost.bot.staff.keeps import factory_sites, is_besieged, is_safe, keeps
from fieldpost.bot.staff.launching import board_new_carriers, is_awaited, launching_zones
from fieldpost.bot.staff.sheet import Sheet
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.orders import Bid, Keep, Lot, Move, Order, Place, lots_in
from fieldpost.referee.phases.purchases import army_in
from fieldpost.referee.play import waiting_for
from fieldpost.referee.units import UnitType


def placements(survey: Survey) -> list[Order]:
    sheet, game = Sheet(survey.game), survey.game
    own = [name for name in survey.friendly_land if game.state.owners[name] == game.mover]
    yards = list(survey.outputs) or own
    new = list(map(game.movers_type, game.state.reserves.get(game.mover, {})))
    new.sort(key=lambda traits: traits.cost)
    ships = [traits for traits in new if traits.domain == "sea"]
    troops = [traits for traits in new if traits.domain != "sea" and traits.move]
    for zone in filter(lambda zone: is_awaited(game, zone), survey.world.sea):
        for traits in (traits for traits in ships if traits.deck):
            _place(sheet, traits, [zone])
    for name in filter(yards.__contains__, keeps(survey)):
        _man(survey, sheet, name, troops)
    _meet_landings(survey, sheet, yards, troops)

    def need(name: str) -> tuple[bool, float]:
        exposed = survey.risk(name, survey.garrison(name) + list(map(piece_of, troops)))
        return not is_besieged(survey, name), 0 if exposed else -survey.pull.get(name, 0)

    yards.sort(key=need)
    zones = launching_zones(survey, yards)
    for traits in reversed(ships):
        _place(sheet, traits, zones)
    for traits in (traits for traits in troops if traits.lands_on_decks):
        _place(sheet, traits, zones)
    for traits in sorted(troops, key=lambda traits: (traits.domain == "air", -traits.cost)):
        _place(sheet, traits, yards)
    for traits in (traits for traits in new if not traits.move):
        _place(sheet, traits, factory_sites(survey) + own)
    board_new_carriers(survey, sheet, zones)
    return _a_line_for_each_space(sheet)


def _a_line_for_each_space(sheet: Sheet) -> list[Order]:
    orders, lots = sheet.finished(), dict[str, tuple[Lot, ...]]()
    for order in (order for order in orders if isinstance(order, Place)):
        lots[order.space] = lots.get(order.space, ()) + order.units
    tidy = Sheet(sheet.start)
    armies = ((space, army_in(units)) for space, units in lots.items())
    lines = (Place(lots_in(army), space) for space, army in armies)
    boarding = (order for order in orders if isinstance(order, Move))
    return tidy.finished() if tidy.give(*lines, *boarding) else orders


def _man(survey: Survey, sheet: Sheet, keep: str, troops: list[UnitType]) -> None:
    defenders = survey.garrison(keep)
    for traits in troops:
        count = 0
        while count < _left(sheet, traits) and not is_safe(survey, keep, defenders):
            count += 1
            defenders.append(piece_of(traits))
        _place(sheet, traits, [keep], count)


def _meet_landings(survey: Survey, sheet: Sheet, yards: list[str], troops: list[UnitType]) -> None:
    """The factory nearest to a beachhead makes up what the troops around it lack."""
    near = {yard: steps for yard in yards if (steps := steps_to_a_beachhead(survey, yard))}
    if not near:
        return
    yard = min(near, key=near.__getitem__)
    ready = survey.pieces(
        unit
        for name, unit in sheet.game.own_units()
        if 0 < (steps_to_a_beachhead(survey, name) or 0) <= near[yard]
        if sheet.game.type_of(unit).attack
    )
    for traits in sorted(troops, key=lambda traits: (traits.domain == "air", -traits.move)):
        count = 0
        while count < _left(sheet, traits) and not is_enough(survey, ready):
            count += 1
            ready.append(piece_of(traits))
        _place(sheet, traits, [yard], count)


def _left(sheet: Sheet, traits: UnitType) -> int:
    return sheet.game.state.reserves.get(sheet.game.mover, {}).get(traits.kind, 0)


def _place(sheet: Sheet, traits: UnitType, spaces: list[str], count: int | None = None) -> None:
    """As many as will go in the first space, then in the next."""
    left = _left(sheet, traits) if count is None else count
    for space in spaces:
        for some in range(left, 0, -1):
            if sheet.give(Place((Lot(some, traits.kind),), space)):
                left -= some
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
