"""Rolling for technology."""

from fieldpost.referee.events import Researched
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Research
from fieldpost.refusal import Refusal


def research(game: Game, order: Research) -> None:
    if not game.rules.research_allowed:
        raise Refusal("research", "This game is played with `no-technology`.")
    game.require_capital("research")
    if game.turn.researched:
        raise Refusal("research", "A power researches once a turn, with all its dice together.")
    if order.technology in game.state.technology[game.mover]:
        raise Refusal("research", f"{game.mover} has {order.technology} already.")
    game.pay(order.dice * game.rules.research_die_cost, f"{order.dice} research dice")
    game.turn.researched = True
    faces = game.roll("attacker", order.dice)
    found = game.rules.technologies[order.technology].number in faces
    game.tell(Researched(game.mover, order.technology, faces, found))
    if found and game.rules.breakthroughs_wait_for_turn_end:
        game.turn.breakthroughs += (order.technology,)
    elif found:
        game.learn(order.technology)


def open_advances(game: Game) -> list[str]:
    """What the mover could roll for now."""
    rules, mover = game.rules, game.mover
    able = rules.research_allowed and game.holds_capital(mover) and not game.turn.researched
    if not able or game.state.cash[mover] < rules.research_die_cost:
        return []
    return [name for name in rules.technologies if name not in game.state.technology[mover]]
