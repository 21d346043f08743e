from fieldpost.house_rules import Game, HouseRule, movement
from fieldpost.house_rules.neutrals import BOSPORUS
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "turkey-land-bridge",
    "Turkish land bridge",
    GROUP,
    "Land units cross between Turkey and Bulgaria-Romania, either way, if their side has owned "
    "Turkey since the turn began.",
    needs=("neutral-forces",),
)


@RULE.at(movement.entry_veto)
def hold_the_bridge(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    if traits.domain != "land" or {here, there} != BOSPORUS or game.side_held(game.mover, "Turkey"):
        return None
    return RULE.refusal("Only a side that owned Turkey when the turn began crosses the Bosporus.")
