"""What must read the same in every later version."""

import json
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from fieldpost.cli import main
from fieldpost.club.games import export
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Entrant
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book
from fieldpost.club.rounds import export as allied_export


def of_club() -> dict[str, Any]:
    games = Game.objects.exclude(ending=Game.Ending.IMPORTED).order_by("number")
    entrants = Entrant.objects.select_related("ladder", "member").order_by("pk")
    return {
        "club_key": books.club_key(),
        "games": {
            str(game.number): f"{game.edition}, {game.kind}, {game.stage}"
            + (f", won by {game.winner}" if game.winner else "")
            for game in games
        },
        "ratings": {f"{one.ladder.slug}: {one.member}": one.rating for one in entrants},
    }


def records() -> dict[str, str]:
    """All that the club would export, by file name."""
    found = {f"book-{book.pk}.txt": books.signed_book(book) for book in Book.objects.all()}
    for game in Game.objects.filter(kind=Game.Kind.REFEREED, started_at__isnull=False):
        found[f"game-{game.number}.txt"] = (
            allied_export.signed_record(game.sitting)
            if game.is_simultaneous
            else export.signed_record(game)
        )
    return found


def replayed(record: Path) -> Any:
    return json.loads(CliRunner().invoke(main, ["referee", str(record), "--json"]).stdout)
