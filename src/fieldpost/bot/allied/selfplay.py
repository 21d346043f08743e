"""A whole game of Allied between computer players, at a table like any other."""

import re
from collections.abc import Iterator, Mapping
from random import Random

from fieldpost.allied.charts import COLOURS
from fieldpost.allied.live.table import AlliedTable
from fieldpost.allied.settings import Settings
from fieldpost.bot import LEVELS, Level
from fieldpost.bot.allied.chief import orders_for
from fieldpost.bot.played import Played
from fieldpost.bot.staff.selfplay import practice_chain
from fieldpost.dice.verifiable import Terms
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Refusal


def read_players(text: str, settings: Settings) -> dict[str, Level]:
    """Seats and their levels, from a number or a list such as `strong,easy,easy`."""
    words = re.findall(r"[^\s,;]+", text.lower())
    numbered = len(words) == 1 and re.fullmatch("[0-9]{1,9}", words[0])
    named = {str(level): level for level in LEVELS}
    if not numbered and (unknown := [word for word in words if word not in named]):
        raise Refusal(
            "players",
            f"{quoted(unknown[0])} is not a level. Give a number of players, or a list of "
            f"{', '.join(LEVELS)}, such as `strong,easy,easy`.",
        )
    count = int(words[0]) if numbered else len(words)
    least, most = settings.fewest_players, settings.most_players
    if not least <= count <= most:
        raise Refusal("players", f"A game takes {least} to {most} players, not {count}.")
    return {COLOURS[seat]: "strong" if numbered else named[words[seat]] for seat in range(count)}


def tables(
    settings: Settings, levels: Mapping[str, Level], seed: int, rematch: int = 0
) -> Iterator[AlliedTable]:
    """After the deal, and after each round. A rematch has the same deal and decks."""
    dealer, random, chain = Random(seed), Random(f"{seed} {rematch}"), practice_chain()
    entropy = {seat: dealer.randbytes(32).hex() for seat in levels}
    table = AlliedTable.deal(settings, Terms(seed, "00" * 32, chain.end.hex(), entropy), chain)
    yield table
    while not table.is_over:
        orders = {s: orders_for(table.view(s), levels[s], random) for s in table.playing}
        yield (table := table.evaluate(orders))


def play_game(settings: Settings, levels: Mapping[str, Level], seed: int, rounds: int) -> Played:
    past = []
    for table in tables(settings, levels, seed):
        if table.is_over or table.round > rounds:
            break
        past.append(table)
    record = table.record(past, [practice_chain()])
    return Played(levels, table.stored.state.winners, table.round - 1, record)
