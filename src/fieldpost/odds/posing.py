"""An attack on a board, put as a question that can be asked anywhere, and changed."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from fieldpost.dice import HANDS
from fieldpost.odds.attacks import Attack, Raid, interceptors_in
from fieldpost.odds.bearings import additions, bearings
from fieldpost.referee.battle.sides import raiders_in, units_of
from fieldpost.referee.game import Game
from fieldpost.referee.notation.armies import write_lots, write_mentions
from fieldpost.referee.orders import Lot, lots_in
from fieldpost.referee.units import Unit, army_of, army_text


def pose(attack: Attack | Raid) -> dict[str, Any]:
    """The armies, the kind of `battle`, and the keywords of `battle_odds` or `raid_odds`."""
    game, space = attack.game, attack.space
    if isinstance(attack, Raid):
        ours, theirs = raiders_in(game, space), interceptors_in(game, space) + _gun(game, space)
        factories = (unit for unit in game.units_in(space) if game.type_of(unit).factory)
        theirs += [unit for unit in factories if game.type_of(unit).shelter > 1]
        terms = _of_raid(game, space)
    else:
        ours, theirs = (units_of(game, attack.battle, hand) for hand in HANDS)
        theirs += _gun(game, space) if attack.clash.gun else []
        terms = _of_battle(attack)
    idle = _idle_rules(attack) if isinstance(attack, Attack) else set()
    return {
        "edition": game.rules.edition,
        "options": [
            name for name in game.rules.options if name not in idle or name in game.rules.perks
        ],
        "attacker": _army(game, space, ours),
        "defender": _army(game, space, theirs) or "nothing",
        "attacker_technology": _technology(game, ours, idle),
        "defender_technology": _technology(game, theirs, idle),
    } | terms


def _idle_rules(attack: Attack) -> set[str]:
    """Those that leave it alone, perhaps for its place or date, which a question does not have."""
    touching, added = bearings(attack.game, attack.battle), additions(attack.game.rules)
    return {
        name
        for name, rule in attack.game.rules.house.items()
        for plugs in [{plug for _, plug in rule.plugs if plug in added}]
        if plugs and plugs.isdisjoint(touching) and not rule.units
    }


def _of_battle(attack: Attack) -> dict[str, Any]:
    clash, tactics = attack.clash, attack.clash.tactics
    orders = zip(HANDS, (tactics.attacker_losses, tactics.defender_losses), strict=True)
    ships = Counter(ship.kind for ship in clash.bombardment)
    return {
        "battle": "sea" if clash.sea else "land",
        "bombard": army_text(ships) if ships else "",
    } | {f"{hand}_losses": write_mentions(order) for hand, order in orders if order}


def _of_raid(game: Game, territory: str) -> dict[str, Any]:
    terms: dict[str, Any] = {"battle": "raid", "value": game.board[territory].value}
    if game.rules.raids.effect == "damage":
        terms["damage"] = game.state.damage.get(territory, 0)
        if not any(game.type_of(unit).plunder_dice for unit in raiders_in(game, territory)):
            return terms
    return terms | {"cash": game.state.cash[game.first_owner(territory) or ""]}


def _gun(game: Game, space: str) -> list[Unit]:
    guns = [unit for unit in game.units_in(space) if game.type_of(unit).gun]
    return sorted(guns, key=lambda gun: game.type_of(gun).gun)[-1:]


def _army(game: Game, space: str, units: Iterable[Unit]) -> str:
    def hold(ship: Unit) -> tuple[Lot, ...] | None:
        cargo = game.cargo_of(ship, space) if game.type_of(ship).hold else []
        return lots_in(army_of(cargo)) or None

    alike = Counter((unit.power, unit.kind, hold(unit), bool(unit.hits)) for unit in units)
    lots, named = [], ""
    for (power, kind, cargo, damaged), count in sorted(alike.items(), key=lambda one: one[0][0]):
        lots.append(Lot(count, kind, None if power == named else power, cargo, damaged))
        named = power
    return write_lots(lots)


def _technology(game: Game, units: Iterable[Unit], idle: set[str]) -> str:
    state = game.state
    return ", ".join(
        f"{power} {name}"
        for power in dict.fromkeys(unit.power for unit in units)
        for name in (*state.technology[power], *state.perks.get(power, ()))
        if name not in idle
    )
