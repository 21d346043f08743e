"""Buying transports for the troops that need them, and escorts enough to keep those afloat."""

from collections import Counter

from fieldpost.bot.staff.basket import Basket
from fieldpost.bot.staff.forces import Piece, piece_of
from fieldpost.bot.staff.reach import FAR
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.units import UnitType

MOST_TRANSPORTS = 22
INCOME_FOR_A_TRANSPORT = 12
BEARABLE = 2
"""IPCs that a fleet may expect to lose before it needs another escort."""


def build_navy(survey: Survey, basket: Basket) -> bool:
    """True if the cash is to be saved, for a fleet that can survive its launch."""
    game, front = survey.game, survey.to_the_front
    yards = (name for name in basket.outputs if name not in front)
    zones = [zone for yard in yards for zone in survey.world.shores[yard]]
    if not zones or not (transport := basket.cheapest(lambda traits: traits.hold)):
        return False
    waiting, income = troops_waiting(survey), game.income(game.mover)
    at_the_front = sum(output for name, output in basket.outputs.items() if name in front)
    spare = max(income - 5 * at_the_front, 0)
    wanted = min(round(waiting / 2 + spare / INCOME_FOR_A_TRANSPORT), MOST_TRANSPORTS) - survey.lift
    if wanted <= 0 and not survey.lift:
        return False
    zone = max(zones, key=lambda z: survey.sea_pull[z] / (2 + len(survey.threats.against(z))))
    fleet, rich = [*_fleet_near(survey, zone), piece_of(transport)], basket.cash > 2 * income
    escorts = _buy_escorts(survey, basket, zone, fleet)
    if survey.risk(zone, fleet) > BEARABLE:
        if survey.lift or (rich and escorts):
            return False
        for escort in escorts:
            basket.remove(escort)
        return not at_the_front and waiting > 3
    for _ in range(min(wanted, 1) if _clear_the_way(survey, basket) else wanted):
        basket.add(transport)
    return False


def troops_waiting(survey: Survey) -> int:
    """Those that need ships, and are aboard or joined by land to a factory."""
    game = survey.game
    near = {name for yard in survey.outputs for name in survey.world.steps.get(yard, ())}
    return sum(
        game.type_of(unit).domain == "land" and game.type_of(unit).fights
        for space, unit in game.own_units()
        if unit.aboard or (space in near and space not in survey.to_the_front)
    )


def _clear_the_way(survey: Survey, basket: Basket) -> bool:
    """Buy escorts for a convoy that dare not sail on. True if it is so."""
    game = survey.game
    convoys = Counter(zone for zone, unit in game.own_units() if game.type_of(unit).hold)
    if (zone := max(convoys, key=convoys.__getitem__, default="")) not in survey.sea_pull:
        return False
    ahead = max(survey.world.within(zone, 2), key=survey.sea_pull.__getitem__)
    new = [piece_of(traits) for traits in basket.contents() if traits.domain == "sea"]
    # Warships that are two turns away are cheaper to wait for than to buy again.
    fleet = _fleet_near(survey, ahead, steps=4) + new
    held_up = survey.risk(ahead, fleet) > BEARABLE
    _buy_escorts(survey, basket, ahead, fleet, keep=basket.cash / 3)
    return held_up


def _buy_escorts(
    survey: Survey, basket: Basket, zone: str, fleet: list[Piece], keep: float = 0
) -> list[UnitType]:
    """Until the fleet would be safe in the zone, or the cash is down to `keep`. They join it."""
    bought = []
    while survey.risk(zone, fleet) > BEARABLE and basket.cash > keep:
        escort, flying_on = _next_escort(survey, basket, zone)
        if not escort or not basket.add(escort):
            break
        bought.append(escort)
        fleet += map(piece_of, (escort, *flying_on))
    return bought


def _next_escort(
    survey: Survey, basket: Basket, zone: str
) -> tuple[UnitType | None, list[UnitType]]:
    """Carriers and fighters in step with each other, or else the stoutest ship to be had.

    With a carrier come the fighters that it would give a deck to, which must be within a flight.
    """
    game = survey.game
    away = game.board.flight_distances(zone)
    types = basket.contents() + [
        traits
        for space, unit in game.own_units()
        if (traits := game.type_of(unit)).deck
        or game.board[space].sea
        or away.get(space, FAR) <= traits.move
    ]
    homeless = sum(traits.lands_on_decks - traits.deck for traits in types)
    goods = [traits for traits in basket.goods if traits.cost <= basket.cash]
    afloat = (game.type_of(unit) for at, unit in game.own_units() if game.board[at].sea)
    bare_decks = sum(traits.deck - traits.lands_on_decks for traits in afloat) > 1
    if (
        homeless > 0
        and not bare_decks
        and (carrier := next((traits for traits in goods if traits.deck), None))
    ):
        fighter = next(traits for traits in types if traits.lands_on_decks)
        return carrier, [fighter] * min(homeless, carrier.deck)
    if homeless < 0 and (fighters := [traits for traits in goods if traits.lands_on_decks]):
        return max(fighters, key=lambda traits: traits.defence), []
    ships = [traits for traits in goods if traits.warship and not traits.submarine]
    ships = [traits for traits in ships if not traits.deck]
    return max(ships, key=lambda t: t.defence * t.hits / t.cost**2, default=None), []


def _fleet_near(survey: Survey, zone: str, steps: int = 2) -> list[Piece]:
    """What could be gathered there."""
    near = (at for at in survey.world.within(zone, steps) if at != zone)
    pieces = survey.pieces(unit for at in near for unit in survey.game.own_in(at))
    return survey.garrison(zone) + [piece for piece in pieces if piece.domain != "land"]
