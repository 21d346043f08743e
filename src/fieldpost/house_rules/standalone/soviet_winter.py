from collections.abc import Iterator, Mapping, Sequence

from fieldpost.dice import Hand
from fieldpost.house_rules import COMBAT, Game, HouseRule, Memory, battle, page, turn
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.losses import by_default
from fieldpost.referee.battle.retreat import fall_back, free_to_go, ways_back
from fieldpost.referee.battle.sides import forbid, plans, units_of
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Rally
from fieldpost.referee.rules import Rules
from fieldpost.referee.skirmish import is_staged
from fieldpost.referee.state import Battle, Phase, Plan, Question
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "soviet-winter",
    "Soviet winter",
    GROUP,
    "Once a game the USSR calls a winter for one German turn. Its land units defend better at "
    "first, and German units that roll 5 or 6 leave the battle.",
    """
    The standing line fires when Germany's combat movement closes. The winter holds in land battles
    in territories that were first Soviet. There Soviet land units, but not guns, have +1 in the
    first round.

    A German unit whose die shows 5 or 6 leaves once that round's losses are taken, and among its
    kind it is lost first. Under low luck a third of the Germans that fire are marked instead,
    rounded down and the cheapest first. Land units go where `withdraw to` says, or else to the
    territory that most came from; aircraft land in non-combat moves. Nobody leaves a battle that
    has just been won, and units that cannot retreat stay and fight. Those who leave go before
    either side may retreat.
    """,
)
CALLED_IN = Memory("soviet-winter", int, 0)
"""The round, once it has been called."""
ROUNDS_OFFERED = 12
FROSTBITE = 5


@RULE.reaction("Winter[ in round {when:number}]", label="Call the winter", given_by=("USSR",))
def call(game: Game, question: Question, when: int = 0) -> None:
    if when not in (0, game.state.round):
        raise RULE.refusal(f"This is round {game.state.round}.")
    CALLED_IN.set(game, game.state.round)
    game.announce("The USSR calls the winter, for this German turn.")


@call.offered
def _rounds(game: Game, power: str) -> Iterator[Values]:
    if not CALLED_IN.of(game):
        yield {}
        yield from ({"when": game.state.round + ahead} for ahead in range(ROUNDS_OFFERED))


@call.answered
def _now(game: Game, question: Question) -> Iterator[Values]:
    yield {}


@RULE.at(turn.phase_closes)
def ask(game: Game, phase: Phase) -> None:
    if phase is Phase.COMBAT_MOVEMENT and game.mover == "Germany" and not CALLED_IN.of(game):
        call.ask(game, "USSR")


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if _is_winter(game):
        yield "It is winter in the USSR."
    elif called := CALLED_IN.of(game):
        yield f"The Soviet winter came in round {called}."
    else:
        yield "The USSR may still call its winter."


def _is_winter(game: Game) -> bool:
    return game.mover == "Germany" and CALLED_IN.of(game) == game.state.round


def _is_frozen(game: Game, fight: Battle) -> bool:
    if is_staged(game):
        return game.mover == "Germany" and not game.board[fight.space].sea
    return _is_winter(game) and game.original_owner(fight.space) == "USSR"


@RULE.at(battle.combat_bonuses)
@touches(_is_frozen)
def at_home(game: Game, fight: Battle, hand: Hand) -> dict[int, int]:
    if hand == "attacker" or fight.round > 1 or not _is_frozen(game, fight):
        return {}
    soviet = (unit for unit in units_of(game, fight, hand) if unit.power == "USSR")
    return {unit.id: 1 for unit in soviet if game.type_of(unit).domain == "land"}


@RULE.at(battle.dice_fall)
@touches(_is_frozen)
def freeze(game: Game, fight: Battle, hand: Hand, faces: Mapping[int, Sequence[int]]) -> None:
    if hand == "defender" or not _is_frozen(game, fight):
        return
    able = {unit.id for unit in _able_to_leave(game, fight)}
    germans = [unit for unit in by_default(game, fight, hand) if unit.power == "Germany"]
    if game.rules.low_luck:
        germans.sort(key=lambda unit: (game.type_of(unit).cost, unit.id not in able))
        frozen = germans[: len(germans) // 3]
    else:
        frozen = [unit for unit in germans if max(faces.get(unit.id, [0])) >= FROSTBITE]
    fight.leaving = tuple(unit.id for unit in frozen if unit.id in able)


def _able_to_leave(game: Game, fight: Battle) -> list[Unit]:
    aircraft, others = free_to_go(game, fight)
    overland = [unit for unit in others if not game.journey(unit).dropped_by]
    return aircraft + overland * bool(ways_back(game, fight))


@touches(_is_frozen)
def leave(game: Game, fight: Battle) -> None:
    if leavers := game.find(fight.space, fight.leaving):
        on_foot = any(game.type_of(unit).domain == "land" for unit in leavers)
        game.announce(f"The winter drives Germans from the battle in {fight.space}.")
        fall_back(game, fight, leavers, _shelter(game, fight) if on_foot else None)
    fight.leaving = ()


@RULE.changes
def add_the_step(rules: Rules) -> Rules:
    return rules.with_step("winter", leave, before="defenceless transports")


def _shelter(game: Game, fight: Battle) -> str:
    for step, order in plans(game, fight.space, game.mover, Rally)[-1:]:
        if not (refusal := _no_way_back(game, fight, order.to)):
            return order.to
        forbid(game, refusal, step)
    return max(ways_back(game, fight), key=fight.arrivals.count)


def _no_way_back(game: Game, fight: Battle, to: str) -> Refusal | None:
    if to in (ways := ways_back(game, fight)):
        return None
    return RULE.refusal(
        f"Units leave {fight.space} only for a friendly territory from which one of them entered: "
        f"{' or '.join(ways) or 'there is none'}."
    )


@RULE.order(COMBAT, "{space:space}: withdraw to {to:space}", label="Where the winter drives units")
def withdraw_to(game: Game, space: str, to: str) -> None:
    for fight in _battles(game) if game.state.live else ():
        if fight.space == space and (refusal := _no_way_back(game, fight, to)):
            raise refusal
    game.turn.plans += (Plan(game.state.step, game.mover, Rally(space, to)),)


@withdraw_to.offered
def _shelters(game: Game) -> Iterator[Values]:
    for fight in _battles(game):
        if _is_frozen(game, fight) and len(ways := ways_back(game, fight)) > 1:
            yield from ({"space": fight.space, "to": to} for to in ways)


def _battles(game: Game) -> Iterator[Battle]:
    if game.turn.battle:
        yield game.turn.battle
    yield from (line_up(game, one) for one in game.turn.engagements if one.kind == "land")
