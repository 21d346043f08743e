from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "air-heavy-bombers",
    5,
    "Heavy bombers",
    "In a raid each bomber rolls two dice: one for cash, then one for damage.",
    "The factory's owner loses the cash to the bank, as far as it has any. In a battle a bomber "
    "still rolls one die.",
    upgrades={"bmb": {"plunder_dice": 1}},
)
