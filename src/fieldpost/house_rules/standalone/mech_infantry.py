from dataclasses import replace

from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.units import UnitType

MECH = UnitType(
    "mech",
    "mechanized infantry",
    "land",
    4,
    attack=2,
    defence=2,
    move=2,
    bulk=3,
    listed_after="art",
)
NOT_FOR_SALE = replace(MECH, for_sale=False)
NICKNAMES = {"mech": ("mechanised infantry", "mech inf", "mech infantry", "half-track")}

RULE = HouseRule(
    "mech-infantry",
    "Mechanized infantry",
    GROUP,
    "Any power may buy `mech`: attack 2, defence 2, move 2, for 4 IPCs.",
    """
    It takes a transport's larger place. It does not blitz, and artillery does not support it. It
    has nothing to do with the technology of the same name.
    """,
    units=(MECH,),
    nicknames=NICKNAMES,
)
