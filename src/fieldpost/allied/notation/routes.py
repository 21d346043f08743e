"""Routes, and whether the map has their steps."""

import re
from collections.abc import Sequence
from itertools import pairwise

from fieldpost.allied.board import FIELDS, bridged, touch
from fieldpost.allied.notation.names import FIELD
from fieldpost.allied.position import Provinces, channels_between
from fieldpost.refusal import Refusal

_STEP = re.compile(r" ?(?:-+ ?>?|=?>) ?| (?:to|into|at) ", re.I)


def read_route(text: str) -> tuple[str, ...]:
    """From `WEU-CEU`, `from West Europe to CEU` or `weu ceu`."""
    text = re.sub(r"(?i)\A(?:from|in|at) ", "", text)
    if code := FIELD.find(text):
        return (code,)
    route: list[str] = []
    for part in _STEP.split(text):
        spaced = not FIELD.find(part) and part.strip() and all(map(FIELD.find, part.split()))
        route += map(FIELD.read, part.split() if spaced else [part])
    return tuple(route)


def check_steps(provinces: Provinces, route: Sequence[str]) -> None:
    for step in pairwise(route):
        if not (touch(*step) or bridged(*step) or channels_between(provinces, *step)):
            start = FIELDS[step[0]]
            raise Refusal(
                "order-step",
                f"Nothing joins {step[0]} to {step[1]}. "
                f"{step[0]} touches {', '.join((*start.land, *start.seas))}.",
            )
