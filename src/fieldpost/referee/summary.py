"""A position as the plain data that `fieldpost referee --json` prints."""

from typing import Any

from fieldpost.referee.game import Game
from fieldpost.referee.units import forces_of


def summary(game: Game) -> dict[str, Any]:
    state, powers = game.state, game.rules.powers
    return {
        "edition": game.rules.edition,
        "round": state.round,
        "power": state.power,
        "winner": state.winner,
        "cash": {power: state.cash[power] for power in powers},
        "income": {power: game.income(power) for power in powers},
        "technology": {power: list(state.technology[power]) for power in powers},
        "spaces": {
            name: {
                "owner": state.owners.get(name),
                "units": forces_of(game.units_in(name)),
                "damage": state.damage.get(name, 0),
            }
            for name in game.board.spaces
        },
    }
