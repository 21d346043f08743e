from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "air-rockets",
    3,
    "Rockets",
    "Each gun may do one die of damage a turn to a factory up to 3 spaces away.",
    """
    The order is `rocket from A at B`, once for each gun. Several may stand in one territory, or
    have one target. The ceiling on damage holds, and a gun that fired does not move in that turn.
    """,
    upgrades={"aa": {"rocket_range": 3, "launches_freely": True}},
)
