"""One-click orders that an edition adds to a phase."""

from fieldpost.referee import orders
from fieldpost.referee.game import Game
from fieldpost.referee.live.prompts import Actions, Choice, choice
from fieldpost.referee.phases.declarations import convertible, may_go_first, oil_debtors
from fieldpost.referee.state import Phase
from fieldpost.referee.units import forces_of


def actions_for(game: Game) -> list[Actions]:
    if partner := may_go_first(game):
        first = choice(f"Play {partner}'s part of the turn first", orders.GoFirst(partner))
        return [Actions(f"A turn shared with {partner}", [first])]
    if game.state.phase is Phase.PURCHASES and (conversions := _conversions(game)):
        return [Actions("Convert allied units, free of charge", conversions)]
    if game.state.phase is Phase.PLACING and game.mover in oil_debtors(game):
        return [_oil_payers(game)]
    return []


def _conversions(game: Game) -> list[Choice]:
    return [
        choice(
            f"Convert {count} {power} {kind} in {territory}",
            orders.Convert((orders.Lot(count, kind, power),), territory),
            space=territory,
        )
        for territory in (game.state.units if game.mover in game.rules.conversions else ())
        for power, army in forces_of(convertible(game, territory)).items()
        for kind, there in army.items()
        for count in sorted({1, there})
    ]


def _oil_payers(game: Game) -> Actions:
    payers = game.state.oil_payers
    choices = [
        choice(f"{power} pays first", orders.PayOil((power, *(p for p in payers if p != power))))
        for power in oil_debtors(game)
        if payers[:1] != (power,)
    ]
    return Actions(f"Who pays for lost oil: {', then '.join(payers) or 'as usual'}", choices)
