"""Running a battle through its edition's steps, until it ends or somebody must choose."""

from collections.abc import Mapping
from typing import Literal

from fieldpost.dice import HANDS
from fieldpost.referee import limits
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.capture import captor, capture, takes_convoy
from fieldpost.referee.battle.losses import (
    mark_attackers,
    mark_defenders,
    remove_casualties,
)
from fieldpost.referee.battle.raids import RAID_STEPS
from fieldpost.referee.battle.retreat import ways_in
from fieldpost.referee.battle.sides import attackers_in, defenders_in, raiders_in, units_of
from fieldpost.referee.events import BattleBegan, BattleEnded
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import under_fire
from fieldpost.referee.movement.moves import go_ashore
from fieldpost.referee.points import battle as points
from fieldpost.referee.rules import BattleStep
from fieldpost.referee.state import Battle, Engagement, Question
from fieldpost.referee.units import Unit, army_of, forces_of
from fieldpost.refusal import Refusal


def line_up(game: Game, engagement: Engagement) -> Battle:
    """The battle or raid that would begin now."""
    space = engagement.space
    kind: Literal["battle", "raid"] = "battle"
    attackers, defenders = attackers_in(game, space), defenders_in(game, space)
    if engagement.kind == "raid":
        kind, attackers, defenders = "raid", raiders_in(game, space), []
    arrivals = ways_in(game, attackers)
    return Battle(
        kind,
        space,
        sides={
            "attacker": tuple(unit.id for unit in attackers),
            "defender": tuple(unit.id for unit in defenders),
        },
        commander=_commander(game, space, defenders),
        attacking=army_of(attackers),
        origins=tuple(dict.fromkeys(arrivals)),
        arrivals=arrivals,
        ashore=sum(game.journey(unit).ashore for unit in attackers),
        step=next(iter(_steps(game, kind))),
        loss_orders={} if kind == "battle" else {"defender": ()},
    )


def is_unopposed(game: Game, space: str) -> bool:
    """Whether taking a space needs no die."""
    return not defenders_in(game, space) and not under_fire(game, attackers_in(game, space), space)


def begin(game: Game, engagement: Engagement) -> None:
    battle, space = line_up(game, engagement), engagement.space
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    if battle.kind != "battle":
        game.turn.battle = battle if attackers else None
    elif not attackers:
        put_ashore(game, space)
    else:
        bombarding_ships(game, battle)  # A forbidden bombardment is refused even if nobody defends.
        unopposed = is_unopposed(game, space)
        game.note(attackers, fought=True)
        if unopposed:
            _take_ground(game, space, attackers)
        else:
            game.turn.battle = battle
            game.turn.battlefields += (space,)
            game.tell(BattleBegan(space, forces_of(attackers), forces_of(defenders)))


def put_ashore(game: Game, zone: str) -> None:
    """Cargo that has waited on a sea battle lands, if its zone is clear."""
    for unit in game.own_in(zone):
        if unit.aboard and not game.hostile(zone) and (territory := game.journey(unit).landing):
            go_ashore(game, [unit], zone, territory)


def _steps(game: Game, kind: str) -> Mapping[str, BattleStep]:
    return (game.rules.raid_steps or RAID_STEPS) if kind == "raid" else game.rules.battle_steps


def go_on(game: Game, battle: Battle) -> Question | None:
    steps = _steps(game, battle.kind)
    names = list(steps)
    while True:
        if not battle.asking and (question := steps[battle.step](game, battle)):
            return question
        battle.asking = bool(game.turn.reactions)
        if battle.asking:
            return game.turn.reactions[0]
        if battle.over:
            _end(game, battle)
            return None
        battle.answered = ()
        following = (names.index(battle.step) + 1) % len(names)
        battle.step = names[following]
        battle.round += following == 0
        if battle.round - battle.last_hit > limits.BLOODLESS_ROUNDS:
            raise Refusal(
                "dice-endless",
                f"With these dice the battle in {battle.space} never ends: nobody has hit for "
                f"{limits.BLOODLESS_ROUNDS} rounds. End a queue with a hit, or order a retreat.",
            )


def _commander(game: Game, space: str, defenders: list[Unit]) -> str:
    """The territory's owner or, failing that, the power with the dearest fleet or army."""
    at_sea = game.board[space].sea
    if not at_sea and game.is_enemy(game.state.owners.get(space)):
        return game.state.owners[space]
    fleets = dict.fromkeys(filter(game.is_enemy, game.rules.powers), 0)
    for unit in defenders:
        if game.type_of(unit).domain == "sea" or not at_sea:
            fleets[unit.power] += game.type_of(unit).cost
    return max(fleets, key=fleets.__getitem__)


def _end(game: Game, battle: Battle) -> None:
    space = battle.space
    # Hits that were waiting for the rest of the round still count.
    battle.loss_orders = {hand: battle.loss_orders.get(hand, ()) for hand in HANDS}
    mark_defenders(game, battle)
    mark_attackers(game, battle)
    remove_casualties(game, battle, battle.marked)
    game.turn.battle = None
    if battle.kind != "battle":
        return
    for zone in (space, *battle.origins):
        fought = [u for u in game.units_in(zone) if zone == space or game.journey(u).retreated]
        game.alter(zone, [unit for unit in fought if unit.hits], hits=0)
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    game.tell(BattleEnded(space, battle.round, forces_of(attackers), forces_of(defenders)))
    if not defenders or game.board[space].sea:
        _take_ground(game, space, attackers)
    for hook in points.battle_ends(game):
        hook(game, battle)


def _take_ground(game: Game, space: str, winners: list[Unit]) -> None:
    if game.board[space].sea:
        put_ashore(game, space)
    on_foot = any(game.type_of(unit).domain == "land" for unit in winners)
    to_take = on_foot and not game.is_friend(game.state.owners.get(space))
    if to_take or takes_convoy(game, winners, space):
        capture(game, space, captor(game, space, winners))
