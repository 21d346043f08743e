"""Going on with a new dice chain, after the club was restored from a backup."""

import msgspec
from msgspec.structs import replace

from fieldpost.dice.renewal import Renewal
from fieldpost.dice.verifiable import Chain, digest_after
from fieldpost.referee.events import Announced
from fieldpost.referee.game import Game
from fieldpost.referee.live.entries import notice
from fieldpost.referee.live.stored import Stored
from fieldpost.referee.notation.seals import key_digest
from fieldpost.tables import Entry


def renewed(game: Game, stored: Stored, chain: Chain) -> tuple[Stored, Entry]:
    """Its line is locked at once, so it stands before the orders that are still open to undo."""
    keys = {power: key_digest(chain.die_key(power)) for power in stored.die_keys}
    renewal = Renewal(stored.renewals + 1, stored.rolls, chain.end.hex(), keys)
    words = (
        f"Renewal {renewal.number}: the club was restored from a backup, and all further dice "
        "come from a new chain."
    )
    settled = Game(game.rules, stored.checkpoint or stored.state)
    entry = replace(
        notice(settled, settled.mover, (str(renewal),), words),
        events=(msgspec.to_builtins(Announced(words)),),
    )
    digest = digest_after(bytes.fromhex(stored.digest), entry.lines).hex()
    return replace(
        stored, digest=digest, renewals=renewal.number, renewed_after=stored.rolls
    ), entry
