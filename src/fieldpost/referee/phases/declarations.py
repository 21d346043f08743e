"""Decisions that belong to no phase of their own."""

from fieldpost.referee.events import Converted
from fieldpost.referee.factories import has_factory
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Convert, GoFirst, PayOil
from fieldpost.referee.phases.turns import begin_turn
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, forces_of, forces_text
from fieldpost.refusal import Refusal


def convertible(game: Game, territory: str) -> list[Unit]:
    """The allies' units there that the mover may make its own."""
    homeland = (
        game.board[territory].original_owner == game.state.owners.get(territory) == game.mover
    )
    donors = game.rules.conversions.get(game.mover, ())
    if not homeland or not has_factory(game, territory):
        return []
    return [unit for unit in game.units_in(territory) if unit.power in donors]


def convert(game: Game, order: Convert) -> None:
    if game.mover not in game.rules.conversions:
        raise Refusal("conversion", f"{game.mover} converts no units in this game.")
    there = left = convertible(game, order.space)
    power = None
    for lot in order.units:
        power = lot.power or power
        found = [u for u in left if u.kind == lot.kind and power in (None, u.power)][: lot.count]
        if len(found) < lot.count:
            raise Refusal(
                "conversion",
                f"Allies' units are converted in a territory of {game.mover}'s own that has a "
                f"factory. {order.space} offers {forces_text(forces_of(there))}.",
            )
        left = [unit for unit in left if unit not in found]
    converts = [unit for unit in there if unit not in left]
    game.alter(order.space, converts, power=game.mover)
    game.note(converts, spent="was converted")
    game.tell(Converted(game.mover, forces_of(converts), order.space))


def oil_debtors(game: Game) -> tuple[str, ...]:
    """The powers that pay when the enemy holds their side's oil; none if there is no oil."""
    owner = next((s.owner for s in game.board.spaces.values() if s.oil is not None), None)
    return game.rules.sides[game.rules.side_of[owner]] if owner else ()


def name_oil_payers(game: Game, order: PayOil, power: str | None = None) -> None:
    debtors = oil_debtors(game)
    if not debtors:
        raise game.rules.lacks("oil")
    if not {power or game.mover, *order.payers} <= {*debtors}:
        raise Refusal("oil", f"Only {', '.join(debtors)} pay for oil, and say who pays first.")
    game.state.oil_payers = order.payers
    game.state.oil_named_by = power or game.mover
    payers = ", then ".join(order.payers) or "the Allies in their usual order"
    game.announce(f"Oil will be paid for by {payers}.")


def may_go_first(game: Game) -> str | None:
    """The partner that could still play its part of a shared turn before the mover's."""
    untouched = game.state.phase is Phase.RESEARCH and not (game.turn.researched or game.turn.given)
    first = game.rules.partners[:1] == (game.mover,)
    return game.state.partner_to_come if first and untouched else None


def go_first(game: Game, order: GoFirst) -> None:
    state = game.state
    if may_go_first(game) != order.partner:
        raise Refusal("turn-order", f"{order.partner} cannot go before {game.mover} now.")
    state.power, state.partner_to_come = order.partner, game.mover
    begin_turn(game, game.turn)
