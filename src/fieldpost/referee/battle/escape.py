"""Submarines that leave a battle, by submerging or by withdrawing to another zone."""

from collections import Counter

from fieldpost.dice import HANDS, Hand
from fieldpost.referee.battle.retreat import has_decided
from fieldpost.referee.battle.sides import (
    forbid,
    hand_of,
    has_destroyer,
    other,
    plans,
    unmarked,
    withdraw,
)
from fieldpost.referee.events import Moved, Submerged
from fieldpost.referee.game import Game
from fieldpost.referee.movement.routes import canal_bars
from fieldpost.referee.orders import Submerge, Withdraw
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Refusal


def require_escape(rules: Rules, way: str) -> None:
    if way != rules.submarines.escape:
        raise Refusal(
            "edition", f"In {rules.title} submarines {rules.submarines.escape}, and never {way}."
        )


def before_round_1(game: Game, battle: Battle) -> Question | None:
    return _may_escape(game, battle, HANDS, 0) if battle.round == 1 else None


def attackers_before_round_1(game: Game, battle: Battle) -> Question | None:
    return _may_escape(game, battle, ("attacker",), 0) if battle.round == 1 else None


def either_side(game: Game, battle: Battle) -> Question | None:
    return _may_escape(game, battle, HANDS, battle.round)


def attackers(game: Game, battle: Battle) -> Question | None:
    return _may_escape(game, battle, ("attacker",), battle.round)


def defenders(game: Game, battle: Battle) -> Question | None:
    return _may_escape(game, battle, ("defender",), battle.round)


def escape_plans(game: Game, zone: str, power: str) -> list[tuple[int, Submerge | Withdraw]]:
    return [*plans(game, zone, power, Submerge), *plans(game, zone, power, Withdraw)]


def able_to_escape(game: Game, battle: Battle, power: str) -> list[Unit]:
    """The submarines that a power decides for, if they may leave now."""
    hand, rules = hand_of(game, power), game.rules.submarines
    submarines = [
        unit
        for unit in unmarked(game, battle, hand)
        if game.type_of(unit).submarine and (hand == "attacker" or unit.power == power)
    ]
    submarines.sort(key=lambda unit: unit.power != power)
    if rules.pinned_by_destroyers and has_destroyer(game, battle, other(hand)):
        return []
    nowhere = submarines and rules.escape == "withdraw" and not bolt_holes(game, battle, power)
    return [] if nowhere else submarines


def bolt_holes(game: Game, battle: Battle, power: str) -> list[str]:
    """The zones that a power's submarines may withdraw to."""
    hand, turn = hand_of(game, power), game.turn
    submarine = next(traits for traits in game.rules.units.values() if traits.submarine)
    battles = {*turn.battlefields, *(engagement.space for engagement in turn.engagements)}
    return [
        zone
        for zone in (battle.origins if hand == "attacker" else game.board.zones_off(battle.space))
        if zone not in battles and zone == battle.bolt_holes.get(hand, zone)
        if not any(game.at_war(unit.power, power) for unit in game.units_in(zone))
        if not canal_bars(game, power, submarine, battle.space, zone)
    ]


def cannot_withdraw(game: Game, battle: Battle, power: str, to: str | None) -> Refusal | None:
    zones = bolt_holes(game, battle, power)
    if to in (None, *zones):
        return None
    return Refusal(
        "combat-submarines",
        f"Submarines in {battle.space} can withdraw to {' or '.join(zones) or 'no zone'}. "
        "Attackers go back the way that a ship came, all of a side's go to one zone, "
        "and none goes where there is a battle or an enemy.",
    )


def _may_escape(game: Game, battle: Battle, hands: tuple[Hand, ...], after: int) -> Question | None:
    if not game.board[battle.space].sea:
        return None
    for hand in hands:
        present = {u.power for u in unmarked(game, battle, hand) if game.type_of(u).submarine}
        present = {game.mover} if present and hand == "attacker" else present
        for power in filter(present.__contains__, game.rules.powers):
            if battle.over or power in battle.answered:
                continue
            # Whoever has just chosen to attack is not asked at once whether to dive instead.
            decided = _carry_out(game, battle, power, after) or (hand == "attacker" and not after)
            if (
                not decided
                and able_to_escape(game, battle, power)
                and not has_decided(game, battle, power, after)
            ):
                return Question("escape", power, battle.space, after)
            battle.answered += (power,)
    return None


def _carry_out(game: Game, battle: Battle, power: str, after: int) -> bool:
    """The orders that are due, those that had to wait for a destroyer to sink included."""
    done = False
    for step, order in escape_plans(game, battle.space, power):
        if order.round > after or step in battle.carried_out:
            continue
        if isinstance(order, Withdraw) and (
            refusal := cannot_withdraw(game, battle, power, order.to)
        ):
            forbid(game, refusal, step)
            battle.carried_out += (step,)
        elif submarines := _meant_by(order, able_to_escape(game, battle, power)):
            _leave(game, battle, submarines, order)
            battle.carried_out += (step,)
            done = True
    return done


def _meant_by(order: Submerge | Withdraw, able: list[Unit]) -> list[Unit]:
    whose = order.whose if isinstance(order, Submerge) else None
    return [unit for unit in able if whose in (None, unit.power)][: order.count]


def _leave(game: Game, battle: Battle, submarines: list[Unit], order: Submerge | Withdraw) -> None:
    space, power = battle.space, submarines[0].power
    if isinstance(order, Withdraw):
        to = battle.bolt_holes[hand_of(game, power)] = (
            order.to or bolt_holes(game, battle, power)[0]
        )
        game.carry(submarines, space, to)
        game.tell(Moved(power, army_of(submarines), (space, to), "withdraw"))
    else:
        game.alter(space, submarines, submerged=True)
        for owner, count in Counter(unit.power for unit in submarines).items():
            game.tell(Submerged(space, owner, count))
    withdraw(battle, submarines)
