from collections.abc import Iterator, Sequence

from fieldpost.house_rules import DECLARE, Game, Memory, neutrals, page, turn
from fieldpost.house_rules.advantages.advantage import advantage
from fieldpost.referee.covert import Plot
from fieldpost.referee.events import Captured
from fieldpost.referee.house.secret_orders import SecretOrder
from fieldpost.referee.house.wording import Values
from fieldpost.referee.state import Question

RULE = advantage(
    "na-fifth-column",
    5,
    "Fifth column",
    "Once a game, a neutral is won over in secret. It comes over after one die of rounds.",
    """
    Spain and Turkey are worth 3, Sweden 2 and the others 1; Sahara and Himalaya cannot be won. The
    power owns the country from the start of its turn that many rounds later, unless it has been
    attacked or won over meanwhile. Under `neutral-forces` its army is rolled then, and becomes the
    power's infantry. Everyone sees that a fifth column is at work. Until its time comes, only the
    power knows where, and what the die was.
    """,
)
neutrals.bring_into_play(RULE)
COLUMN = SecretOrder(
    RULE,
    DECLARE,
    ("fifth column in {space:space}",),
    public="fifth column",
    label="Raise a fifth column",
    rolls=True,
)
RAISED = Memory[list[str]]("na-fifth-column", list[str], [])


@COLUMN.checked
def choose(game: Game, power: str, others: Sequence[Values], space: str) -> Values:
    if not neutrals.is_untouched(game, space):
        left = ", ".join(name for name in neutrals.VALUES if neutrals.is_untouched(game, name))
        raise RULE.refusal(f"{space} is no untouched neutral. These are: {left or 'none'}.")
    return {}


@COLUMN.placed
def begin(game: Game) -> None:
    RULE.require_held(game)
    if game.mover in RAISED.of(game):
        raise RULE.refusal(f"{game.mover} has had its fifth column.")
    RAISED.set(game, [*RAISED.of(game), game.mover])
    game.announce(f"{game.mover} raises a fifth column in a neutral country.")


@RULE.at(turn.turn_begins)
def count_the_rounds(game: Game) -> None:
    COLUMN.ask(game, game.mover)


@COLUMN.due
def is_ripe(game: Game, question: Question, plot: Plot) -> bool:
    return game.state.round >= plot.round + plot.die and not game.turn.cut_short


@COLUMN.revealed
def come_over(game: Game, question: Question, plot: Plot) -> None:
    power, country = plot.power, plot.values["space"]
    told = f"{power}'s fifth column in {country}, which rolled {plot.die},"
    if not neutrals.is_untouched(game, country):
        game.announce(f"{told} is too late.")
        return
    game.announce(f"{told} seizes power.")
    game.state.owners[country] = power
    game.tell(Captured(country, power, power))
    if "neutral-forces" in game.rules.house:
        neutrals.raise_army(game, country, power, "attacker")


@COLUMN.described
def _plan(plot: Plot) -> str:
    country, due = plot.values["space"], plot.round + plot.die
    return f"{plot.power}'s fifth column in {country} rolled {plot.die}, and acts in round {due}."


@COLUMN.whole.offered
def _countries(game: Game) -> Iterator[Values]:
    if game.holds(game.mover, RULE.name) and game.mover not in RAISED.of(game):
        yield from ({"space": name} for name in neutrals.VALUES)


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for power in RAISED.of(game):
        for cover in COLUMN.covers(game, power):
            yield f"{power} has had a fifth column at work since round {cover.round}."
