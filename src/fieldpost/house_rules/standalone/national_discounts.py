from fieldpost.house_rules import Game, HouseRule, economy
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.phases.purchases import unit_price

SAVINGS = {
    "Germany": economy.Discount(1, {"sub": 1, "inf": 2}),
    "USSR": economy.Discount(2, {"arm": 2, "mech": 2}),
    "Japan": economy.Discount(2, {"ftr": 1, "des": 1}),
    "Italy": economy.Discount(1, {"inf": 2}),
    "UK": economy.Discount(1, {"des": 1, "cru": 1, "ftr": 1}),
    "USA": economy.Discount(2, {"trn": 1, "mech": 2}),
}

RULE = HouseRule(
    "national-discounts",
    "National discounts",
    GROUP,
    "Each major power saves 1 or 2 IPCs a turn on its favourite units.",
    "The saving comes by itself, once a turn, on top of any technology's prices. It does not come "
    "on top of the cheap infantry of `na-manpower-reserves`.\n\n"
    + "\n".join(
        f"- {power} saves {cash} on {' or '.join(f'{n} {kind}' for kind, n in on.items())}."
        for power, (cash, on) in SAVINGS.items()
    ),
)


@RULE.at(economy.discount)
def saving(game: Game) -> economy.Discount | None:
    if not (usual := SAVINGS.get(game.mover)):
        return None
    types = game.types_of(game.mover)
    on = {
        kind: count
        for kind, count in usual.on.items()
        if kind in types and types[kind].for_sale and unit_price(game, kind) >= types[kind].cost
    }
    return usual._replace(on=on) if on else None
