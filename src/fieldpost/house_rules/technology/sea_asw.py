from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "sea-asw",
    1,
    "Anti-submarine aircraft",
    "In a sea battle, aircraft count as a destroyer.",
    """
    Enemy submarines have no surprise strike, cannot submerge, and can be hit by these aircraft. An
    ally's aircraft still need a real destroyer to hit them. Aircraft stop no submarine's move.
    """,
    upgrades={kind: {"finds_submarines": True} for kind in ("ftr", "fb", "bmb")},
)
