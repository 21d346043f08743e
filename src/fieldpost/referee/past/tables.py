"""A table that has a position and nothing else: no secret, and nothing of the game's dice."""

import secrets

from msgspec.structs import replace

from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee.game import Game
from fieldpost.referee.live.stored import VERSION, Stored, load
from fieldpost.referee.live.table import RefereedTable

PRACTICE_CHAIN = Chain(b"practice")
"""It is no secret. Practice dice get their chance from the entropy, which is new each time."""


def bare_table(game: Game, step: int = 0) -> RefereedTable:
    rules = game.rules
    sealed = max((cover.seal for cover in game.state.covers), default=0)
    return RefereedTable(
        Stored(VERSION, rules.edition, rules.options, _terms(), game.state, step, sealed=sealed)
    )


def practice_table(snapshot: bytes, step: int) -> RefereedTable:
    """A bare table that has been played on, with its dice shaken anew."""
    return RefereedTable(replace(load(snapshot), terms=_terms(), step=step))


def _terms() -> Terms:
    return Terms(0, "", "", {"practice": secrets.token_hex(32)})
