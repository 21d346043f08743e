"""Handing each decision to the module that makes it."""

from random import Random

from fieldpost.bot import Level
from fieldpost.bot.staff.attacks import combat_moves
from fieldpost.bot.staff.battles import next_in_combat
from fieldpost.bot.staff.buying import purchases
from fieldpost.bot.staff.chance import random_orders
from fieldpost.bot.staff.flights import Flights
from fieldpost.bot.staff.marches import Marches
from fieldpost.bot.staff.placing import bid, placements
from fieldpost.bot.staff.reach import Reach
from fieldpost.bot.staff.sailings import Sailings
from fieldpost.bot.staff.sheet import Sheet
from fieldpost.bot.staff.survey import Survey
from fieldpost.bot.staff.temper import EASY, STRONG
from fieldpost.referee.game import Game
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Bid, EndPhase, Keep, Order
from fieldpost.referee.standing import default_answer
from fieldpost.referee.state import Phase


def orders_for(game: Game, level: Level, random: Random) -> str:
    """For the power that must decide next. A `Game` holds no secrets, so none can be used."""
    return "\n".join(
        f"Bid {order.power}: {write_order(order)}"
        if isinstance(order, Bid | Keep)
        else write_order(order)
        for order in _decide(game, level, random)
    )


def _decide(game: Game, level: Level, random: Random) -> list[Order]:
    question = game.turn.question
    if question and (question.power != game.mover or question.kind == "reaction"):
        return [default_answer(game, question)]
    if level == "random":
        return random_orders(game, random)
    decide = _DECISIONS.get(game.state.phase)
    return (
        decide(Survey(game, STRONG if level == "strong" else EASY, random))
        if decide
        else [EndPhase()]
    )


def _noncombat_moves(survey: Survey) -> list[Order]:
    sheet, reach = Sheet(survey.game), Reach(survey.game)
    marches = Marches(survey, reach)
    marches.man_the_keeps()
    marches.meet_landings()
    marches.post_pickets()
    sailings = Sailings(survey, reach, sheet, marches.free)
    sailings.collect_fighters()
    sailings.guard_the_slipway()
    sailings.ferry()
    sailings.gather()
    marches.advance()
    marches.write(sheet)
    Flights(survey, reach, sheet).land()
    return sheet.finished()


_DECISIONS = {
    Phase.BID: bid,
    Phase.PURCHASES: purchases,
    Phase.COMBAT_MOVEMENT: combat_moves,
    Phase.COMBAT: next_in_combat,
    Phase.NONCOMBAT: _noncombat_moves,
    Phase.PLACING: placements,
}
