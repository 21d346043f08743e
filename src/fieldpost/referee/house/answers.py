"""Carrying out the lines of house rules: the mover's orders, and reactions to a rule's question.

A question is put whenever its moment has come, whatever secret lines there are, so that passing
gives nothing away.
"""

from msgspec.structs import replace

from fieldpost.dice.sources import KeyedDice
from fieldpost.referee.events import Declined
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Invoke, Pass, Special
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal


def has_begun(game: Game, heading: str) -> bool:
    """Whether this turn has had an order under a heading."""
    return any(order.heading == heading for order in game.turn.given)


def require_open(game: Game, phase: Phase) -> None:
    """There must have been no order under a heading that follows the phase's own."""
    for last in (line.heading for line in game.rules.order_lines):
        if last.closes_phase and last.phase is phase and has_begun(game, last.name):
            raise Refusal("phase", f"`{phase.heading}:` comes before `{last.name}:` in a turn.")


def declined(game: Game) -> Refusal | None:
    """If the last order left a declaration void."""
    events = (event for event in game.events if isinstance(event, Declined))
    return next((Refusal(event.rule, event.text) for event in events), None)


def carry_out(game: Game, order: Special) -> None:
    for line in game.rules.order_lines:
        if line.heading.name != order.heading:
            continue
        try:
            values = line.read(game.rules, order.line)
        except Refusal:
            continue  # It has the shape of another rule's line.
        if values is None:
            continue
        if game.state.phase is not line.heading.phase:
            raise Refusal(
                "phase",
                f"That order belongs under `{order.heading}:`, and this is {game.state.phase}.",
            )
        line.carry_out(game, **values)
        game.turn.given += (order,)
        return
    raise game.rules.lacks("such order")


def answer(game: Game, order: Invoke | Pass) -> None:
    turn = game.turn
    if not turn.reactions or turn.reactions[0].power != order.power:
        raise Refusal("combat-order", f"No rule asks {order.power} anything now.")
    question, turn.reactions, turn.question = turn.reactions[0], turn.reactions[1:], None
    reaction = game.rules.reactions[question.matter]
    if isinstance(order, Pass):
        reaction.default(game, question)
    elif (values := reaction.read(game.rules, order.line)) is None:
        raise Refusal("combat-order", f"The question is about this: {reaction.label.lower()}.")
    else:
        reaction.carry_out(game, question, **values)
        if reaction.repeats:
            again = replace(question, invoked=(*question.invoked, order.line))
            turn.reactions = (again, *turn.reactions)


def would_stand(game: Game, order: Special | Invoke) -> bool:
    """Whether its own rule accepts it. No die of the game's has a part in that."""
    trial = game.draft(KeyedDice(b"trial"))
    try:
        if isinstance(order, Special):
            carry_out(trial, order)
        else:
            answer(trial, order)
    except Refusal:
        return False
    return True


def unanswered(game: Game) -> Refusal:
    question = game.turn.reactions[0]
    matter = game.rules.reactions[question.matter].label.lower()
    return Refusal(
        "combat-order",
        f"{question.power} has a choice to make first: {matter}. "
        f"To do nothing, write `{question.power} passes`.",
    )
