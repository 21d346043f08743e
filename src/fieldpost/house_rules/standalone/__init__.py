"""Rules that can be played alone or in any company."""

GROUP = "Stand-alone rules"
MODULES = (
    "russia_restricted",
    "soviet_winter",
    "both_retreat",
    "partisans",
    "mech_infantry",
    "dogfights",
    "fighter_escorts",
    "fighter_bombers",
    "strategic_movement",
    "cruiser_asw",
    "wolf_packs",
    "convoy_zones",
    "china_rounds_up",
    "stalin_xenophobia",
    "lend_lease",
    "neutral_forces",
    "no_western_spoils",
    "axis_aid",
    "non_aggression_pact",
    "turkey_land_bridge",
    "d_day",
    "closed_straits",
    "naval_ports",
    "national_discounts",
)
