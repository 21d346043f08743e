"""Who is in a battle, and what they were told to do."""

from collections.abc import Iterable
from typing import TypeVar

from fieldpost.dice import Hand
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Instruction, Lot, Rally
from fieldpost.referee.state import Battle
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal

Kind = TypeVar("Kind", bound=Instruction | Rally)
_BUSY_ELSEWHERE = ("intercepting", "assisting")


def other(hand: Hand) -> Hand:
    return "defender" if hand == "attacker" else "attacker"


def hand_of(game: Game, power: str) -> Hand:
    return "defender" if game.is_enemy(power) else "attacker"


def attackers_in(game: Game, space: str) -> list[Unit]:
    return [
        unit
        for unit in game.own_in(space)
        if game.type_of(unit).fights and not unit.aboard
        if not game.journey(unit).fought and not _is_raiding(game, unit)
    ]


def raiders_in(game: Game, territory: str) -> list[Unit]:
    """Bombers on a raid, and their escorts."""
    return [unit for unit in game.own_in(territory) if _is_raiding(game, unit)]


def _is_raiding(game: Game, unit: Unit) -> bool:
    return game.journey(unit).mission in ("bombing", "escorting")


def defenders_in(game: Game, space: str) -> list[Unit]:
    return [
        unit
        for unit in game.enemies_in(space)
        if can_defend(game, unit, space) and game.journey(unit).mission not in _BUSY_ELSEWHERE
    ]


def can_defend(game: Game, unit: Unit, space: str) -> bool:
    """Not guns or factories, nor land units at sea, which are cargo."""
    traits = game.type_of(unit)
    return traits.fights and not (game.board[space].sea and traits.domain == "land")


def units_of(game: Game, battle: Battle, hand: Hand) -> list[Unit]:
    return game.find(battle.space, battle.sides[hand])


def unmarked(game: Game, battle: Battle, hand: Hand) -> list[Unit]:
    return game.find(battle.space, set(battle.sides[hand]).difference(battle.marked))


def has_destroyer(game: Game, battle: Battle, hand: Hand) -> bool:
    """Or anything else that robs the enemy's submarines of their surprise and their escape."""
    return any(t.destroyer or t.finds_submarines for t in round_began_with(game, battle, hand))


def round_began_with(game: Game, battle: Battle, hand: Hand) -> Iterable[UnitType]:
    if hand in battle.opened_with:
        return (game.types_of(one.power or "")[one.kind] for one in battle.opened_with[hand])
    return map(game.type_of, units_of(game, battle, hand))


def withdraw(battle: Battle, units: Iterable[Unit]) -> None:
    """Take units out of the battle. It is over once a side is gone."""
    gone = {unit.id for unit in units}
    for hand, ids in battle.sides.items():
        battle.sides[hand] = tuple(number for number in ids if number not in gone)
    battle.marked = tuple(number for number in battle.marked if number not in gone)
    opposed = battle.sides["defender"] or battle.kind != "battle"
    battle.over = not (battle.sides["attacker"] and opposed)


def plans(game: Game, space: str, power: str, kind: type[Kind]) -> list[tuple[int, Kind]]:
    """A power's instructions of one kind for a space, each with the step that gave it."""
    return [
        (plan.step, plan.instruction)
        for plan in game.turn.plans
        if isinstance(plan.instruction, kind)
        and plan.instruction.space == space
        and plan.power == power
    ]


def forbid(game: Game, refusal: Refusal, step: int) -> None:
    """An instruction's moment has come, and it cannot be carried out."""
    if not game.state.live:
        refusal.step = step
        raise refusal


def called_up(game: Game, able: list[Unit], lots: Iterable[Lot]) -> list[Unit]:
    """As many as a standing line names, made up with units that count as the same kind."""
    found: list[Unit] = []
    for lot in lots:
        meant = [u for u in able if game.type_of(u).is_a(lot.kind) and u not in found]
        meant = [unit for unit in meant if lot.power in (None, unit.power)]
        found += sorted(meant, key=lambda unit: unit.kind != lot.kind)[: lot.count]
    return found
