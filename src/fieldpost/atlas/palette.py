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
    "Neutral": Colours(
        ("#dedcd6", "#d7d5cf", "#e4e2dc", "#d2d0ca"), "#6e6c68", "#ffffff", "#8ba3b0"
    ),
    "Pro-Axis": Colours(("#c4c6c8",) * 4, "#4f5358", "#ffffff", "#8ba3b0"),
    "Pro-Allied": Colours(("#d0dabf",) * 4, "#5d6f52", "#ffffff", "#8ba3b0"),
    "CPC": Colours(("#f29fb0", "#eb98a9", "#f8a5b6", "#e693a4"), "#c4164f", "#ffd0dc", "#a87c9c"),
    "Free-Italy": Colours(
        ("#93a9ea", "#8ca2e3", "#99aff0", "#879dde"), "#2444a8", "#bfd0ff", "#6578c4"
    ),
}
SEATS = {
    "Red": Colours(("#d75f50", "#d35b4c", "#db6354", "#d05849"), "#ad2028", "#ff9a8c", SEA),
    "Blue": Colours(("#7596fa", "#7192f6", "#799afe", "#6e8ff3"), "#1952c9", "#b3c8ff", SEA),
    "Green": Colours(("#84b67b", "#80b277", "#88ba7f", "#7daf74"), "#2f6a27", "#b4ee9f", SEA),
    "Yellow": Colours(("#fbe27c", "#f7de78", "#ffe680", "#f4db75"), "#8a7d10", "#fff07a", SEA),
    "Purple": Colours(("#b691d2", "#b28dce", "#ba95d6", "#af8acb"), "#643682", "#e0bdfa", SEA),
    "Orange": Colours(("#ec964a", "#e89246", "#f09a4e", "#e58f43"), "#d15200", "#ffc080", SEA),
    "Teal": Colours(("#82d4da", "#7ed0d6", "#86d8de", "#7bcdd3"), "#0c818c", "#a6f5f0", SEA),
    "Brown": Colours(("#a07e6c", "#9c7a68", "#a48270", "#997765"), "#4f2c20", "#dbb89f", SEA),
    "Neutral": POWERS["Neutral"],
}
"""Allied's. They differ in lightness too, so that colour-blind readers can tell them apart."""
OTHER = Colours(("#d9d662", "#d2cf5b", "#dfdc68", "#cdca56"), "#68680c", "#f4f29a", "#86a070")
"""For a power that has no colours of its own."""
UNOWNED = Colours(("#e6dcc0", "#e0d5b6", "#ebe2c9", "#dbcfae"), "#5d5747", "#f4eedb", SEA)


def colours_of(power: str | None) -> Colours:
    return (POWERS.get(power) or SEATS.get(power, OTHER)) if power else UNOWNED
