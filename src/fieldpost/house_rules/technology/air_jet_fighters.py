from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "air-jet-fighters",
    4,
    "Jet fighters",
    "Fighters attack at 4 and defend at 5, and guns do not fire at them.",
    "Anti-aircraft cruisers still do.",
    upgrades={"ftr": {"attack": 4, "defence": 5, "evades_guns": True}},
)
