"""The game's only chance. docs/allied.md gives the scheme; stored games depend on every byte."""

import hmac
from collections.abc import Iterable, Iterator
from itertools import count

_RANGE = 2**32


def shuffled(items: Iterable[str], seed: str, purpose: str) -> list[str]:
    """Every order is equally likely, and none depends on the order in which the items came."""
    left, numbers = sorted(items), _numbers(seed, purpose)
    return [left.pop(_below(len(left), numbers)) for _ in range(len(left))]


def _numbers(seed: str, purpose: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed.encode(), f"{purpose} {block}".encode(), "sha256")
        for start in range(0, len(digest), 4):
            yield int.from_bytes(digest[start : start + 4])


def _below(limit: int, numbers: Iterator[int]) -> int:
    # Numbers past the last whole multiple of the limit would favour low results.
    fair = _RANGE - _RANGE % limit
    return next(number % limit for number in numbers if number < fair)
