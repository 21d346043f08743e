"""A whole game of Axis & Allies between computer players, at a table like any other."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from fieldpost.bot import Level
from fieldpost.bot.played import Played, Stalled
from fieldpost.bot.staff.chief import orders_for
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee.live.table import RefereedTable
from fieldpost.tables import Entry, Outcome

MOST_SUBMISSIONS_IN_A_ROUND = 2_000


@cache
def practice_chain() -> Chain:
    """One for all games, since a chain is slow to make. Their entropy sets their dice apart."""
    return Chain(b"self-play")


def play_game(
    edition: str, options: Sequence[str], levels: Mapping[str, Level], seed: int, rounds: int
) -> Played:
    """`levels` are by side. A refused order is raised."""
    random, chain = Random(seed), practice_chain()
    entropy = {side: random.randbytes(32).hex() for side in levels}
    terms = Terms(seed, "00" * 32, chain.end.hex(), entropy)
    locked: list[Entry] = []

    def kept(outcome: Outcome) -> RefereedTable:
        if outcome.refusal:
            raise outcome.refusal
        locked.extend(outcome.locked)
        assert isinstance(outcome.table, RefereedTable)
        return outcome.table

    table = kept(RefereedTable.open(edition, options, terms, chain))
    for _ in range(rounds * MOST_SUBMISSIONS_IN_A_ROUND):
        if table.winner or table.game.state.round > rounds:
            played = max(
                int(entry.chapter.rpartition(" ")[2]) for entry in locked if " " in entry.chapter
            )
            winners = (table.winner,) if table.winner else ()
            return Played(levels, winners, min(played, rounds), table.record(locked, over=True))
        side = table.game.rules.side_of[table.waiting_for[0]]
        text = orders_for(table.game, levels[side], random)
        table = kept(table.play(table.sides[side], text, chain))
    raise Stalled(table.status)
