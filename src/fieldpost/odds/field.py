"""Drawing up a battle that stands on a board."""

from collections import Counter
from collections.abc import Collection

from fieldpost.odds.bearings import as_the_rules_have_it
from fieldpost.odds.clash import Clash, Tactics, Troop, draw_up
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.firing import gun_against
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.battle.volleys import shell_of
from fieldpost.referee.game import Game
from fieldpost.referee.state import Battle
from fieldpost.referee.units import Unit


def clash_in(game: Game, battle: Battle, tactics: Tactics, *, begun: bool = False) -> Clash:
    """`begun` says that the first round, with its gun and bombardment, is past."""
    space, ours = battle.space, units_of(game, battle, "attacker")
    theirs = troops_of(game, space, units_of(game, battle, "defender"))
    drawn_up = draw_up(game.rules, troops_of(game, space, ours), theirs, tactics)
    ships = bombarding_ships(game, battle) if battle.ashore and not begun else []
    clash = Clash(
        game.rules,
        game.board[space].sea,
        *drawn_up,
        tactics,
        gun=0 if begun else gun_against(game, battle),
        bombardment=[shell_of(game.rules, game.type_of(ship)) for ship in ships],
        paratroopers=sum(game.journey(unit).dropped_by is not None for unit in ours),
    )
    return as_the_rules_have_it(clash, game, battle)


def troops_of(game: Game, space: str, units: Collection[Unit]) -> list[Troop]:
    def cargo(ship: Unit) -> int:
        aboard = (unit for unit in game.cargo_of(ship, space) if unit not in units)
        return sum(game.type_of(unit).cost for unit in aboard)

    joint = len({unit.power for unit in units if game.commands(unit)}) > 1
    alike = Counter(
        Troop(game.type_of(u), u.power, 1, u.hits, cargo(u), game.range_left(u) * joint)
        for u in units
    )
    return [troop.with_units(count) for troop, count in alike.items()]
