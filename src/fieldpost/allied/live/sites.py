"""What a page says about a field and its pieces, beside what stands there."""

from msgspec import Struct

from fieldpost.allied import pieces, position
from fieldpost.allied.board import FIELDS
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.state import State


class Site(Struct, frozen=True):
    borders: tuple[str, ...]
    work_spaces: int = 0
    """Free ones."""
    building_spaces: int = 0
    uses: dict[str, str] = {}
    """What each civilian and building is good for here."""


def sites_of(state: State) -> dict[str, Site]:
    return {code: _site(state, code) for code in FIELDS}


def _site(state: State, code: str) -> Site:
    field = FIELDS[code]
    borders = (*field.land, *field.seas)
    if not (province := state.provinces.get(code)):
        return Site(borders)
    bonus = bonus_named(province.bonus)
    uses = {
        "farmer": f"+{field.nutrition} N",
        "worker": f"+{field.industry} I",
        "barracks": "makes armies",
        "harbor": "makes fleets",
        "factory": f"+{pieces.FACTORY_YIELD + bonus.per_factory} I",
        "mill": f"+{pieces.MILL_YIELD + bonus.per_mill} N",
        "academy": f"+{pieces.ACADEMY_ACTIONS + bonus.per_academy} actions",
    }
    return Site(
        borders,
        position.free_work_spaces(code, province),
        position.free_building_spaces(code, province),
        uses,
    )
