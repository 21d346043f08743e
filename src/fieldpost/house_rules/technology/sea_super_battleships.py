from fieldpost.house_rules.technology.trees import technology

RULE = technology(
    "sea-super-battleships",
    5,
    "Super battleships",
    "Battleships attack, defend and bombard at 5, and fire first.",
    """
    In every round they fire with the surprise strike, at the same time as any others that fire
    then, whatever destroyers are present. What they sink, or kill by bombardment, does not fire
    back. A destroyer that they sink still counts against submarines until that round ends.
    """,
    upgrades={"bb": {"attack": 5, "defence": 5, "bombard": 5, "strikes_first": True}},
)
