from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "air-long-range",
    2,
    "Long-range aircraft",
    "All aircraft fly two spaces more.",
    upgrades={"ftr": {"move": 6}, "fb": {"move": 6}, "bmb": {"move": 8}},
)
