"""Running a battle through its edition's steps, until it ends or somebody must choose."""

from fieldpost.dice import HANDS
from fieldpost.referee import limits
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.capture import capture
from fieldpost.referee.battle.leaving import ways_back
from fieldpost.referee.battle.losses import remove_casualties
from fieldpost.referee.battle.sides import attackers_in, defenders_in, units_of
from fieldpost.referee.events import BattleBegan, BattleEnded
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import draws_fire
from fieldpost.referee.movement.moves import go_ashore
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, army_of, forces_of
from fieldpost.refusal import Refusal


def line_up(game: Game, space: str) -> Battle:
    """The battle that would begin in a space now."""
    attackers, defenders = attackers_in(game, space), defenders_in(game, space)
    return Battle(
        space,
        sides={
            "attacker": tuple(unit.id for unit in attackers),
            "defender": tuple(unit.id for unit in defenders),
        },
        commander=_commander(game, space, defenders),
        attacking=army_of(attackers),
        origins=ways_back(game, attackers),
        ashore=any(game.journey(unit).ashore for unit in attackers),
        step=next(iter(game.rules.battle_steps)),
    )


def is_unopposed(game: Game, space: str) -> bool:
    """Whether taking a space needs no die."""
    shot_at = any(draws_fire(game, game.type_of(u), space) for u in attackers_in(game, space))
    return not shot_at and not defenders_in(game, space)


def begin(game: Game, space: str) -> None:
    battle = line_up(game, space)
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    if not attackers:
        return
    bombarding_ships(game, space)  # A forbidden bombardment is refused even if nobody defends.
    game.note(attackers, fought=True)
    if is_unopposed(game, space):
        _take_ground(game, space, attackers)
        return
    game.turn.battle = battle
    game.tell(BattleBegan(space, forces_of(attackers), forces_of(defenders)))


def go_on(game: Game, battle: Battle) -> Question | None:
    names = list(game.rules.battle_steps)
    while True:
        if question := game.rules.battle_steps[battle.step](game, battle):
            return question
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
    """The territory's owner or, at sea, the power with the dearest fleet."""
    if not game.board[space].sea:
        return game.state.owners[space]
    fleets = dict.fromkeys(game.rules.powers, 0)
    for unit in defenders:
        if game.type_of(unit).domain == "sea":
            fleets[unit.power] += game.type_of(unit).cost
    return max(fleets, key=fleets.__getitem__)


def _end(game: Game, battle: Battle) -> None:
    space = battle.space
    remove_casualties(game, battle, battle.marked)
    game.turn.battle = None
    for zone in (space, *battle.origins):
        fought = [u for u in game.units_in(zone) if zone == space or game.journey(u).retreated]
        game.alter(zone, [unit for unit in fought if unit.hits], hits=0)
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    game.tell(BattleEnded(space, battle.round, forces_of(attackers), forces_of(defenders)))
    if not defenders:
        _take_ground(game, space, attackers)


def _take_ground(game: Game, space: str, winners: list[Unit]) -> None:
    if game.board[space].sea:
        for unit in game.own_in(space):
            if unit.aboard and (territory := game.journey(unit).landing):
                go_ashore(game, [unit], space, territory)
    elif any(game.type_of(unit).domain == "land" for unit in winners):
        capture(game, space)
