"""The referee's part in an order. It is done before the game is locked, and remembered for then.

So the lock is short, and on SQLite no other game waits while the referee thinks.

Only what stays open to undo is worked ahead. The orders may yet be refused, as stale or for their
key, and the time that this takes must tell nothing of the dice or of the other side's secrets.
"""

from dataclasses import dataclass
from functools import lru_cache

from fieldpost.club.games import rows
from fieldpost.club.games.models import DiceChain
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal
from fieldpost.tables import Outcome, Table


@dataclass(frozen=True)
class Undo:
    number: int


def work_ahead(number: int, member: Member, orders: str | Undo, step: int) -> None:
    """It decides and shows nothing. If the game moves on meanwhile, the work is wasted."""
    for latest in rows.latest_with_game(number):
        game = latest.game
        if game.step == step and game.has_board and not game.is_over:
            seats = tuple(seat.name for seat in rows.seats(number) if seat.is_held_by(member))
            if seats:
                _worked_out(latest.table, seats, orders)


def outcome_of(table: Table, seats: list[str], orders: str | Undo, dice: DiceChain) -> Outcome:
    if isinstance(outcome := _worked_out(table, tuple(seats), orders), Refusal):
        _worked_out.cache_clear()  # Whoever catches a refusal may change it.
        raise outcome
    if outcome:
        return outcome
    assert isinstance(orders, str), "an undo can always be worked ahead"
    return table.play(seats, orders, dice.chain)


@lru_cache(maxsize=16)
def _worked_out(
    table: Table, seats: tuple[str, ...], orders: str | Undo
) -> Outcome | Refusal | None:
    try:
        if isinstance(orders, Undo):
            return table.undo(seats, orders.number)
        return table.play_ahead(seats, orders)
    except Refusal as refusal:
        return refusal
