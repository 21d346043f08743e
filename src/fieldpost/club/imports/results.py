"""From rows of results to matches, leaving out the games that the ladder has already."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from fieldpost.club.games.models import Game
from fieldpost.club.imports.people import Roster
from fieldpost.club.imports.reading.headings import Column
from fieldpost.club.imports.reading.records import ResultRow
from fieldpost.club.imports.reading.sheet import Sheet
from fieldpost.club.ladders.history import OldGame, OldMatch
from fieldpost.club.ladders.models import Contender, Ladder, RatedGame, moment_of
from fieldpost.club.members.models import Member

_MINUTE = timedelta(minutes=1) // timedelta(microseconds=1)
_MINUTES_A_DAY = 24 * 60

Ids = tuple[int, ...]


class Result(NamedTuple):
    line: ResultRow
    winners: list[Member]
    losers: list[Member]

    @property
    def ids(self) -> tuple[Ids, Ids]:
        winners, losers = [m.pk for m in self.winners], [m.pk for m in self.losers]
        return tuple(sorted(winners)), tuple(sorted(losers))


class Record:
    """The games that a ladder has. Each can account for one row of a file, and no more."""

    def __init__(self, ladder: Ladder) -> None:
        games = RatedGame.objects.filter(match__ladder=ladder).exclude(moment=None).order_by("pk")
        facts = ("match", "moment", "winner", "game__ending", "match__moves_ratings")
        rows = list(games.values_list(*facts))
        teams: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        contenders = Contender.objects.filter(match__ladder=ladder).order_by()
        for match, team, member in contenders.values_list("match", "team", "entrant__member"):
            teams[match][team].append(member)
        self._minutes: defaultdict[tuple[int, Ids, Ids], list[int]] = defaultdict(list)
        self._overruled: Counter[tuple[int, Ids, Ids]] = Counter()
        self.imported: dict[int, list[int]] = {}
        """The players of each imported match that moves ratings."""
        self.played: set[int] = set()
        """Those with a result that was not imported."""
        for match, moment, winner, ending, moves in rows:
            first, second = sorted(teams[match][winner or 0]), sorted(teams[match][not winner])
            day, minute = divmod((moment or 0) // _MINUTE, _MINUTES_A_DAY)
            if winner is None or ending == Game.Ending.RULING:
                self._overruled[day, tuple(min(first, second)), tuple(max(first, second))] += 1
            else:
                self._minutes[day, tuple(first), tuple(second)].append(minute)
            if ending != Game.Ending.IMPORTED:
                self.played.update(first + second)
            elif moves:
                self.imported[match] = first + second

    def accounts_for(self, result: Result) -> bool:
        if not self._minutes and not self._overruled:
            return False
        when, ids = result.line.when, result.ids
        day, minute = divmod(moment_of(when.time) // _MINUTE, _MINUTES_A_DAY)
        minutes = self._minutes.get((day, *ids), [])
        if minute in minutes or (minutes and not when.has_hour):
            minutes.remove(minute if minute in minutes else minutes[0])
            return True
        # An old file must not bring back a result that an officer has since changed.
        if self._overruled[key := (day, min(ids), max(ids))]:
            self._overruled[key] -= 1
            return True
        return False


def identify(sheet: Sheet, lines: Sequence[ResultRow], roster: Roster) -> list[Result]:
    """The results from the oldest on. Those of one day keep the order in which they were played."""
    roster.reserve({name for line in lines for name in line.winners + line.losers})
    found = []
    for line in lines:
        won, lost = Column.WINNER, Column.LOSER
        if Column.AXIS in sheet.layout:
            won, lost = sorted([Column.AXIS, Column.ALLIES], key=lambda c: line.side not in c)
        winners = [roster.player(sheet, line.row, won, name) for name in line.winners]
        losers = [roster.player(sheet, line.row, lost, name) for name in line.losers]
        if len({member.pk for member in winners + losers}) < len(winners + losers):
            sheet.fault(line.row, lost, "One player is named twice in this game. Correct a name.")
            continue
        if len(winners) != len(losers):
            larger, column = (winners, won) if len(winners) > len(losers) else (losers, lost)
            words = (
                f"Read as {len(larger)} against {min(len(winners), len(losers))}: "
                f"{' and '.join(map(str, larger))} are partners. If this is one player's name, "
                "list it in the file of members."
            )
            sheet.note(line.row, column, words)
        found.append(Result(line, winners, losers))
    times = [result.line.when.time for result in found]
    if times and times[0] > times[-1] and all(a >= b for a, b in pairwise(times)):
        found.reverse()
    return sorted(found, key=lambda result: result.line.when.time)


def group(sheet: Sheet, results: Sequence[Result], games: int) -> list[list[Result]]:
    """Tie together, up to `games` at a time, those that share a number and their players."""
    matches: list[list[Result]] = []
    unfilled: dict[tuple[str, Ids, Ids], list[Result]] = {}
    for result in results:
        if games == 1 or not (number := _number(result.line.match)):
            matches.append([result])
            continue
        key = (number, min(ids := result.ids), max(ids))
        if key not in unfilled:
            matches.append(unfilled.setdefault(key, []))
        unfilled[key].append(result)
        if len(unfilled[key]) == games:
            del unfilled[key]
    column = Column.MATCH if Column.MATCH in sheet.layout else Column.GAME
    firsts: dict[str, Result] = {}
    for (number, *_), [result, *_] in unfilled.items():
        if (first := firsts.setdefault(number, result)) is not result:
            words = (
                f"Row {first.line.row.number} has this number with other players, so each is a "
                "match of one game. If they belong together, correct the names."
            )
            sheet.note(result.line.row, column, words)
    return matches


def _number(text: str) -> str:
    """`12a` and `12b` are the games of match 12, and `12.0` is how some programs write it."""
    stem = text.casefold().removesuffix(".0").removesuffix(",0")
    return short if (short := stem.rstrip("ab").rstrip(" -")).isdigit() else stem


def old_match(results: Sequence[Result], *, moves_ratings: bool) -> OldMatch:
    first = results[0]
    games = [
        OldGame(
            result.line.when.time, int(result.winners[0] not in first.winners), result.line.side
        )
        for result in results
    ]
    return OldMatch((first.winners, first.losers), first.line.when.time, games, moves_ratings)
