"""A whole game of Allied between computer players, at a table like any other."""

from collections.abc import Iterator, Mapping
from random import Random

from fieldpost.allied.live.table import AlliedTable
from fieldpost.allied.settings import Settings
from fieldpost.bot import Level
from fieldpost.bot.allied.chief import orders_for
from fieldpost.bot.played import Played
from fieldpost.bot.staff.selfplay import practice_chain
from fieldpost.dice.verifiable import Terms


def deal(settings: Settings, seats: Mapping[str, object], random: Random, seed: int) -> AlliedTable:
    chain = practice_chain()
    entropy = {seat: random.randbytes(32).hex() for seat in seats}
    return AlliedTable.deal(settings, Terms(seed, "00" * 32, chain.end.hex(), entropy), chain)


def tables(settings: Settings, levels: Mapping[str, Level], seed: int) -> Iterator[AlliedTable]:
    """After the deal, and after each round. `levels` are by seat."""
    random = Random(seed)
    yield (table := deal(settings, levels, random, seed))
    while not table.is_over:
        orders = {s: orders_for(table.view(s), levels[s], random) for s in table.playing}
        yield (table := table.evaluate(orders))


def play_game(settings: Settings, levels: Mapping[str, Level], seed: int, rounds: int) -> Played:
    past = []
    for table in tables(settings, levels, seed):
        if table.is_over or table.round > rounds:
            break
        past.append(table)
    record = table.record(past, practice_chain())
    return Played(levels, table.stored.state.winners, table.round - 1, record)
