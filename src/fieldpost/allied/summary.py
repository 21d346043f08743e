"""A replayed game as JSON, with all its secrets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import json, to_builtins

from fieldpost.allied import position
from fieldpost.allied.events import Budget, Ordered, Step
from fieldpost.allied.settings import written_options
from fieldpost.allied.state import Province, Sea, State
from fieldpost.allied.telling import tell


def summary(state: State, history: Sequence[tuple[int, Step]]) -> dict[str, Any]:
    events = [(number, event) for number, step in history for event in step.events]
    budgets = {event.player: event for _, event in events if isinstance(event, Budget)}
    answer = {
        "edition": "allied",
        "round": state.round,
        "over": state.over,
        "winner": state.winner,
        "winners": state.winners,
        "options": written_options(state.settings),
        "level": state.level,
        "reckonings": state.reckonings,
        "event": state.event,
        "players": {name: _player(state, name, budgets.get(name)) for name in state.players},
        "spaces": {code: _space(one) for code, one in (state.provinces | state.seas).items()},
        "deck": state.deck,
        "discards": state.discards,
        "event_deck": state.event_deck,
        "orders": [
            {"round": number, **to_builtins(outcome)}
            for number, step in history
            for outcome in step.outcomes
        ],
        "report": [
            {"round": number, "text": tell(event), "seen_by": None, **to_builtins(event)}
            for number, event in events
            if not isinstance(event, Ordered)
        ],
    }
    # Python callers get what JSON's readers get: lists, not tuples.
    return json.decode(json.encode(answer), type=dict[str, Any])


def _player(state: State, name: str, last: Budget | None) -> dict[str, Any]:
    player, row = state.players[name], position.standing(state, name)
    return {
        "capital": player.capital,
        "provinces": position.owned(state.provinces, name),
        "stock": player.stock,
        "points": player.points,
        "marked": player.marked,
        "eliminated": player.eliminated,
        "hand": player.hand,
        "facing": [
            {"card": laid.card, "user": laid.user, "field": laid.field or None}
            for laid in player.facing
        ],
        "budget": last.actions if last else None,
        "spent": last.spent if last else 0,
        "next_budget": row.actions,
        "units": row.units,
        "production": row.production,
        "nutrition": row.nutrition,
        "need": row.need,
    }


def _space(field: Province | Sea) -> dict[str, Any]:
    land = field if isinstance(field, Province) else Province()
    return {
        "owner": field.owner,
        "armies": field.armies,
        "fleets": field.fleets if isinstance(field, Sea) else 0,
        "farmers": land.farmers,
        "workers": land.workers,
        "buildings": dict(Counter(land.buildings)),
        "bonus": land.bonus,
    }
