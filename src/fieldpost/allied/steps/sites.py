"""Whether a province has room for something new. Round 0 asks the same."""

from fieldpost.allied import position
from fieldpost.allied.pieces import BUILDINGS, CIVILIANS
from fieldpost.allied.steps.round import Round


def obstacle(now: Round, player: str | None, thing: str, code: str) -> str:
    """Why a thing cannot be made in a field, if it cannot."""
    province = now.provinces.get(code)
    if province is None or province.owner != player:
        return f"{code} is not a province of {player}'s."
    if thing in BUILDINGS and position.free_building_spaces(code, province) < 1:
        return f"{code} has no free building space."
    if thing in CIVILIANS and position.free_work_spaces(code, province) < 1:
        return f"{code} has no free work space."
    return ""
