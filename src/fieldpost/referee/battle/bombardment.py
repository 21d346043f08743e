"""Which ships shell the coast before a landing."""

from fieldpost.referee.battle.sides import plans
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Bombard
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal


def landing_zones(game: Game, territory: str) -> list[str]:
    """The zones from which units have come ashore there."""
    ashore = {unit.id for unit in game.own_in(territory) if game.journey(unit).ashore}
    return sorted(
        {
            leg.route[0]
            for leg in game.turn.legs
            if leg.route[-1] == territory and ashore.intersection(leg.units)
        }
    )


def ready_ships(game: Game, zone: str) -> list[Unit]:
    """The ships in a zone that could still bombard, the strongest first."""
    if game.was_hostile(zone):
        return []
    ships = [u for u in game.own_in(zone) if game.type_of(u).bombard and not game.journey(u).fought]
    return sorted(ships, key=lambda ship: -game.type_of(ship).bombard)


def bombarding_ships(game: Game, territory: str) -> list[Unit]:
    """Those that were ordered to or, with no order, all that are not promised elsewhere."""
    zones = landing_zones(game, territory)
    ordered = plans(game, territory, game.mover, Bombard)
    chosen: list[Unit] = []
    for step, order in ordered:
        if not order.ships:
            chosen = []
            continue
        try:
            chosen += ships_for(game, order, zones, chosen)
        except Refusal as refusal:
            refusal.step = step
            raise
    if ordered:
        return chosen
    promised = promised_ships(game)
    return [ship for zone in zones for ship in ready_ships(game, zone) if ship not in promised]


def ships_for(game: Game, order: Bombard, zones: list[str], taken: list[Unit]) -> list[Unit]:
    """The ships that carry out an order, for a landing that comes from `zones`."""
    if not zones or order.zone not in (None, *zones):
        source = f" from {order.zone}" if order.zone else ""
        raise Refusal(
            "combat-bombardment",
            f"Ships bombard only where they land troops, and none land in {order.space}{source}.",
        )
    zones = [order.zone] if order.zone else zones
    if all(map(game.was_hostile, zones)):
        raise Refusal("combat-bombardment", f"After a sea battle in {zones[0]}, no ship bombards.")
    free = [ship for zone in zones for ship in ready_ships(game, zone) if ship not in taken]
    ships = _pick(free, order)
    if len(ships) < sum(lot.count for lot in order.ships):
        raise Refusal(
            "combat-bombardment",
            f"Free to bombard {order.space} from {' or '.join(zones)}: {units_text(free)}.",
        )
    return ships


def promised_ships(game: Game) -> list[Unit]:
    """The ships that orders hold back for landings still to be fought."""
    promised: list[Unit] = []
    for landing in game.turn.engagements:
        for _, order in plans(game, landing.space, game.mover, Bombard) if landing.zones else ():
            zones = [zone for zone in landing.zones if order.zone in (None, zone)]
            ships = [ship for zone in zones for ship in ready_ships(game, zone)]
            promised += _pick([ship for ship in ships if ship not in promised], order)
    return promised


def _pick(ships: list[Unit], order: Bombard) -> list[Unit]:
    picked: list[Unit] = []
    for lot in order.ships:
        picked += [s for s in ships if s.kind == lot.kind and s not in picked][: lot.count]
    return picked
