from fieldpost.house_rules.technology.trees import technology

RULE = technology("land-radar", 1, "Radar", "Guns hit on 1 or 2.", upgrades={"aa": {"gun": 2}})
