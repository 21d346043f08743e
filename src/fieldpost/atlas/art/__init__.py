"""The silhouettes of units and the marks of powers, for the browser and for pictures alike."""

import re
from functools import cache
from pathlib import Path
from typing import Literal


@cache
def units_svg() -> str:
    """A symbol for each kind of unit (`unit-inf`) and for each power (`mark-USSR`)."""
    return Path(__file__).with_name("units.svg").read_text("utf-8")


@cache
def drawn(group: Literal["unit", "mark"]) -> tuple[str, ...]:
    """The kinds, or the powers, that have a symbol."""
    return tuple(re.findall(f'<symbol id="{group}-([^"]+)"', units_svg()))


def figure(kind: str) -> str:
    """A link to the kind's silhouette, or to the plain one if it has none."""
    return f"#unit-{kind if kind in drawn('unit') else 'other'}"


def mark(power: str) -> str:
    return f"#mark-{power if power in drawn('mark') else 'other'}"
