"""What happens at a live table without anybody's order."""

from fieldpost.referee.battle.fighting import is_unopposed
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.game import Game
from fieldpost.referee.live.actions import actions_for
from fieldpost.referee.live.forms import order_forms
from fieldpost.referee.orders import (
    Begin,
    EndPhase,
    Fight,
    Order,
)
from fieldpost.referee.phases.declarations import may_go_first
from fieldpost.referee.phases.research import can_research
from fieldpost.referee.phases.turns import is_unopened
from fieldpost.referee.state import Phase


def matter_of_course(game: Game) -> Order | None:
    if game.turn.question or game.state.winner:
        return None
    if is_unopened(game):
        return Begin()
    if game.turn.cut_short:
        return EndPhase()
    for one in open_to_fight(game) if game.turn.second_wave != "open" else ():
        if one.kind == "land" and is_unopposed(game, one.space):
            return Fight(one.space)
    return None


def is_idle(game: Game) -> bool:
    if game.state.winner or game.turn.question:
        return False
    match game.state.phase:
        case Phase.RESEARCH:
            idle = not can_research(game) and not may_go_first(game)
        case Phase.PURCHASES:
            idle = not game.may_buy() and not actions_for(game)
        case Phase.COMBAT:
            idle = not game.turn.engagements
        case _:
            idle = False
    return idle and not any(order_forms(game))
