"""Dates as spreadsheets write them. The order of day and month is decided by a whole column."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

FIRST_YEAR = 1980
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_NOON = time(12, tzinfo=UTC)  # It is then the same day almost everywhere.
_FIX = "Write it as year-month-day, such as 2019-03-25."

_MONTHS = (
    "january januar janvier",
    "february februar février",
    "march märz mrz mars",
    "april avril",
    "may mai",
    "june juni juin",
    "july juli juillet",
    "august août",
    "september septembre",
    "october oktober octobre",
    "november novembre",
    "december dezember décembre",
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:,? (?:at )?|t)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt)? ?(?:([+-])(\d\d?):?(\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ] ?(\d\d?)[-/. ] ?(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_NUMBERS = re.compile(r"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)")
_SHORT = re.compile(r"\d\d-\d\d-\d\d( |$)")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")


class Order(StrEnum):
    DAY = "day first"
    MONTH = "month first"
    YEAR = "year first"


class When(NamedTuple):
    time: datetime
    has_hour: bool

    def __str__(self) -> str:
        day = f"{self.time.day} {self.time:%B %Y}"
        return f"{day}, {self.time:%H:%M} UTC" if self.has_hour else day


def needs_order(text: str) -> bool:
    return bool(_NUMBERS.match(_WEEKDAY.sub("", text.casefold())))


def orders(column: Collection[str], this_year: int) -> tuple[list[Order], str]:
    """The orders that fit the most dates. If there are several, also a date that they differ on."""
    doubtful = [text for text in dict.fromkeys(column) if needs_order(text)]
    possible = [Order.DAY, Order.MONTH]
    if all(map(_SHORT.match, doubtful)):
        possible.append(Order.YEAR)
    readings = {order: [attempt(t, order, this_year) for t in doubtful] for order in possible}
    fewest = min(found.count(None) for found in readings.values())
    best = [order for order in possible if readings[order].count(None) == fewest]
    for place, text in enumerate(doubtful):
        if len({readings[order][place] for order in best} - {None}) > 1:
            return best, text
    return best[:1], ""


def attempt(text: str, order: Order, this_year: int) -> When | None:
    try:
        return read(text, order, this_year)
    except ValueError:
        return None


def read(text: str, order: Order, this_year: int) -> When:
    """A time with no zone is in UTC. A `ValueError` says what is wrong, and what would work."""
    text = _WEEKDAY.sub("", text.casefold())
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SERIAL_ZERO + timedelta(seconds=round(days * 86400))
        if moment.year < FIRST_YEAR:
            raise ValueError(f"As a spreadsheet's day number, this is in {moment.year}. {_FIX}")
        return When(moment, True) if days % 1 else When(datetime.combine(moment, _NOON), False)
    clock = _TIME.search(text)
    day = _day(text[: clock.start()] if clock else text, order, this_year)
    since_midnight = _since_midnight(clock) if clock else None
    # Spreadsheets and databases write a bare day as its midnight.
    if not since_midnight:
        return When(datetime.combine(day, _NOON), False)
    return When(datetime.combine(day, time(tzinfo=UTC)) + since_midnight, True)


def _day(text: str, order: Order, this_year: int) -> date:
    read_as = ""
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part)
    elif found := _NUMBERS.fullmatch(text):
        a, b, c = map(int, found.groups())
        turned = {Order.DAY: (c, b, a), Order.MONTH: (c, a, b), Order.YEAR: (a, b, c)}
        year, month, day = turned[order]
        read_as = f" when the column is read {order}"
    else:
        year, month, day = _with_month_name(text)
    if year < 100:
        year += 2000 if 2000 + year <= this_year + 1 else 1900
    try:
        result = date(year, month, day)
    except ValueError:
        raise ValueError(f"There is no such day{read_as}. {_FIX}") from None
    if not FIRST_YEAR <= year <= this_year + 100:
        raise ValueError(f"The year {year} cannot be right. {_FIX}")
    return result


def _with_month_name(text: str) -> tuple[int, int, int]:
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", " ", text)
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if len(words) == 1 and len(words[0]) >= 3 and len(numbers) == 2:
        months = [n for n, names in enumerate(_MONTHS, 1) if f" {words[0]}" in f" {names}"]
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        if len(months) == 1 and len(day) <= 2 and len(year) in (2, 4):
            return int(year), months[0], int(day)
    if text and not text.strip("#"):
        raise ValueError("The column was too narrow for its dates. Widen it, and save it again.")
    raise ValueError(f"This is not a date with a day, a month and a year. {_FIX}")


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(part or 0) for part in clock.group(1, 2, 3))
    if hour > (12 if clock[4] else 23) or minute > 59 or second > 59:
        raise ValueError("There is no such time of day. Write it as 18:30, or leave it out.")
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "p" else 0)
    ahead = timedelta(hours=int(clock[6] or 0), minutes=int(clock[7] or 0))
    local = timedelta(hours=hour, minutes=minute, seconds=second)
    return local + ahead if clock[5] == "-" else local - ahead
