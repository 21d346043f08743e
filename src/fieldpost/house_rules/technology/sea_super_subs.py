from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "sea-super-subs",
    3,
    "Super submarines",
    "Submarines attack at 3 and defend at 2.",
    upgrades={"sub": {"attack": 3, "defence": 2}},
)
