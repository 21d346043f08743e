"""What anyone can take away from a simultaneous game: its signed record, and its maps."""

from functools import lru_cache

import msgspec
from django.conf import settings

from fieldpost import atlas, proof
from fieldpost.club.games.models import Game
from fieldpost.club.games.models.game import DRAW
from fieldpost.club.rounds.models import Sitting
from fieldpost.tables.simultaneous import AlliedChart


def signed_record(sitting: Sitting) -> str:
    game = sitting.game
    drawn = game.winner == DRAW and game.ending == Game.Ending.PLAYED
    chains = game.chains() if game.is_over else []
    record = sitting.table().record(sitting.past(), chains, drawn=drawn)
    # Names go in comments, which are not signed, so that a member can change or erase theirs.
    players = "".join(f"# {seat}: {nickname}\n" for seat, nickname in sitting.names().items())
    return proof.sign(players + record, settings.SIGNING_KEY)


def picture(sitting: Sitting, round_: int) -> bytes:
    """The map as a round opened."""
    table = sitting.table(round_)
    chart = table.chart(f"{sitting} · {table.status}", sitting.names())
    return _drawn(msgspec.json.encode(chart))


@lru_cache(maxsize=32)
def _drawn(chart: bytes) -> bytes:
    """One drawing serves all of a game's players."""
    return atlas.draw_allied_png(msgspec.json.decode(chart, type=AlliedChart), small=True)
