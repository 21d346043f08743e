from fieldpost.house_rules.technology.trees import technology

PRICES = {"sub": 5, "trn": 6, "des": 7, "cru": 10, "ac": 12, "iac": 16, "bb": 18}

RULE = technology(
    "sea-shipyards",
    2,
    "Shipyards",
    "Ships cost less.",
    f"The prices are {', '.join(f'`{kind}` {price}' for kind, price in PRICES.items())}.",
    upgrades={kind: {"cost": price} for kind, price in PRICES.items()},
)
