"""Fighting the battles, and breaking off those that are lost."""

from fieldpost.bot.staff.exact import prospect
from fieldpost.bot.staff.survey import CAPITAL, Survey
from fieldpost.odds.clash import Tactics, draw_up, mentions_of
from fieldpost.odds.field import troops_of
from fieldpost.referee.battle.retreat import retreats
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.battle.sides import attackers_in, defenders_in, units_of
from fieldpost.referee.notation.armies import MOST_LOTS
from fieldpost.referee.orders import EndPhase, Engage, Fight, FightOn, LossOrder, Order, Retreat
from fieldpost.referee.standing import default_answer
from fieldpost.referee.state import Battle

CERTAIN = 0.97
"""A battle with this chance is fought to its end without another look."""


def next_in_combat(survey: Survey) -> list[Order]:
    game = survey.game
    if (question := game.turn.question) and (battle := game.turn.battle):
        if question.kind == "retreat" and question.power == game.mover:
            return [_stay_or_go(survey, battle)]
        if question.kind == "losses" and question.power == game.mover:
            return [_order_of_losses(survey, battle)]
    if question:
        return [default_answer(game, question)]
    if not (waiting := open_to_fight(game)):
        return [EndPhase()]
    space = waiting[0].space
    if waiting[0].optional == "ignore":
        return [Engage(space, attack=False)]
    ours, theirs = attackers_in(game, space), defenders_in(game, space)
    at_stake = survey.worth(space) > CAPITAL
    sure = not ours or not theirs or prospect(game, space, ours, theirs).takes > CERTAIN
    return [Fight(space, to_the_end=(sure and not at_stake) or not survey.temper.retreats)]


def _order_of_losses(survey: Survey, battle: Battle) -> LossOrder:
    """For a capital, aircraft go before the last of the troops."""
    game, space = survey.game, battle.space
    troops = troops_of(game, space, units_of(game, battle, "attacker"))
    mentions = mentions_of(draw_up(game.rules, troops, [], Tactics(keep_land_unit=True))[0])
    particular = survey.worth(space) > CAPITAL and len(mentions) <= MOST_LOTS
    return LossOrder(space, mentions if particular else ())


def _stay_or_go(survey: Survey, battle: Battle) -> Order:
    game, space = survey.game, battle.space
    ours, theirs = units_of(game, battle, "attacker"), units_of(game, battle, "defender")
    worth = survey.worth(space)
    odds = prospect(game, space, ours, theirs, keep_land_unit=worth > CAPITAL, begun=True)
    if odds.takes * worth + odds.defender_loss * survey.boldness >= odds.attacker_loss and (
        odds.takes > 0.25 or odds.defender_loss > odds.attacker_loss
    ):
        return FightOn(space, battle.round)
    ways = retreats(game, battle)
    return Retreat(space, battle.round, max(ways, key=lambda to: len(survey.garrison(to or space))))
