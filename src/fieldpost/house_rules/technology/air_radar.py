from fieldpost.house_rules import assistance
from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "air-radar",
    1,
    "Air radar",
    "Fighters may fly to the defence of a neighbouring territory.",
    assistance.DETAILS,
    upgrades={"ftr": {"assists": True}},
)
assistance.allow(RULE)
