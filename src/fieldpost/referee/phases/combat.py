"""Combat: starting battles, and the instructions and answers that steer them."""

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.battle import fighting, raids
from fieldpost.referee.battle.bombardment import promised_ships, ships_for
from fieldpost.referee.battle.diversions import divert, divert_fighters
from fieldpost.referee.battle.leaving import check_retreat
from fieldpost.referee.battle.losses import lose
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.game import Game
from fieldpost.referee.orders import (
    Bombard,
    Divert,
    Fight,
    FightOn,
    Instruction,
    Lose,
    Retreat,
    Submerge,
    named_power,
)
from fieldpost.referee.state import Plan
from fieldpost.refusal import Refusal


def fight(game: Game, order: Fight) -> None:
    turn, space = game.turn, order.space
    if turn.battle and not (turn.battle.space == space and order.to_the_end):
        raise Refusal("combat-order", f"The battle in {turn.battle.space} is under way.")
    if not turn.battle:
        _begin(game, space)
    if turn.battle and order.to_the_end:
        turn.plans += (Plan(game.state.step, game.mover, FightOn(space)),)
    _resume(game)


def instruct(game: Game, order: Instruction) -> None:
    power = named_power(order) or game.mover
    if power != game.mover and not game.is_enemy(power):
        raise Refusal("combat-order", f"{power} takes no part in {game.mover}'s battles.")
    now = game.turn.battle.round if game.turn.battle else 0
    if isinstance(order, Retreat | Submerge) and order.round > max(now, limits.PLANNED_ROUND):
        raise Refusal("limit", f"Instructions reach to round {limits.PLANNED_ROUND} at most.")
    game.turn.plans += (Plan(game.state.step, power, order),)
    if game.turn.battle:
        _resume(game)


def answer(game: Game, order: Lose | Divert) -> None:
    power = order.power or game.mover
    question, battle = game.turn.question, game.turn.battle
    kind = "losses" if isinstance(order, Lose) else "divert"
    if not question or (question.kind, question.power, question.space) != (
        kind,
        power,
        order.space,
    ):
        raise Refusal("combat-order", f"{power} has no such choice to make in {order.space} now.")
    if isinstance(order, Divert):
        divert(game, order, power)
    elif battle:
        lose(game, battle, order)
    _resume(game)


def faults(game: Game) -> list[Refusal]:
    if question := game.turn.question:
        return [Refusal("combat-order", f"{question.power} has a choice in {question.space}.")]
    spaces = dict.fromkeys(engagement.space for engagement in game.turn.engagements)
    return [Refusal("combat-order", f"Still to be fought: {', '.join(spaces)}.")] if spaces else []


def check_ahead(game: Game, order: Instruction) -> None:
    """Refuse now what could be refused when its moment comes, by when dice have been seen."""
    battle = game.turn.battle
    waiting = [e for e in game.turn.engagements if e.kind in ("land", "sea")]
    coming = next((e for e in waiting if e.space == order.space), None)
    if coming:
        battle = fighting.line_up(game, order.space)
        battle = replace(battle, ashore=battle.ashore or bool(coming.zones))
    if not battle or battle.space != order.space:
        raise Refusal("combat-order", f"No battle is under way or still to come in {order.space}.")
    if (
        isinstance(order, Retreat | Submerge | FightOn)
        and (order.round or battle.round) < battle.round
    ):
        raise Refusal("combat-order", f"The battle in {order.space} is in round {battle.round}.")
    if isinstance(order, Retreat):
        check_retreat(game, battle, order)
    if isinstance(order, Bombard) and not coming:
        raise Refusal("combat-bombardment", "Bombardment is ordered before the battle begins.")
    if isinstance(order, Bombard) and coming and order.ships:
        ships_for(game, order, list(coming.zones), promised_ships(game))


def _begin(game: Game, space: str) -> None:
    turn, ready = game.turn, open_to_fight(game)
    engagement = next((one for one in ready if one.space == space), None)
    if not engagement:
        if any(one.space == space for one in turn.engagements):
            first = " or ".join(dict.fromkeys(one.space for one in ready))
            raise Refusal(
                "combat-order", f"Rockets, raids and landings come first. Next is {first}."
            )
        raise Refusal("combat-order", f"There is no battle to fight in {space}.")
    turn.engagements = tuple(one for one in turn.engagements if one != engagement)
    settle = {"rocket": raids.launch_rocket, "raid": raids.raid}
    settle.get(engagement.kind, fighting.begin)(game, space)


def _resume(game: Game) -> None:
    turn = game.turn
    turn.question = fighting.go_on(game, turn.battle) if turn.battle else None
    if not turn.battle and not turn.engagements:
        turn.question = divert_fighters(game)
