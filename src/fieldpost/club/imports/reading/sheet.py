"""The table in a file: below any title, above any totals, and with its columns understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from fieldpost.club.imports.reading import cells, headings
from fieldpost.club.imports.reading.headings import Column, Layout
from fieldpost.refusal import Unreadable

MOST_ROWS, MOST_COLUMNS, MOST_TITLE_ROWS = 120_000, 200, 50

_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|average|avg|mean|count)"
    r"( (of )?(players|members|games|results|rating|rows))?(:.*| \(?\d.*)?",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"[*#] .*|[^:]+: .*|\d+ (rows|records|members|players).*|end of .*|(\S+ ){4,}\S+"
    r"|(last )?(exported|generated|updated|printed|created|as of) .*",
    re.IGNORECASE,
)
_EXPECTED = (
    "A file of members needs a column headed Nickname. A file of results needs Date, Winner and "
    "Loser, or Date, Axis, Allies and Winning side."
)


class Row(NamedTuple):
    number: int
    cells: list[str]


class Remark(NamedTuple):
    """A fault, or something that the officer should know, at its place in a file."""

    file: str
    row: int | None
    column: str
    value: str
    words: str


@dataclass
class Sheet:
    name: str
    encoding: str
    separator: str
    header: Row
    layout: Layout
    rows: list[Row] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    @property
    def holds_members(self) -> bool:
        return Column.NICKNAME in self.layout

    def cell(self, row: Row, column: Column) -> str:
        places = self.layout.get(column)
        return row.cells[places[0]] if places and places[0] < len(row.cells) else ""

    def heading(self, place: int) -> str:
        """Such as "C (Rating)"."""
        first, last = divmod(place, 26)
        letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)
        words = self.header.cells[place][:40] if place < len(self.header.cells) else ""
        return f"{letters} ({words})" if words else letters

    def columns(self) -> list[tuple[str, Column | None, str]]:
        """Each heading, what it was taken for, and the first value below it."""
        meanings = {place: column for column, places in self.layout.items() for place in places}
        found = []
        for place, words in enumerate(self.header.cells):
            below = (row.cells[place] for row in self.rows[:100] if place < len(row.cells))
            if (example := next(filter(None, below), "")) or words:
                found.append((self.heading(place), meanings.get(place), example))
        return found

    def remark(self, row: Row, column: Column, words: str) -> Remark:
        heading = self.heading(self.layout[column][0])
        return Remark(self.name, row.number, heading, self.cell(row, column), words)

    def fault(self, row: Row, column: Column, words: str) -> None:
        self.faults.append(self.remark(row, column, words))

    def note(self, row: Row, column: Column, words: str) -> None:
        self.notes.append(self.remark(row, column, words))

    def skip(self, row: Row, why: str) -> None:
        shown = " | ".join(filter(None, row.cells))
        self.notes.append(Remark(self.name, row.number, "", shown, f"Skipped: {why}."))


def read(name: str, content: bytes) -> Sheet:
    """What is wrong with the whole file is raised. What is wrong with a row is in `faults`."""
    text, encoding = cells.decode(content)
    text, separators = cells.separators(text)
    separator, header = _find_header(text, separators)
    sheet = Sheet(name, encoding, separator, header, headings.layout_of(header.cells))
    _check_header(sheet)
    body = []
    for row in _filled(cells.unpadded(text, separator), separator, strict=True):
        if row.number < header.number:
            sheet.skip(row, "it is above the header")
        elif row.number > header.number:
            body.append(row)
        if len(body) > MOST_ROWS:
            raise Unreadable("file", f"It has over {MOST_ROWS:,} rows. Import it in parts.")
    while body and _is_foot(sheet, body[-1]):
        sheet.skip(body.pop(), "it looks like a total or a note")
    for row in body:
        _take(sheet, row)
    if not sheet.rows and not sheet.faults:
        raise Unreadable("file", "There is nothing below the header.", line=header.number)
    return sheet


def _filled(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    for number, row in cells.rows(text, separator, strict=strict):
        if any(row[MOST_COLUMNS:]):
            if not strict:
                continue
            cause = f"It has over {MOST_COLUMNS} columns. Delete those that are not needed."
            raise Unreadable("file", cause, line=number)
        if any(row):
            yield Row(number, row[:MOST_COLUMNS])


def _find_header(text: str, separators: list[str]) -> tuple[str, Row]:
    """The first of the rows with the most headings that we know. A title may have one too."""
    candidates = [
        (separator, row)
        for separator in separators
        for row in islice(_filled(text[:200_000], separator, strict=False), MOST_TITLE_ROWS)
    ]
    if not candidates:
        raise Unreadable("file", f"The file is empty, or holds no table. {cells.SAVE_AS_CSV}")

    def merit(candidate: tuple[str, Row]) -> tuple[int, int, int]:
        row = candidate[1]
        known = headings.familiarity(row.cells)
        return known, sum(map(bool, row.cells)) if known else 0, -row.number

    separator, header = max(candidates, key=merit)
    if not headings.familiarity(header.cells):
        raise Unreadable("file", f"No row names the columns. {_EXPECTED}")
    return separator, header


def _check_header(sheet: Sheet) -> None:
    number = sheet.header.number
    if missing := headings.missing(sheet.layout):
        found = ", ".join(cell[:40] for cell in sheet.header.cells if cell)
        cause = f"The header ({found}) has no column for the {' or the '.join(missing)}."
        raise Unreadable("file", f"{cause} {_EXPECTED}", line=number)
    for column, places in sheet.layout.items():
        if len(places) > 1 and column not in headings.TEAMS:
            both = " and ".join(map(sheet.heading, places))
            cause = f"Columns {both} could each be the {column}. Keep one, and rename the rest."
            raise Unreadable("file", cause, line=number)


def _is_foot(sheet: Sheet, row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    if not sheet.holds_members:
        players = [sheet.cell(row, team) for team in headings.TEAMS]
        if _TOTAL.fullmatch(filled[0]) or (len(filled) == 1 and not _is_figure(filled[0])):
            return not (all(players[:2]) or all(players[2:])) or all(map(_is_figure, filled[1:]))
        return not any(players) and bool(_NOTE.fullmatch(filled[0]))
    if "@" in sheet.cell(row, Column.ADDRESS):
        return False
    if _TOTAL.fullmatch(filled[0]):
        return True
    if not sheet.cell(row, Column.NICKNAME):
        return len(filled) == 1 or all(map(_is_figure, filled))
    return not any(map(_is_figure, filled)) and bool(_NOTE.fullmatch(filled[0]))


def _is_figure(cell: str) -> bool:
    return not re.search(r"[^\W\d]", cell)


def _take(sheet: Sheet, row: Row) -> None:
    width = len(sheet.header.cells)
    if row.cells == sheet.header.cells:
        sheet.skip(row, "it repeats the header")
    elif any(row.cells[width:]):
        place = next(place for place in range(width, len(row.cells)) if row.cells[place])
        words = (
            f"This row has more cells than the header. Put a value that holds “{sheet.separator}” "
            "in quotation marks, or give this column a heading."
        )
        fault = Remark(sheet.name, row.number, sheet.heading(place), row.cells[place], words)
        sheet.faults.append(fault)
    else:
        sheet.rows.append(row)
