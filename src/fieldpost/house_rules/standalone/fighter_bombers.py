from fieldpost.house_rules import HouseRule
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.units import UnitType

FIGHTER_BOMBER = UnitType(
    "fb",
    "fighter-bomber",
    "air",
    8,
    attack=3,
    defence=2,
    move=4,
    lands_on_decks=True,
    escort=1,
    intercept=2,
    listed_after="ftr",
)

RULE = HouseRule(
    "fighter-bombers",
    "Fighter-bombers",
    GROUP,
    "Any power may buy `fb`: attack 3, defence 2, move 4, for 8 IPCs.",
    units=(FIGHTER_BOMBER,),
    nicknames={"fb": ("fighter bomber", "tactical bomber", "tac")},
)
