"""What a rule remembers. It is part of the state, so it is public, stored and undone with it."""

from typing import Any, Generic, TypeVar

import msgspec

from fieldpost.referee.game import Game

Value = TypeVar("Value")


class Memory(Generic[Value]):
    def __init__(self, name: str, shape: Any, default: Value, *, for_a_turn: bool = False) -> None:
        """Stored games hold it by its `name`. `shape` is its type, and one that JSON can hold."""
        self._name, self._shape, self._for_a_turn = name, shape, for_a_turn
        self._default = _plain(default)

    def of(self, game: Game) -> Value:
        """A copy: to change it, `set` it."""
        memory = game.turn.memory if self._for_a_turn else game.state.memory
        value: Value = msgspec.convert(
            memory.get(self._name, self._default), self._shape, str_keys=True
        )
        return value

    def set(self, game: Game, value: Value) -> None:
        holder = game.turn if self._for_a_turn else game.state
        holder.memory = {**holder.memory, self._name: _plain(value)}


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))
