"""A stronger China, and the Communists beside it."""

GROUP = "China"
MODULES = (
    "china_communists",
    "kmt_placement",
    "kmt_aid",
    "china_truce",
    "flying_tigers",
    "china_closed",
    "greater_china",
)
