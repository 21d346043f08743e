"""A position as the plain data that `fieldpost referee --json` prints."""

from typing import Any

from msgspec.structs import replace

from fieldpost.referee.game import Game
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import Unit, forces_of


def summary(game: Game) -> dict[str, Any]:
    state, rules = game.state, game.rules
    powers = [power for power in rules.powers if power not in rules.listed_as]
    owners = {space: power for space, power in state.owners.items() if rules.is_played(power)}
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
                "owner": owners.get(name),
                "units": forces_of(_as_listed(rules, unit) for unit in game.units_in(name)),
                "damage": state.damage.get(name, 0),
            }
            for name in game.board.spaces
        },
    }


def _as_listed(rules: Rules, unit: Unit) -> Unit:
    return replace(unit, power=name) if (name := rules.listed_as.get(unit.power)) else unit
