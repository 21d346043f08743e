from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "land-underground-factories",
    4,
    "Underground factories",
    "Raids and rockets do half damage to the power's factories.",
    """
    A raid's damage is added up, halved and rounded down, and only then held to the usual ceiling.
    Each rocket is halved by itself. An atomic bomb is not, nor the cash that heavy bombers cost.
    """,
    upgrades={"ic": {"shelter": 2}},
)
