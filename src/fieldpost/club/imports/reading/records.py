"""A sheet's rows as members or results. Whatever cannot be read goes in the sheet's faults."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP
from typing import NamedTuple

from fieldpost.club.imports.reading import dates, numbers
from fieldpost.club.imports.reading.dates import Order, When
from fieldpost.club.imports.reading.headings import Column
from fieldpost.club.imports.reading.sheet import Row, Sheet

AXIS, ALLIES = "Axis", "Allies"

_NOTHING = {"", "-", "--", "\u2013", "\u2014", "?", "n/a", "na", "none", "null", "unknown"}
_BROKEN_FORMULA = re.compile(r"#(N/A|(NAME|REF|VALUE|NUM|NULL|DIV/0)[?!])")
_SIDE = re.compile(r"(?:the )?(axis|allie[sd]|ally)(?: (?:wins?|won|victory))?")
_TEAM_MARKS = re.compile(r"[,;&+/]")
_FURTHEST_ZONE = timedelta(hours=14)


class MemberRow(NamedTuple):
    row: Row
    nickname: str
    address: str
    rating: int | None
    joined: When | None


class ResultRow(NamedTuple):
    row: Row
    when: When
    winners: list[str]
    losers: list[str]
    side: str
    """The winners', or empty if it is not known."""
    match: str


class Calendar:
    """Reads a sheet's column of dates, in the order that fits it or else the one `chosen`."""

    def __init__(self, sheet: Sheet, now: datetime, chosen: str = "") -> None:
        self.sheet, self.now = sheet, now
        self.column = Column.JOINED if sheet.holds_members else Column.DATE
        self._texts = dict.fromkeys(sheet.cell(row, self.column) for row in sheet.rows)
        self.orders, self.doubtful = dates.orders(self._texts, now.year)
        self.order = Order(chosen) if chosen in self.orders else self.orders[0]
        self._read: dict[str, When] = {}

    def examples(self) -> list[tuple[str, When]]:
        """One of each way in which the dates read so far are written."""
        by_shape: dict[str, tuple[str, When]] = {}
        for text, when in self._read.items():
            by_shape.setdefault(re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", text)), (text, when))
        return list(by_shape.values())[:8]

    def read(self, row: Row) -> When | None:
        text = self.sheet.cell(row, self.column)
        if when := self._read.get(text):
            return when
        try:
            when = dates.read(text, self.order, self.now.year)
        except ValueError as error:
            self.sheet.fault(row, self.column, str(error))
            return None
        if when.time > self.now + _FURTHEST_ZONE + timedelta(hours=0 if when.has_hour else 12):
            self.sheet.fault(row, self.column, f"{when} is in the future. Correct the date.")
            return None
        self._read[text] = when._replace(time=min(when.time, self.now))
        return self._read[text]


def members(sheet: Sheet, calendar: Calendar) -> list[MemberRow]:
    found = []
    for row in sheet.rows:
        nickname = sheet.cell(row, Column.NICKNAME)
        address = _optional(sheet, row, Column.ADDRESS).lower().removeprefix("mailto:")
        if bracketed := re.fullmatch(r"[^<>@]*<([^<>]+)>", address):
            address = bracketed[1]
        joined = calendar.read(row) if _optional(sheet, row, Column.JOINED) else None
        rating = _rating(sheet, row)
        if _names_somebody(sheet, row, Column.NICKNAME, nickname):
            found.append(MemberRow(row, nickname, address, rating, joined))
    return found


def results(sheet: Sheet, calendar: Calendar, known: Collection[str]) -> list[ResultRow]:
    """`known` has nicknames, case-folded, that are never taken for teams."""
    by_side = Column.AXIS in sheet.layout
    columns = (Column.AXIS, Column.ALLIES) if by_side else (Column.WINNER, Column.LOSER)
    numbered = Column.MATCH if Column.MATCH in sheet.layout else Column.GAME
    found = []
    for row in sheet.rows:
        faults, when = len(sheet.faults), calendar.read(row)
        first, second = (_team(sheet, row, column, known) for column in columns)
        side = _side(sheet, row, {AXIS: first, ALLIES: second} if by_side else {})
        if by_side and side == ALLIES:
            first, second = second, first
        if when and len(sheet.faults) == faults:
            found.append(ResultRow(row, when, first, second, side, _optional(sheet, row, numbered)))
    return found


def _optional(sheet: Sheet, row: Row, column: Column) -> str:
    text = sheet.cell(row, column)
    return "" if text.casefold() in _NOTHING else text


def _rating(sheet: Sheet, row: Row) -> int | None:
    if not (text := _optional(sheet, row, Column.RATING)):
        if sheet.cell(row, Column.RATING):
            sheet.note(row, Column.RATING, "Read as no rating.")
        return None
    try:
        exact = numbers.rating(text)
    except ValueError as error:
        sheet.fault(row, Column.RATING, str(error))
        return None
    if (rating := int(exact.to_integral_value(ROUND_HALF_UP))) != exact:
        sheet.note(row, Column.RATING, f"Rounded to {rating}.")
    return rating


def _names_somebody(sheet: Sheet, row: Row, column: Column, name: str) -> bool:
    if _BROKEN_FORMULA.fullmatch(name):
        sheet.fault(row, column, "This is a formula's error. Type the nickname in its place.")
    elif "\ufffd" in name:
        sheet.fault(row, column, "A letter was lost when this was saved. Type the nickname again.")
    elif "@" in name and re.fullmatch(r"\S+@\S+\.[a-zA-Z]{2,}", name[:300]):
        sheet.fault(row, column, "This is an address, and everyone would see it. Give a nickname.")
    elif not any(map(str.isalnum, name)):
        sheet.fault(row, column, f"The {column} is missing. Fill it in, or delete the row.")
    else:
        return True
    return False


def _team(sheet: Sheet, row: Row, column: Column, known: Collection[str]) -> list[str]:
    names = []
    for place in sheet.layout[column]:
        text = row.cells[place] if place < len(row.cells) else ""
        if text.casefold() in known or _BROKEN_FORMULA.fullmatch(text):
            names.append(text)
        elif text.casefold() not in _NOTHING:
            for part in filter(None, map(str.strip, _TEAM_MARKS.split(text))):
                pair = part.split(" and ")
                is_pair = part.casefold() not in known and all(p.casefold() in known for p in pair)
                names += pair if is_pair else [part]
    return names if all(_names_somebody(sheet, row, column, n) for n in names or [""]) else []


def _side(sheet: Sheet, row: Row, teams: dict[str, list[str]]) -> str:
    text = sheet.cell(row, Column.SIDE).casefold()
    if named := _SIDE.fullmatch(text):
        return AXIS if named[1] == "axis" else ALLIES
    for side, team in teams.items():
        names = {name.casefold() for name in team}
        if text in names or {part.strip() for part in _TEAM_MARKS.split(text)} == names:
            return side
    if teams:
        words = "Write Axis or Allies. If the game had no winner, delete the row."
        sheet.fault(row, Column.SIDE, words)
    elif text not in _NOTHING:
        sheet.fault(row, Column.SIDE, "Write Axis or Allies, or leave it empty if nobody knows.")
    return ""
