"""One-click orders that an edition adds to a phase."""

from fieldpost.referee import orders
from fieldpost.referee.game import Game
from fieldpost.referee.live.prompts import Choice, choice
from fieldpost.referee.phases.declarations import convertible, may_go_first, oil_debtors
from fieldpost.referee.phases.purchases import repair_cost
from fieldpost.referee.state import Phase
from fieldpost.referee.units import forces_of


def actions_for(game: Game) -> list[Choice]:
    if partner := may_go_first(game):
        return [choice(f"Play {partner}'s part of the turn first", orders.GoFirst(partner))]
    if game.state.phase is Phase.PURCHASES:
        return _conversions(game) + _repairs(game)
    if game.state.phase is Phase.PLACING and game.mover in oil_debtors(game):
        payers = game.state.oil_payers
        return [
            choice(
                f"Let {power} pay first for lost oil",
                orders.PayOil((power, *(p for p in payers if p != power))),
            )
            for power in oil_debtors(game)
            if payers[:1] != (power,)
        ]
    return []


def _conversions(game: Game) -> list[Choice]:
    return [
        choice(
            f"Take over {count} {power} {kind} in {territory}",
            orders.Convert((orders.Lot(count, kind, power),), territory),
            space=territory,
        )
        for territory in (game.state.units if game.mover in game.rules.conversions else ())
        for power, army in forces_of(convertible(game, territory)).items()
        for kind, there in army.items()
        for count in sorted({1, there})
    ]


def _repairs(game: Game) -> list[Choice]:
    cash = game.state.cash[game.mover] if game.has_economy() else 0
    step = game.movers_type("ic").repairs_per_ipc
    return [
        choice(
            f"Repair {points} of {damage} damage in {territory}, for {repair_cost(game, points)}",
            orders.Repair(points, territory),
            space=territory,
        )
        for territory, damage in game.state.damage.items()
        if damage and cash and game.state.owners[territory] == game.mover
        for points in sorted({min(step, damage), min(damage, cash * step)})
    ]
