"""What the computer is asked. It is answered in the odds' process, so this needs no Django."""

from random import Random

from fieldpost.allied.live.view import View
from fieldpost.bot import Level
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.state import State


def orders_in_turn(edition: str, options: tuple[str, ...], state: State, level: Level) -> str:
    """A state holds no secrets: standing orders and the dice chain are kept beside it."""
    from fieldpost.bot.staff.chief import orders_for  # The web process has no use for NumPy.

    return orders_for(Game(rules_for(edition, options), state), level, Random())


def orders_for_round(view: View, level: Level) -> str:
    from fieldpost.bot.allied import orders_for

    return orders_for(view, level, Random())
