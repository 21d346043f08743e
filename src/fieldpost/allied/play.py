"""Evaluating a round. Each step ends for all players before the next begins."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from fieldpost.allied.events import Ended, Step
from fieldpost.allied.orders import Line
from fieldpost.allied.state import State
from fieldpost.allied.steps import (
    aftermath,
    building,
    hazards,
    income,
    outcomes,
    paying,
    phases,
    playing_cards,
    reckoning,
    round_zero,
    strike,
    supply,
    trade,
)
from fieldpost.allied.steps.round import Round
from fieldpost.refusal import Refusal

Steps = tuple[tuple[str, Callable[[Round], None]], ...]

ROUND_ZERO: Steps = (
    ("Placing", round_zero.place),
    ("Sea phase", round_zero.fight),
    ("Bonuses", round_zero.pay_bonuses),
)
ROUND: Steps = (
    ("Cards", playing_cards.play),
    ("Negative cards", hazards.act),
    ("Actions", paying.pay),
    ("Income", income.collect),
    ("Trade", trade.trade),
    ("Building", building.build),
    ("Supply", supply.check),
    ("Nuclear strike", strike.strike),
    ("Sea phase", phases.at_sea),
    ("Land phase", phases.on_land),
    ("Aftermath", aftermath.settle),
    ("Reckoning", reckoning.reckon),
)


def evaluate(state: State, orders: Mapping[str, Sequence[Line]]) -> Step:
    """Play the open round with lines that were read for this state. The next is not yet open."""
    check_running(state)
    if not state.opened:
        raise Refusal("round-order", f"Round {state.round} has not been opened yet.")
    now = Round(state, orders)
    now.run(ROUND if state.round else ROUND_ZERO)
    results = outcomes.publish(now)
    return Step(now.closed(), tuple(now.events), results)


def agree_draw(state: State) -> Step:
    check_running(state)
    return Step(replace(state, over=True), (Ended((), "agreement", step="Reckoning"),))


def check_running(state: State) -> None:
    if state.over:
        raise Refusal("game-over", f"The game ended in round {state.round}. Nothing can follow.")
