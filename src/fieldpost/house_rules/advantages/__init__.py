"""Strengths that each major power chooses or rolls for."""

GROUP = "National advantages"
MODULES = (
    "national_advantages",
    "na_paratroopers",
    "na_fast_warships",
    "na_blitzkrieg",
    "na_dug_in",
    "na_fifth_column",
    "na_mech_conversion",
    "na_manpower_reserves",
    "na_total_war",
    "na_trained_pilots",
    "na_foreign_aid",
    "na_mobile_warfare",
    "na_combined_forces",
)
