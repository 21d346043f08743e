"""Italy may leave the Axis."""

GROUP = "Italian surrender"
MODULES = (
    "italian_surrender",
    "italy_cobelligerent",
)
