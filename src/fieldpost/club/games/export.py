"""A game as a record that anyone can take away and check."""

from django.conf import settings

from fieldpost import proof
from fieldpost.club.games.models import Game, Snapshot


def signed_record(game: Game) -> str:
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    entries = [row.entry for row in game.log.filter(number__lte=latest.last_entry)]
    # Names go in comments, which are not signed, so that a member can change or erase theirs.
    players = "".join(
        f"# {side.name}: {', '.join(map(str, side.players))}\n" for side in game.sides()
    )
    record = players + latest.table.record(entries, over=game.is_over)
    if game.is_over and game.dice:
        record += "\n".join(chain.disclosure() for chain in game.chains())
    return proof.sign(record, settings.SIGNING_KEY)
