"""Bringing a battle back to the moment before a round's first die."""

from dataclasses import replace

from fieldpost.dice import Dice
from fieldpost.referee.battle import firing
from fieldpost.referee.game import Game
from fieldpost.referee.orders import FightOn, Order, Retreat, Submerge, Withdraw
from fieldpost.referee.play import apply
from fieldpost.referee.rules import BattleStep
from fieldpost.referee.state import Battle, Plan, Question
from fieldpost.refusal import Refusal

_VOLLEYS = (
    firing.gun_fires,
    firing.ships_bombard,
    firing.submarines_fire,
    firing.attackers_fire,
    firing.defenders_fire,
)


def up_to_round(game: Game, order: Order, dice: Dice, round_: int) -> Game:
    """Carry out an order until that round is about to be rolled. `Fight` then goes on with it."""
    halt = Question("retreat", game.mover, "")

    def halting(step: BattleStep) -> BattleStep:
        return lambda game, battle: halt if battle.round == round_ else step(game, battle)

    steps = {
        name: halting(step) if step in _VOLLEYS else step
        for name, step in game.rules.battle_steps.items()
    }
    halted = apply(Game(replace(game.rules, battle_steps=steps), game.state), order, dice)
    turn, battle = halted.turn, halted.turn.battle
    if turn.question is not halt or not battle:
        raise Refusal("correction", f"That order does not roll round {round_} of a battle.")
    turn.question = None
    turn.plans = tuple(plan for plan in turn.plans if not _is_still_to_choose(plan, battle))
    after = Game(game.rules, halted.state)
    after.events = halted.events
    return after


def _is_still_to_choose(plan: Plan, battle: Battle) -> bool:
    """Whether to stay or go after these dice is decided anew."""
    order = plan.instruction
    return (
        isinstance(order, FightOn | Retreat | Submerge | Withdraw)
        and order.space == battle.space
        and plan.step not in battle.carried_out
        and (order.round is None or order.round >= battle.round)
    )
