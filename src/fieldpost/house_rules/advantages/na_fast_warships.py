from fieldpost.house_rules.advantages.advantage import advantage

RULE = advantage(
    "na-fast-warships",
    2,
    "Fast warships",
    "Carriers and cruisers move 3.",
    upgrades={"ac": {"move": 3}, "cru": {"move": 3}},
)
