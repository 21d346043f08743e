"""Which ships shell the coast before a landing."""

from fieldpost.referee import limits
from fieldpost.referee.battle.sides import forbid, plans
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Bombard
from fieldpost.referee.points import battle as points
from fieldpost.referee.state import Battle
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


def ready_ships(game: Game, zone: str, territory: str) -> list[Unit]:
    """The ships in a zone that could still bombard a territory, the strongest first."""
    if _has_battle(game, zone):
        return []
    ships = [u for u in game.own_in(zone) if game.type_of(u).bombard and not game.journey(u).fought]
    for may_bombard in points.may_bombard(game):
        ships = [ship for ship in ships if may_bombard(game, ship, territory)]
    return sorted(ships, key=lambda ship: -game.type_of(ship).bombard)


def _has_battle(game: Game, zone: str) -> bool:
    return zone in game.turn.battlefields or any(one.space == zone for one in game.turn.engagements)


def most_ships(game: Game, battle: Battle) -> int:
    return battle.ashore if game.rules.landings.one_ship_for_each_unit else limits.UNITS


def bombarding_ships(game: Game, battle: Battle) -> list[Unit]:
    """Those that were ordered to or, with no order, all that are not promised elsewhere."""
    zones = landing_zones(game, battle.space)
    ordered = plans(game, battle.space, game.mover, Bombard)
    chosen: list[Unit] = []
    for step, order in ordered:
        try:
            chosen = chosen + ships_for(game, battle, order, zones, chosen) if order.ships else []
            if len(chosen) > most_ships(game, battle):
                raise _too_many(battle)
        except Refusal as refusal:
            forbid(game, refusal, step)
    if not ordered:
        promised = promised_ships(game)
        chosen = [
            ship
            for zone in zones
            for ship in ready_ships(game, zone, battle.space)
            if ship not in promised
        ]
        chosen.sort(key=lambda ship: -game.type_of(ship).bombard)
    return chosen[: most_ships(game, battle)]


def _too_many(battle: Battle) -> Refusal:
    return Refusal(
        "combat-bombardment",
        f"No more ships bombard than units land, and {battle.ashore} landed in {battle.space}.",
    )


def ships_for(
    game: Game, battle: Battle, order: Bombard, zones: list[str], taken: list[Unit]
) -> list[Unit]:
    """The ships that carry out an order, for a landing that comes from `zones`."""
    if not zones or order.zone not in (None, *zones):
        source = f" from {order.zone}" if order.zone else ""
        raise Refusal(
            "combat-bombardment",
            f"Ships bombard only where they land troops, and none land in {order.space}{source}.",
        )
    if unable := [lot.kind for lot in order.ships if not game.movers_type(lot.kind).bombard]:
        able = ", ".join(kind for kind in game.rules.units if game.movers_type(kind).bombard)
        raise Refusal("combat-bombardment", f"{game.mover} bombards with {able}, not {unable[0]}.")
    zones = [order.zone] if order.zone else zones
    if all(_has_battle(game, zone) for zone in zones):
        raise Refusal("combat-bombardment", f"After a sea battle in {zones[0]}, no ship bombards.")
    free = [
        ship for zone in zones for ship in ready_ships(game, zone, order.space) if ship not in taken
    ]
    ships = _pick(free, order)
    if len(ships) < sum(lot.count for lot in order.ships):
        raise Refusal(
            "combat-bombardment",
            f"A ship that can bombard does so once a turn. In {' and '.join(zones)}, "
            f"that leaves {units_text(free)} for {order.space}.",
        )
    if len(ships) > most_ships(game, battle):
        raise _too_many(battle)
    return ships


def promised_ships(game: Game) -> list[Unit]:
    """The ships that orders hold back for landings still to be fought."""
    promised: list[Unit] = []
    for landing in game.turn.engagements:
        for _, order in plans(game, landing.space, game.mover, Bombard) if landing.zones else ():
            zones = [zone for zone in landing.zones if order.zone in (None, zone)]
            ships = [ship for zone in zones for ship in ready_ships(game, zone, landing.space)]
            promised += _pick([ship for ship in ships if ship not in promised], order)
    return promised


def _pick(ships: list[Unit], order: Bombard) -> list[Unit]:
    picked: list[Unit] = []
    for lot in sorted(order.ships, key=lambda lot: lot.power is None):
        meant = [s for s in ships if s.kind == lot.kind and lot.power in (None, s.power)]
        picked += [ship for ship in meant if ship not in picked][: lot.count]
    return picked
