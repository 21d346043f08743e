"""Three trees in place of the two charts, and spies."""

GROUP = "Technology"
MODULES = (
    "tech_trees",
    "land_radar",
    "land_war_bonds",
    "land_ic_repair",
    "land_underground_factories",
    "land_elite_armor",
    "sea_asw",
    "sea_shipyards",
    "sea_super_subs",
    "sea_improved_carriers",
    "sea_super_battleships",
    "sea_aa_cruisers",
    "air_radar",
    "air_long_range",
    "air_rockets",
    "air_jet_fighters",
    "air_heavy_bombers",
    "air_atomic_bomb",
    "spies",
    "counter_spies",
)
