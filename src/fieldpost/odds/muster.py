"""Drawing up a battle that was given in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from fieldpost.odds import limits
from fieldpost.odds.bearings import additions, as_the_rules_have_it, staged
from fieldpost.odds.clash import Clash, Tactics, Troop, draw_up
from fieldpost.odds.questions import Terms
from fieldpost.referee.battle.volleys import Shooter, shell_of
from fieldpost.referee.notation.armies import write_lots
from fieldpost.referee.notation.skirmishes import read_army
from fieldpost.referee.orders import Lot
from fieldpost.referee.skirmish import Skirmish


def muster(
    attackers: Sequence[str], defender: str, terms: Terms
) -> tuple[list[Skirmish], list[Clash]]:
    """Each wave as the referee and as the solvers take it. All refusals come from here, at once."""
    limits.check_number("The number of waves", len(attackers), 1, limits.WAVES)
    first, *later = attackers
    if later:
        # With their powers written out, so that all waves meet the same defenders.
        unshelled, rules = replace(terms, bombard=None), terms.rules()
        named = (army for army in attackers if any(lot.power for lot in read_army(rules, army)))
        defender = write_lots(unshelled.skirmish(next(named, first), defender).defenders)
    skirmishes = [terms.skirmish(first, defender)]
    skirmishes += [unshelled.skirmish(army, defender) for army in later]
    tactics = terms.tactics(skirmishes[0].rules)
    clashes = [clash_of(skirmish, tactics) for skirmish in skirmishes]
    for clash in clashes:
        limits.check(clash)
    return skirmishes, clashes


def clash_of(skirmish: Skirmish, tactics: Tactics) -> Clash:
    rules = skirmish.rules
    attackers, present = (
        _troops(skirmish, skirmish.attackers),
        _troops(skirmish, skirmish.defenders),
    )
    defenders = [troop for troop in present if troop.traits.fights]
    gun = max([troop.traits.gun or troop.traits.flak for troop in present], default=0)
    shells = _bombardment(skirmish, attackers) if skirmish.bombarding else ()
    drawn_up = draw_up(rules, attackers, defenders, tactics)
    clash = Clash(rules, skirmish.sea, *drawn_up, tactics, gun, shells)
    if not additions(rules):
        return clash
    limits.check(clash)  # Before so many units are put on a board.
    return as_the_rules_have_it(clash, *staged(skirmish))


def _troops(skirmish: Skirmish, lots: Sequence[Lot]) -> list[Troop]:
    troops = []
    for lot in lots:
        assert lot.power
        types = skirmish.rules.units_with(skirmish.technology.get(lot.power, ()))
        cargo = sum(item.count * types[item.kind].cost for item in lot.cargo) if lot.cargo else 0
        troops.append(Troop(types[lot.kind], lot.power, lot.count, int(lot.damaged), cargo))
    return troops


def _bombardment(skirmish: Skirmish, attackers: list[Troop]) -> list[Shooter]:
    ships = _troops(skirmish, skirmish.bombarding)
    limits.check_size("bombarding ships", sum(ship.units for ship in ships), limits.AT_SEA)
    shots = [shell_of(skirmish.rules, s.traits) for s in ships for _ in range(s.units)]
    shots.sort(key=lambda shot: -shot.value)
    ashore = sum(troop.units for troop in attackers if troop.traits.domain == "land")
    if skirmish.rules.landings.one_ship_for_each_unit or not ashore:
        del shots[ashore:]
    return shots
