"""The referee's one entrance: a game and an order go in, and the game after it comes out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from msgspec.structs import replace

from fieldpost.dice import Dice
from fieldpost.referee import orders
from fieldpost.referee.battle.raids import aim_rocket
from fieldpost.referee.game import Game
from fieldpost.referee.house import answers
from fieldpost.referee.movement.picks import readings
from fieldpost.referee.orders import (
    Begin,
    EndPhase,
    Invoke,
    Move,
    Order,
    Pass,
    Pin,
    Resign,
    Special,
)
from fieldpost.referee.phases import (
    bids,
    combat,
    combat_movement,
    declarations,
    noncombat,
    placing,
    purchases,
    research,
    turns,
)
from fieldpost.referee.points import turn as points
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal


@dataclass(frozen=True)
class _PhaseRules:
    takes: dict[type, Callable[[Game, Any], None]]
    faults: Callable[[Game], Iterable[Refusal]] = lambda game: ()
    close: Callable[[Game], None] = lambda game: None
    open: Callable[[Game], None] = lambda game: None


_PHASES = {
    Phase.BID: _PhaseRules({orders.Bid: bids.bid, orders.Keep: bids.keep}, close=bids.close),
    Phase.RESEARCH: _PhaseRules(
        {
            orders.GoFirst: declarations.go_first,
            orders.Convert: declarations.convert,
            orders.Research: research.research,
            orders.BuyTokens: research.buy_tokens,
        },
        close=research.close,
    ),
    Phase.PURCHASES: _PhaseRules(
        {
            orders.Convert: declarations.convert,
            orders.Purchase: purchases.purchase,
            orders.Repair: purchases.repair,
        }
    ),
    Phase.COMBAT_MOVEMENT: _PhaseRules(
        {
            Move: combat_movement.move,
            orders.Rocket: aim_rocket,
            orders.Consult: combat_movement.consult,
        },
        combat_movement.faults,
        combat_movement.close,
    ),
    Phase.COMBAT: _PhaseRules(
        {
            orders.Fight: combat.fight,
            **dict.fromkeys(get_args(orders.Instruction), combat.instruct),
            orders.Consult: combat.consult,
            orders.Ready: combat.ready,
            orders.Lose: combat.answer,
            orders.Divert: combat.answer,
        },
        combat.faults,
        open=combat.go_on,
    ),
    Phase.NONCOMBAT: _PhaseRules({Move: noncombat.move}, noncombat.faults, noncombat.close),
    Phase.PLACING: _PhaseRules(
        {
            orders.Place: placing.place,
            Move: placing.board_carrier,
            orders.PayOil: declarations.name_oil_payers,
        },
        close=placing.close,
    ),
    Phase.INCOME: _PhaseRules({orders.PayOil: declarations.name_oil_payers}, close=turns.end_turn),
}


def apply(game: Game, order: Order, dice: Dice | None = None) -> Game:
    """Carry out an order. `game` is left as it was; the result's `events` tell what happened."""
    require_unfinished(game)
    if game.turn.reactions and not isinstance(order, Invoke | Pass | Resign):
        raise answers.unanswered(game)
    if game.turn.cut_short and not isinstance(order, EndPhase | Resign) and not game.turn.question:
        raise Refusal("turn-order", f"{game.mover}'s turn is over, and takes no more orders.")
    for veto in game.rules.order_vetoes + points.order_veto(game):
        if refusal := veto(game, order):
            raise refusal
    draft = game.draft(dice)
    draft.state.step += 1
    carry_out = _PHASES[game.state.phase].takes.get(type(order)) or _ANY_PHASE.get(type(order))
    if not carry_out:
        raise _out_of_place(game, order)
    carry_out(draft, order)
    for hook in points.order_done(draft):
        hook(draft)
    if draft.turn.reactions:
        draft.turn.question = draft.turn.reactions[0]
    return draft


def require_unfinished(game: Game) -> None:
    if game.state.winner:
        raise Refusal("game-over", f"The game is over: the {game.state.winner} won.")


def closing_faults(game: Game) -> list[Refusal]:
    """What keeps the present phase from closing, the earliest order first."""
    faults = _PHASES[game.state.phase].faults(game)
    return sorted(faults, key=lambda fault: fault.step or game.state.step)


def ways_to_read(game: Game, order: Move) -> Iterator[Move]:
    """The order itself or, where it fits several sets of units, one exact order for each."""
    if game.state.phase not in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT):
        yield order
        return
    exact = (
        replace(
            order,
            using=tuple(
                Pin(
                    errand.unit.id,
                    errand.ship.id if errand.ship and errand.how == "board" else None,
                )
                for errand in errands
                if errand.how != "drop" or not errand.ship
            ),
        )
        for errands in readings(game, order)
    )
    first, second = next(exact), next(exact, None)
    if second is None:
        yield order
    else:
        yield from (first, second)
        yield from exact


def waiting_for(game: Game) -> tuple[str, ...]:
    """The powers that must decide next."""
    if game.state.winner:
        return ()
    if game.state.phase is Phase.BID:
        return game.rules.sides[next(iter(game.state.bids))]
    return (game.turn.question.power if game.turn.question else game.mover,)


def _end_phase(game: Game, _: EndPhase) -> None:
    state, phase = game.state, game.state.phase
    if game.turn.second_wave == "open":
        combat.close_second_wave(game)
        return
    if faults := closing_faults(game):
        raise faults[0]
    _PHASES[phase].close(game)
    for hook in points.phase_closes(game) if phase is not Phase.INCOME else ():
        hook(game, phase)
    if phase is Phase.BID:
        if not state.bids:
            turns.begin_turn(game)
    elif phase is not Phase.INCOME:
        state.phase = phase.next
        _PHASES[state.phase].open(game)


def _answer(game: Game, order: Invoke | Pass) -> None:
    answers.answer(game, order)
    if game.state.phase is Phase.COMBAT:
        combat.go_on(game)


def _resign(game: Game, order: Resign) -> None:
    power = order.power or game.mover
    winner = next(side for side in game.rules.sides if side != game.rules.side_of[power])
    turns.declare_winner(game, (winner, "by resignation"))


_ANY_PHASE: dict[type, Callable[[Game, Any], None]] = {
    EndPhase: _end_phase,
    Resign: _resign,
    Begin: turns.open_turn,
    Special: answers.carry_out,
    Invoke: _answer,
    Pass: _answer,
}


def _out_of_place(game: Game, order: Order) -> Refusal:
    homes = [phase for phase, rules in _PHASES.items() if type(order) in rules.takes]
    if homes == [Phase.BID]:
        return Refusal(
            "bid",
            "There is no bid to spend. The options must allow one, and it comes before "
            "the first turn of a game that has no `Start:`.",
        )
    belongs = " or ".join(f"`{home.heading}:`" for home in homes[:2])
    return Refusal(
        "phase", f"That order belongs under the heading {belongs}, and this is {game.state.phase}."
    )
