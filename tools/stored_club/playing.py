"""Random orders for a stored game, which the tool and the tests both give."""

from collections import Counter
from random import Random

from fieldpost.allied.live.table import AlliedTable
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.members.models import Member
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from tools.allied_orders import OrderWriter
from tools.random_player import RandomGame


class Adviser(RandomGame):
    """It only chooses. The club holds the table and the dice."""

    def __init__(self, table: RefereedTable, random: Random) -> None:
        self.table, self.random, self.house_lines = table, random, Counter()


def table_of(game: Game) -> RefereedTable:
    table = game.snapshots.get(chapter=Snapshot.LATEST).table
    assert isinstance(table, RefereedTable)
    return table


def rolls_at(table: RefereedTable) -> int:
    return load(table.snapshot()).rolls


def next_order(game: Game, random: Random) -> tuple[Member, str | int]:
    """Who is to move, and their orders, or the number of one that they undo."""
    table = table_of(game)
    member = game.seats.get(name=table.waiting_for[0]).member
    assert member, "every seat of a running game is held"
    seats = game.seats_of(member)
    view = table.view(seats)
    return member, Adviser(table, random).decide(view, seats) or view.undo[-1].number


def orders_for_round(game: Game, random: Random) -> dict[Member, str]:
    """For each player who is not ready."""
    table = game.sitting.table()
    assert isinstance(table, AlliedTable)
    return {
        desk.member: OrderWriter(table.stored.state, desk.seat, random).orders()
        for desk in game.sitting.survivors()
        if not desk.ready
    }
