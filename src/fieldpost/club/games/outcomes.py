"""The referee's part in an order. It is done before the game is locked, and remembered for then.

So the lock is short, and on SQLite no other game waits while the referee thinks.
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
    for latest in rows.latest_with_dice(number):
        game = latest.game
        if game.step == step and game.dice and game.has_board and not game.is_over:
            seats = tuple(seat.name for seat in rows.seats(number) if seat.is_held_by(member))
            if seats:
                _worked_out(latest.table, seats, orders, game.dice)


def outcome_of(table: Table, seats: list[str], orders: str | Undo, dice: DiceChain) -> Outcome:
    if isinstance(outcome := _worked_out(table, tuple(seats), orders, dice), Refusal):
        _worked_out.cache_clear()  # Whoever catches a refusal may change it.
        raise outcome
    return outcome


@lru_cache(maxsize=16)
def _worked_out(
    table: Table, seats: tuple[str, ...], orders: str | Undo, dice: DiceChain
) -> Outcome | Refusal:
    try:
        if isinstance(orders, Undo):
            return table.undo(seats, orders.number)
        return table.play(seats, orders, dice.chain)
    except Refusal as refusal:
        return refusal
