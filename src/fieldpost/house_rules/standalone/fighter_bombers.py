from fieldpost.house_rules import HouseRule, assistance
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
    assists=True,
    listed_after="ftr",
)

RULE = HouseRule(
    "fighter-bombers",
    "Fighter-bombers",
    GROUP,
    "Any power may buy `fb`: attack 3, defence 2, move 4, for 8 IPCs. It may fly to the defence of "
    "a neighbouring territory.",
    """
    On a carrier it takes a fighter's place. It is no fighter for any technology, advantage or
    discount. Fighter-bombers assist on a standing line.
    """
    + assistance.DETAILS,
    units=(FIGHTER_BOMBER,),
    nicknames={"fb": ("fighter bomber", "tactical bomber", "tac")},
)
assistance.allow(RULE)
