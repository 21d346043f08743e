"""Ratings, with any country's marks for thousands and for decimals."""

import re
from decimal import Decimal

HIGHEST = 100_000

_GROUPED = re.compile(r"(-?[1-9]\d?)([,.' ])(\d{3})(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"-?\d{1,9}([.,]\d+)?(e[+-]?0?\d)?", re.IGNORECASE)


def rating(text: str) -> Decimal:
    """No rating is as small as 1.4, so `1.400` and `1,400` both mean 1400."""
    text = text.replace("\u2212", "-").removeprefix("+")
    if grouped := _GROUPED.fullmatch(text):
        value = Decimal(f"{grouped[1]}{grouped[3]}.{grouped[4] or 0}")
    elif _PLAIN.fullmatch(text):
        value = Decimal(text.replace(",", "."))
    else:
        raise ValueError("This is not a rating. Write a number such as 1400, or leave it empty.")
    if abs(value) > HIGHEST:
        raise ValueError(f"A rating is at most {HIGHEST:,}. Write a number such as 1400.")
    if abs(value) < 10 and value % 1:
        raise ValueError("A thousands mark seems to have become a decimal one. Write it as 1400.")
    return value
