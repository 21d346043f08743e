"""Standings and results as CSV files that a spreadsheet opens as they are."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from fieldpost.club.games.models import Game
from fieldpost.club.ladders import standings
from fieldpost.club.ladders.models import Ladder, Posting, RatedGame, time_of

GAMES_AT_ONCE = 2000
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read UTF-8.

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(
    rf"\s*[=+\-@].*|true|false|[\d.]+e[+-]?\d+|\d+ ?[ap]m?|(?=.*\d)([\d\s.,:/-]|{_MONTH})+",
    re.IGNORECASE | re.DOTALL,
)


def as_text(words: str) -> str:
    """Put an apostrophe before what would be taken for a formula, a number or a date."""
    return f"'{words}" if _NOT_READ_AS_TEXT.fullmatch(words) else words


def standings_file(ladder: Ladder) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _lines([("Place", "Member", "Title", "Rating", "Best", "Won", "Lost")])
    entrants = standings.listed(ladder).select_related("member")
    yield _lines(
        (row.place, as_text(str(e := row.entrant)), row.title, e.rating, e.best, e.won, e.lost)
        for row in standings.stretch(ladder, list(entrants))
    )


def results_file(ladder: Ladder) -> Iterator[str]:
    """A row for each game that counts. A team's nicknames share a cell."""
    heads = ("Game", "Match", "Date (UTC)", "Winner", "Loser", "Winning side", "Points", "Ending")
    yield BYTE_ORDER_MARK + _lines([heads])
    last = 0
    while games := list(
        # A filter on the ladder alone would sort all of its games for each stretch.
        RatedGame.objects.filter(pk__gt=last).values_list("pk", flat=True)[:GAMES_AT_ONCE]
    ):
        yield _lines(_results(ladder, games[0], last := games[-1]))


def _results(ladder: Ladder, first: int, last: int) -> Iterator[Sequence[object]]:
    postings = Posting.objects.filter(game__gte=first, game__lte=last).order_by(
        "game_id", "entrant"
    )
    teams, points, facts = defaultdict(list), defaultdict(list), {}
    for game, on_ladder, won, change, nickname, *rest in postings.values_list(
        *("game", "entrant__ladder", "won", "points", "entrant__member__nickname"),
        *("game__match", "moment", "game__game__winner", "game__game__ending"),
    ):
        if on_ladder == ladder.pk:
            teams[game, won].append(nickname)
            points[game].append(abs(change))
            facts[game] = rest
    endings, sides = dict(Game.Ending.choices), ladder.edition_info.sides
    for game, (match, moment, side, ending) in facts.items():
        date = f"{time_of(moment):%Y-%m-%d %H:%M:%S}"
        winners, losers = (as_text(", ".join(teams[game, won])) for won in (True, False))
        side = side if side in sides else ""  # An old ladder may not have recorded it.
        yield game, match, date, winners, losers, side, max(points[game]), endings.get(ending, "")


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
