"""Combat: starting battles, and the instructions and answers that steer them."""

from typing import TypeVar

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.battle import fighting, raids
from fieldpost.referee.battle.bombardment import promised_ships, ships_for
from fieldpost.referee.battle.diversions import divert, divert_fighters
from fieldpost.referee.battle.escape import cannot_withdraw, require_escape
from fieldpost.referee.battle.losses import lose
from fieldpost.referee.battle.retreat import cannot_retreat
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.battle.sides import attackers_in
from fieldpost.referee.game import Game
from fieldpost.referee.movement.overflights import fire_guns, lose_one
from fieldpost.referee.orders import (
    Bombard,
    Consult,
    Divert,
    Engage,
    Fight,
    FightOn,
    Instruction,
    Intercept,
    Lose,
    Order,
    Ready,
    Retreat,
    Submerge,
    Withdraw,
    named_power,
)
from fieldpost.referee.phases import combat_movement
from fieldpost.referee.phases.combat_movement import cargo_kept_aboard, declare_attacks
from fieldpost.referee.state import Plan, Question
from fieldpost.refusal import Refusal

AnyOrder = TypeVar("AnyOrder", bound=Order)


def fight(game: Game, order: Fight) -> None:
    turn, space = game.turn, order.space
    if turn.second_wave == "open":
        close_second_wave(game)
        if turn.reactions:
            return
    if turn.question and not (turn.battle and turn.battle.space == space and order.to_the_end):
        raise Refusal("combat-order", f"{turn.question.power} has a choice to make first.")
    if not turn.battle:
        _begin(game, space)
    if turn.battle and order.to_the_end:
        turn.plans += (Plan(game.state.step, game.mover, FightOn(space)),)
    go_on(game)


def close_second_wave(game: Game) -> None:
    game.turn.second_wave = "closed"
    declare_attacks(game)
    go_on(game)


def consult(game: Game, order: Consult) -> None:
    if game.turn.second_wave != "open":
        raise Refusal("phase", "A defender is consulted as combat movement closes.")
    combat_movement.consult(game, order)


def instruct(game: Game, order: Instruction) -> None:
    order = for_the_mover(game, order)
    power = named_power(order) or game.mover
    if power != game.mover and not game.is_enemy(power):
        raise Refusal("combat-order", f"{power} takes no part in {game.mover}'s battles.")
    _require_in_edition(game, order, power)
    now = game.turn.battle.round if game.turn.battle else 0
    if isinstance(order, Retreat | Submerge | Withdraw) and (order.round or 0) > max(
        now, limits.PLANNED_ROUND
    ):
        raise Refusal("limit", f"Instructions reach to round {limits.PLANNED_ROUND} at most.")
    game.turn.plans += (Plan(game.state.step, power, order),)
    if isinstance(order, Engage):
        _engage(game, order)
    if game.turn.battle or isinstance(order, Engage):
        go_on(game)


def for_the_mover(game: Game, order: AnyOrder) -> AnyOrder:
    """`SZ 6: Italy submerge` is the mover's order, where it commands those submarines."""
    if not isinstance(order, Submerge) or order.power == game.mover:
        return order
    commanded = any(unit.power == order.power for unit in game.own_in(order.space))
    return replace(order, power=None, whose=order.power) if commanded else order


def _require_in_edition(game: Game, order: Instruction, power: str) -> None:
    rules, submarines = game.rules, game.rules.submarines
    if isinstance(order, Engage) and all(traits.blocks for traits in rules.units.values()):
        raise rules.lacks("choice to attack or ignore ships")
    if isinstance(order, Intercept) and (not rules.raids.escorts or power == game.mover):
        raise Refusal(
            "raid-escorts", "Only defending fighters intercept, where raids have escorts."
        )
    if isinstance(order, Submerge | Withdraw):
        require_escape(rules, "submerge" if isinstance(order, Submerge) else "withdraw")
        if not order.round and not submarines.escape_before_round_1:
            raise Refusal(
                "combat-round", f"Submarines {submarines.escape} only after a full round."
            )
        there = any(
            u.power == power and game.type_of(u).submarine for u in game.units_in(order.space)
        )
        if not order.round and submarines.stall and not there:
            raise Refusal("combat-submarines", f"{power} has no submarine in {order.space}.")


def _engage(game: Game, order: Engage) -> None:
    """Ships that are ignored are done with at once, since that rolls no die."""
    turn, zone = game.turn, order.space
    meeting = next((one for one in turn.engagements if one.space == zone), None)
    if not meeting:
        return
    if order.attack:
        if (
            meeting.kind == "sea"
            and meeting.optional
            and not any(game.type_of(u).attack for u in attackers_in(game, zone))
        ):
            raise Refusal("transport-alone", f"Transports cannot attack {zone} alone.")
        turn.engagements = tuple(
            replace(one, optional="attack") if one is meeting and one.optional else one
            for one in turn.engagements
        )
        return
    if not meeting.optional:
        raise Refusal("combat-ignore", f"{zone} is hostile, so its battle must be fought.")
    turn.engagements = tuple(one for one in turn.engagements if one is not meeting)
    does = "ignores the ships" if meeting.kind == "sea" else "does not attack"
    game.announce(f"{game.mover} {does} in {zone}.")
    fighting.put_ashore(game, zone)


def answer(game: Game, order: Lose | Divert) -> None:
    power = order.power or game.mover
    question, battle = game.turn.question, game.turn.battle
    kind = "divert" if isinstance(order, Divert) else "losses" if battle else "flak"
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
    else:
        lose_one(game, order)
    go_on(game)


def ready(game: Game, order: Ready) -> None:
    if order.power not in game.turn.to_consult:
        raise Refusal("combat-order", f"The game is not waiting for {order.power}'s secret orders.")
    game.turn.to_consult = tuple(power for power in game.turn.to_consult if power != order.power)
    go_on(game)


def faults(game: Game) -> list[Refusal]:
    if question := game.turn.question:
        return [Refusal("combat-order", f"{question.power} has a choice to make first.")]
    if spaces := dict.fromkeys(engagement.space for engagement in game.turn.engagements):
        return [Refusal("combat-order", f"Still to be fought: {', '.join(spaces)}.")]
    return list(cargo_kept_aboard(game))


def check_ahead(game: Game, order: Instruction) -> None:
    """At a live table, refuse now what would lapse when its moment comes."""
    battle = game.turn.battle
    waiting = [one for one in game.turn.engagements if one.kind != "rocket"]
    coming = next((one for one in reversed(waiting) if one.space == order.space), None)
    if coming:
        battle = fighting.line_up(game, coming)
        battle.ashore = battle.ashore or len(coming.zones)
    if not battle or battle.space != order.space:
        raise Refusal("combat-order", f"No battle is under way or still to come in {order.space}.")
    refusal = None
    if isinstance(order, Retreat) and order.round and not order.conditional:
        late = Refusal("combat-order", f"The battle in {order.space} is in round {battle.round}.")
        refusal = late if order.round < battle.round else cannot_retreat(game, battle, order)
    elif isinstance(order, Withdraw):
        refusal = cannot_withdraw(game, battle, order.power or game.mover, order.to)
    elif isinstance(order, Bombard) and not coming:
        refusal = Refusal("combat-bombardment", "Bombardment is ordered before the battle begins.")
    elif isinstance(order, Bombard) and coming and order.ships:
        ships_for(game, battle, order, list(coming.zones), promised_ships(game))
    if refusal:
        raise refusal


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
    if engagement.optional:
        _engage(game, Engage(space, attack=True))
    turn.engagements = tuple(
        one for one in turn.engagements if (one.kind, one.space) != (engagement.kind, space)
    )
    if engagement.kind == "rocket":
        raids.launch_rocket(game, space)
    else:
        fighting.begin(game, engagement)


def go_on(game: Game) -> None:
    """Until somebody has a choice to make."""
    turn = game.turn
    if turn.reactions:
        return
    if turn.to_consult:
        turn.question = Question("consult", turn.to_consult[0], "")
        return
    turn.question = fighting.go_on(game, turn.battle) if turn.battle else fire_guns(game)
    if turn.reactions:
        return
    at_once = game.rules.carriers.refuge == "island, at once"
    if not turn.question and (at_once or not turn.engagements):
        turn.question = divert_fighters(game)
