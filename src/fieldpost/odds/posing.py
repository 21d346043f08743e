"""An attack on a board, put as a question that can be asked anywhere, and changed."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from fieldpost.dice import HANDS
from fieldpost.odds.attacks import Attack, Raid, interceptors_in
from fieldpost.referee.battle.sides import raiders_in, units_of
from fieldpost.referee.game import Game
from fieldpost.referee.notation.armies import write_lots, write_mentions
from fieldpost.referee.orders import Lot
from fieldpost.referee.units import Unit, army_of, army_text


def pose(attack: Attack | Raid) -> dict[str, Any]:
    """The armies, the kind of `battle`, and the keywords of `battle_odds` or `raid_odds`."""
    game, space = attack.game, attack.space
    if isinstance(attack, Raid):
        ours, theirs = raiders_in(game, space), interceptors_in(game, space) + _gun(game, space)
        terms = _of_raid(game, space)
    else:
        ours, theirs = (units_of(game, attack.battle, hand) for hand in HANDS)
        theirs += _gun(game, space) if attack.clash.gun else []
        terms = _of_battle(attack)
    return {
        "edition": game.rules.edition,
        "options": list(game.rules.options),
        "attacker": _army(game, space, ours),
        "defender": _army(game, space, theirs) or "nothing",
        "attacker_technology": _technology(game, ours),
        "defender_technology": _technology(game, theirs),
    } | terms


def _of_battle(attack: Attack) -> dict[str, Any]:
    clash, tactics = attack.clash, attack.clash.tactics
    orders = zip(HANDS, (tactics.attacker_losses, tactics.defender_losses), strict=True)
    ships = Counter(ship.kind for ship in clash.bombardment)
    return {
        "battle": "sea" if clash.sea else "land",
        "bombard": army_text(ships) if ships else "",
    } | {f"{hand}_losses": write_mentions(order) for hand, order in orders if order}


def _of_raid(game: Game, territory: str) -> dict[str, Any]:
    terms = {"battle": "raid", "value": game.board[territory].value}
    if game.rules.raids.effect == "damage":
        return terms | {"damage": game.state.damage.get(territory, 0)}
    return terms | {"cash": game.state.cash[game.first_owner(territory) or ""]}


def _gun(game: Game, space: str) -> list[Unit]:
    guns = [unit for unit in game.units_in(space) if game.type_of(unit).gun]
    return sorted(guns, key=lambda gun: game.type_of(gun).gun)[-1:]


def _army(game: Game, space: str, units: Iterable[Unit]) -> str:
    def hold(ship: Unit) -> tuple[Lot, ...] | None:
        cargo = game.cargo_of(ship, space) if game.type_of(ship).hold else []
        return tuple(Lot(count, kind) for kind, count in army_of(cargo).items()) or None

    alike = Counter((unit.power, unit.kind, hold(unit), bool(unit.hits)) for unit in units)
    lots, named = [], ""
    for (power, kind, cargo, damaged), count in sorted(alike.items(), key=lambda one: one[0][0]):
        lots.append(Lot(count, kind, None if power == named else power, cargo, damaged))
        named = power
    return write_lots(lots)


def _technology(game: Game, units: Iterable[Unit]) -> str:
    powers = dict.fromkeys(unit.power for unit in units)
    return ", ".join(f"{power} {name}" for power in powers for name in game.state.technology[power])
