"""The attacker's retreat."""

from itertools import chain

from msgspec.structs import replace

from fieldpost.referee.battle.sides import forbid, plans, units_of, unmarked, withdraw
from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Retreated
from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import fits
from fieldpost.referee.orders import FightOn, Lot, Retreat, Submerge, Withdraw
from fieldpost.referee.points import battle as points
from fieldpost.referee.points import movement
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, forces_of, units_text
from fieldpost.refusal import Refusal


def ways_in(game: Game, attackers: list[Unit]) -> tuple[str, ...]:
    """For each land or sea unit that entered a battle, the space that it came from."""
    journeys = (game.journey(unit) for unit in attackers if _came_on_its_own(game, unit))
    return tuple(sorted((j.route[-2] for j in journeys if j.steps), key=alphabetical))


def ways_back(game: Game, battle: Battle) -> list[str]:
    rules = game.rules.retreats
    won_will_do = rules.to_cleared_sea if game.board[battle.space].sea else rules.to_conquered_land
    attackers = units_of(game, battle, "attacker") if movement.stay_veto(game) else []
    going = [unit for unit in attackers if _came_on_its_own(game, unit)]
    return [
        origin
        for origin in battle.origins
        if not game.hostile(origin) and (won_will_do or not game.was_hostile(origin))
        if not any(game.cannot_stay(unit.power, unit.kind, origin) for unit in going)
    ]


def retreats(game: Game, battle: Battle) -> list[str | None]:
    """Where the attackers may retreat to now. None stands for aircraft breaking off."""
    aircraft, others = free_to_go(game, battle)
    if others:
        return list(ways_back(game, battle))
    return [None] if aircraft else []


def cannot_retreat(game: Game, battle: Battle, order: Retreat) -> Refusal | None:
    who = game.rules.landings.who_may_retreat
    aircraft, others = free_to_go(game, battle)
    stuck = len(aircraft) + len(others) < len(battle.sides["attacker"])
    had_aircraft = any(game.movers_type(kind).domain == "air" for kind in battle.attacking)
    if battle.ashore and (
        who == "nobody" or (who == "aircraft" and (order.to or not had_aircraft))
    ):
        advice = " A `retreat` with no `to` withdraws aircraft." * (who == "aircraft")
        subject = "no land unit" if who == "aircraft" else "nobody"
        return Refusal(
            "combat-retreat",
            f"Troops have come ashore in {battle.space}, so {subject} retreats.{advice}",
        )
    if stuck and not battle.origins and (order.to or not had_aircraft):
        return Refusal(
            "combat-retreat",
            "Units that came by sea or by parachute have no way back of their own.",
        )
    if order.units:
        if refusal := _no_such_part(game, battle, order.units):
            return refusal
        _, others = _part(game, battle, order.units)
    ways = ways_back(game, battle)
    if others and order.to and order.to in battle.origins and order.to not in ways:
        return game.cannot_stay(others[0].power, others[0].kind, order.to) or Refusal(
            "combat-retreat", f"{order.to} has been hostile in this turn, so it is no way back."
        )
    if others and (not ways or order.to not in (None, *ways)):
        return Refusal(
            "combat-retreat",
            f"Units retreat from {battle.space} only to a friendly space from which one of them "
            + (f"entered: {' or '.join(ways)}." if ways else "entered. With none, they fight on."),
        )
    return None


def attacker_may_retreat(game: Game, battle: Battle) -> Question | None:
    for instead in points.attackers_retreat(game):
        instead(game, battle)
        return None
    for step, order in plans(game, battle.space, game.mover, Retreat):
        if step in battle.carried_out or not _carry_out(game, battle, step, order):
            continue
        if not order.units or battle.over:
            return None
        battle.carried_out += (step,)
    if retreats(game, battle) and not has_decided(game, battle, game.mover, battle.round):
        return Question("retreat", game.mover, battle.space, battle.round)
    return None


def _carry_out(game: Game, battle: Battle, step: int, order: Retreat) -> bool:
    """False unless its moment has come, and it can be done."""
    if _has_come_true(game, battle, order) and _retreat_if_possible(game, battle, order):
        return True
    if order.round != battle.round:
        return False
    if refusal := cannot_retreat(game, battle, order):
        forbid(game, refusal, step)
        battle.carried_out += (step,)
    else:
        _retreat(game, battle, order)
    return not refusal


def has_decided(game: Game, battle: Battle, power: str, after: int) -> bool:
    """Whether a power's instructions already say what it does after this round."""
    for _, staying in plans(game, battle.space, power, FightOn):
        if staying.round is None or staying.round >= after:
            return True
    return any(
        plan.instruction.round is None or plan.instruction.round >= after
        for plan in game.turn.plans
        if isinstance(plan.instruction, Retreat | Submerge | Withdraw)
        if (plan.power, plan.instruction.space) == (power, battle.space)
        if plan.step not in battle.carried_out
    )


def _has_come_true(game: Game, battle: Battle, order: Retreat) -> bool:
    if not order.conditional or battle.round < order.not_before:
        return False
    left = unmarked(game, battle, "attacker")
    return len(left) <= (order.units_left or 0) or (order.aircraft_only and _all_fly(game, left))


def _retreat_if_possible(game: Game, battle: Battle, order: Retreat) -> bool:
    """Nobody can tell when a condition will come true, so a closed way back is no fault."""
    if _all_fly(game, units_of(game, battle, "attacker")):
        order = replace(order, to=None)
    if not retreats(game, battle) or cannot_retreat(game, battle, order):
        return False
    _retreat(game, battle, order)
    return True


def _all_fly(game: Game, units: list[Unit]) -> bool:
    return all(game.type_of(unit).domain == "air" for unit in units)


def _came_on_its_own(game: Game, unit: Unit) -> bool:
    journey = game.journey(unit)
    return game.type_of(unit).domain != "air" and not journey.ashore and not journey.dropped_by


def free_to_go(game: Game, battle: Battle) -> tuple[list[Unit], list[Unit]]:
    """The aircraft that may retreat, and the other units."""
    who = game.rules.landings.who_may_retreat if battle.ashore else "all but the seaborne"
    units = units_of(game, battle, "attacker") if who != "nobody" else []
    for hook in points.stand_fast(game):
        held = hook(game, battle)
        units = [unit for unit in units if unit.id not in held]
    aircraft = [unit for unit in units if game.type_of(unit).domain == "air"]
    others = [unit for unit in units if who != "aircraft" and _came_on_its_own(game, unit)]
    paratroopers = [unit for unit in units if others and game.journey(unit).dropped_by]
    return aircraft, others + paratroopers


def picked(game: Game, space: str, units: list[Unit], lots: tuple[Lot, ...]) -> list[Unit]:
    """Those of the units that some lots mean, or as many of them as there are."""
    found: list[Unit] = []
    for lot in sorted(lots, key=lambda lot: (lot.cargo is None, not lot.damaged, not lot.power)):
        found += [u for u in units if u not in found and fits(game, u, space, lot)][: lot.count]
    return found


def _part(game: Game, battle: Battle, lots: tuple[Lot, ...]) -> tuple[list[Unit], list[Unit]]:
    """As `free_to_go`, of those that an order names. Paratroopers go only beside others."""
    aircraft, others = (picked(game, battle.space, f, lots) for f in free_to_go(game, battle))
    return aircraft, others * any(_came_on_its_own(game, unit) for unit in others)


def _no_such_part(game: Game, battle: Battle, lots: tuple[Lot, ...]) -> Refusal | None:
    """That some of those named have fallen is no fault: the rest go."""
    if not game.rules.retreats.in_part:
        return game.rules.lacks("retreat of a part of the attackers")
    for lot in lots:
        if lot.count > (began := battle.attacking.get(lot.kind, 0)):
            return Refusal("combat-retreat", f"Only {began} {lot.kind} attacked {battle.space}.")
    named = picked(game, battle.space, units_of(game, battle, "attacker"), lots)
    if len(named) > len(able := list(chain(*_part(game, battle, lots)))):
        return Refusal(
            "combat-retreat",
            "Units that came by sea or by parachute have no way back of their own. "
            f"Of those named, that leaves {units_text(able)} to retreat.",
        )
    return None


def _retreat(game: Game, battle: Battle, order: Retreat) -> None:
    aircraft, others = _part(game, battle, order.units) if order.units else free_to_go(game, battle)
    to = (order.to or ways_back(game, battle)[0]) if others else None
    fall_back(game, battle, others + aircraft, to)


def fall_back(game: Game, battle: Battle, units: list[Unit], to: str | None) -> None:
    """Attackers leave. Aircraft stay over the space, and the others go `to`."""
    parties = {to: units}
    if game.turn.second_wave:  # Each goes back to where it set out from.
        ways = {unit: game.journey(unit).route[-2] for unit in units}
        parties = {way: [u for u in units if ways[u] == way] for way in ways.values()}
    for way, party in parties.items():
        _leave(game, battle, party, way)


def _leave(game: Game, battle: Battle, units: list[Unit], to: str | None) -> None:
    if to:
        game.carry([unit for unit in units if game.type_of(unit).domain != "air"], battle.space, to)
    game.note(units, retreated=True)
    for power, army in forces_of(units).items():
        game.tell(Retreated(battle.space, power, army, to))
    withdraw(battle, units)
