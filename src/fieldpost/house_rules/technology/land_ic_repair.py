from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "land-ic-repair",
    3,
    "Factory repair",
    "One IPC repairs two points of damage.",
    "The price of a turn's repairs is rounded up for each factory. Factories build no more.",
    upgrades={"ic": {"repairs_per_ipc": 2, "repairs_add_up": True}},
)
