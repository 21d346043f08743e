from collections.abc import Iterator, Sequence

from fieldpost.house_rules import DECLARE, Game, Memory, battle, page, turn
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.house_rules.consent import decline
from fieldpost.house_rules.places import MAJOR_POWERS, WESTERN_ALLIES
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.command import enlist
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase, Question
from fieldpost.referee.units import Unit

RULE = advantage(
    "na-combined-forces",
    12,
    "Combined forces",
    "Once a game, an ally's units take part in all of a turn's movement and battles.",
    """
    The mover orders them, as in `Italy 1 arm from Libya to Egypt`. They keep their own technology,
    advantages and limits on movement, and their aircraft must land like the mover's. The ally does
    not research, buy, place or collect, and has its own turn as usual. A conquest is the mover's if
    one of its land units survives there, and otherwise the ally's. It does not use up D-Day.

    The ally must allow it, unless one player has both powers. At a table, a declaration that is not
    allowed lapses and the right is kept. Under `stalin-xenophobia` the USSR combines with neither
    the UK nor the USA.
    """,
)
RULE.changes(Rules.with_joint_attacks)
USED_BY = Memory("na-combined-forces", tuple[str, ...], tuple[str, ...]())
ALLY = Memory("na-combined-forces", str, "", for_a_turn=True)


@RULE.order(DECLARE, "combined forces with {ally:power}", label="Combine forces")
def declare(game: Game, ally: str) -> None:
    RULE.require_held(game)
    if game.mover in USED_BY.of(game):
        raise RULE.refusal(f"{game.mover} combines forces once a game, and has done so.")
    if ally not in (allies := _allies_of(game, game.mover)):
        raise RULE.refusal(
            f"{game.mover} can combine forces with {' or '.join(allies) or 'nobody'}."
        )
    allow.ask(game, ally)


@RULE.reaction(
    "Allow combined forces with {mover:power}",
    label="Allow combined forces",
    one_for_each=("mover",),
)
def allow(game: Game, question: Question, mover: str) -> None:
    if mover != game.mover:
        raise RULE.refusal(f"It is {game.mover} that asks.")
    USED_BY.set(game, (*USED_BY.of(game), mover))
    ALLY.set(game, question.power)
    game.turn.on_call += (question.power,)
    game.announce(f"{question.power} combines its forces with {mover}'s for this turn.")


@allow.otherwise
def _not_allowed(game: Game, question: Question) -> None:
    decline(game, RULE, question, f"Allow combined forces with {game.mover}")


@allow.implied
def _the_mover(game: Game, question: Question) -> Values:
    return {"mover": game.mover}


@declare.offered
def _partners(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name):
        yield from ({"ally": ally} for ally in _allies_of(game, game.mover))


@allow.offered
def _permissions(game: Game, power: str) -> Iterator[Values]:
    """An ally may gain the advantage in the very turn in which it asks."""
    allies = (ally for ally in _allies_of(game, power) if ally in MAJOR_POWERS)
    return ({"mover": ally} for ally in allies if ally not in USED_BY.of(game))


@RULE.at(turn.phase_closes)
def join_up(game: Game, phase: Phase) -> None:
    if phase is Phase.PURCHASES and (ally := ALLY.of(game)):
        for space, units in list(game.state.units.items()):
            enlist(game, space, (u for u in units if u.power == ally and game.type_of(u).move))


@RULE.at(battle.captor)
def the_ally_takes_it(game: Game, space: str, units: Sequence[Unit]) -> str | None:
    troops = [unit for unit in units if game.type_of(unit).domain == "land"]
    ally = ALLY.of(game)
    alone = troops and all(u.power == ally and u.id in game.turn.enlisted for u in troops)
    return ally if alone else None


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if ally := ALLY.of(game):
        yield f"Combined forces: {game.mover} orders {ally}'s units too."
    elif used := USED_BY.of(game):
        yield f"Combined forces have been used by {', '.join(used)}."


def _allies_of(game: Game, power: str) -> list[str]:
    def estranged(ally: str) -> bool:
        pair = {power, ally}
        wary = "stalin-xenophobia" in game.rules.house and "USSR" in pair
        return wary and not pair.isdisjoint(WESTERN_ALLIES)

    return [
        ally
        for ally in game.rules.powers
        if ally != power and not game.at_war(ally, power)
        if not sits_out(game, ally) and not estranged(ally)
    ]
