"""Attacks that a house rule allows once the turn's battles are over.

They have a combat movement of their own, within the combat phase, and close as that does.
"""

from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import lots_of
from fieldpost.referee.movement.moves import carry_out
from fieldpost.referee.orders import Move, Pin
from fieldpost.referee.state import Engagement, Phase
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal


def require_second_wave(game: Game, heading: str) -> None:
    turn = game.turn
    if turn.second_wave == "closed":
        raise Refusal(
            "phase", f"All moves under `{heading}:` come before the first of their battles."
        )
    if not turn.second_wave and (turn.engagements or turn.question):
        raise Refusal("phase", f"`{heading}:` comes after the battles. Fight them first.")


def advance(game: Game, units: list[Unit], origin: str, target: str) -> None:
    """Land units attack the next territory with the move that they have left."""
    turn, pins = game.turn, tuple(Pin(unit.id) for unit in units)
    game.state.phase = Phase.COMBAT_MOVEMENT
    carry_out(game, Move(lots_of(game, units), origin, target, using=pins))
    game.state.phase = Phase.COMBAT
    game.note(units, fought=False)
    if (engagement := Engagement("land", target)) not in turn.engagements:
        turn.engagements += (engagement,)
        if target in turn.battlefields:  # What was said of its first battle is done with.
            turn.plans = tuple(plan for plan in turn.plans if plan.instruction.space != target)
    turn.second_wave = "open"
