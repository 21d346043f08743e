"""What columns are called, and so what kind of file this is."""

import re
from collections.abc import Sequence
from enum import StrEnum


class Column(StrEnum):
    NICKNAME = "nickname"
    ADDRESS = "e-mail address"
    RATING = "rating"
    JOINED = "date joined"
    DATE = "date"
    WINNER = "winner"
    LOSER = "loser"
    AXIS = "Axis player"
    ALLIES = "Allies player"
    SIDE = "winning side"
    MATCH = "match number"
    GAME = "game number"


Layout = dict[Column, list[int]]
"""The places of each column. Only a team can have more than one."""

TEAMS = (Column.WINNER, Column.LOSER, Column.AXIS, Column.ALLIES)
_NUMBER = "(no|nr|num|number|id)?"
_PLAYERS = r"(players?|team|names?|nick(name)?s?|partner|(player)?\d)?"

# Where a file has two headings for one thing, the earlier pattern wins.
_MEMBERS: dict[Column, tuple[str, ...]] = {
    Column.NICKNAME: (
        "(player|member)?nick(name)?s?|handle|alias|callsign|screenname|user(name)?|login",
        "(player|member)s?(name)?|spieler|joueur|pseudo",
        "(full|display)?names?",
    ),
    Column.ADDRESS: ("(player|member|contact)?e?mail(add?ress?e?)?s?", "address|contact"),
    Column.RATING: (
        "(current|final|new|ladder|elo)?ratings?|elo|wertung",
        "(opening|start(ing)?|initial|old)(rating|elo)",
        "(rating|ladder)?(points|pts)|score|punkte",
    ),
    Column.JOINED: (
        "(date)?(joined|registered)(on|at|date)?|(join(ing)?|signup|registration|start)date",
        "(member)?since|dateofjoining|signedup|date",
    ),
}
_RESULTS: dict[Column, tuple[str, ...]] = {
    Column.DATE: (
        "(date)?(ended|finished|completed)(on|at|date)?|(end|finish|result|completion)date",
        "(game|match)?date(played|time|ofgame)?|played(on|at)?|datum",
        "(date)?reported(on|at)?|when|day|timestamp",
    ),
    Column.WINNER: (f"(winners?|victors?|sieger|gewinner){_PLAYERS}|winning(player|team)s?|wonby",),
    Column.LOSER: (f"(loo?sers?|defeated|verlierer){_PLAYERS}|losing(player|team)s?|lostby",),
    Column.AXIS: (f"axis{_PLAYERS}",),
    Column.ALLIES: (f"(allie[sd]|ally){_PLAYERS}",),
    Column.SIDE: (
        "(winn(ing|ers?)|victors?)(side|played|playedas)|side(won|ofwinner|ofthewinner)|wonas",
        "side",
    ),
    Column.MATCH: (f"match{_NUMBER}",),
    Column.GAME: (f"game{_NUMBER}",),
}
_OUTCOME = re.compile("result|outcome|won|win|victory")
_KNOWN = [re.compile(p) for known in (_MEMBERS, _RESULTS) for ps in known.values() for p in ps]


def key(heading: str) -> str:
    """Only its letters and digits, and nothing that is in brackets."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading[:80].casefold())


def familiarity(cells: Sequence[str]) -> int:
    return sum(any(known.fullmatch(word) for known in _KNOWN) for word in set(map(key, cells)))


def layout_of(cells: Sequence[str]) -> Layout:
    """What a row means if it is the header. It may lack columns that its kind of file needs."""
    words = [key(cell) for cell in cells]
    layout = _find(_RESULTS, words)
    if not any(team in layout for team in TEAMS):
        return _find(_MEMBERS, words)
    if Column.AXIS in layout and Column.ALLIES in layout:
        # The winner may then be given as a side or as a player.
        outcome = [place for place, word in enumerate(words) if _OUTCOME.fullmatch(word)]
        layout.pop(Column.LOSER, None)
        if places := layout.pop(Column.WINNER, outcome)[:1]:
            layout.setdefault(Column.SIDE, places)
    elif missing(layout) and Column.NICKNAME in (members := _find(_MEMBERS, words)):
        return members  # Such as standings that count each member's wins as the Axis.
    elif Column.WINNER in layout:
        layout.pop(Column.AXIS, None)
        layout.pop(Column.ALLIES, None)
    if Column.MATCH in layout:
        layout.pop(Column.GAME, None)
    return layout


def missing(layout: Layout) -> list[Column]:
    if Column.AXIS in layout or Column.ALLIES in layout:
        needed = [Column.DATE, Column.AXIS, Column.ALLIES, Column.SIDE]
    elif Column.WINNER in layout or Column.LOSER in layout:
        needed = [Column.DATE, Column.WINNER, Column.LOSER]
    else:
        needed = [Column.NICKNAME]
    return [column for column in needed if column not in layout]


def _find(known: dict[Column, tuple[str, ...]], words: Sequence[str]) -> Layout:
    layout = {}
    for column, patterns in known.items():
        for pattern in patterns:
            if places := [place for place, word in enumerate(words) if re.fullmatch(pattern, word)]:
                layout[column] = places
                break
    return layout
