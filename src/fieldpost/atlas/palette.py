"""The colours of the powers, for the browser and for pictures alike."""

from typing import NamedTuple

SEA = "#4f83a1"
NEUTRAL = "url(#map-neutral)"
"""Hatching, which the drawn map defines."""


class Colours(NamedTuple):
    lands: tuple[str, str, str, str]
    """Shades for territories."""
    counter: str
    """Dark enough to carry a white silhouette, and to stand out from any land or sea."""
    bright: str
    """For arrows and marks."""
    convoy: str
    """For the water of a convoy zone."""


POWERS = {
    "USSR": Colours(("#c8705c", "#bf6350", "#d07d68", "#b85b4b"), "#8a1c17", "#ff8a75", "#9a6466"),
    "Germany": Colours(
        ("#9ba1a8", "#8f959e", "#a7acb2", "#868d97"), "#2c3138", "#cdd3db", "#555f69"
    ),
    "UK": Colours(("#d6b57c", "#cdaa6e", "#dec08b", "#c6a266"), "#77552a", "#f5d9a0", "#978a68"),
    "Japan": Colours(("#eda451", "#e59841", "#f2b064", "#df8f3a"), "#bb5404", "#ffc266", "#a97f4e"),
    "USA": Colours(("#93ae72", "#86a365", "#a0b980", "#7e9c5e"), "#33591f", "#b9e08c", "#5d8c6c"),
    "Italy": Colours(("#a9869b", "#9e7a90", "#b493a7", "#967288"), "#5c2f4f", "#e3b5d3", "#7d6c8e"),
    "China": Colours(("#8fc0ad", "#81b5a1", "#9dcab8", "#78ad98"), "#14604f", "#a5ecd3", "#4a928d"),
}
UNOWNED = Colours(("#e6dcc0", "#e0d5b6", "#ebe2c9", "#dbcfae"), "#5d5747", "#f4eedb", SEA)


def colours_of(power: str | None) -> Colours:
    return POWERS.get(power or "", UNOWNED)
