"""Questions about a position, whose answers are all public."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from fieldpost.allied import pieces
from fieldpost.allied.board import BRIDGES, CHANNELS, PROVINCES, SEAS
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.event_cards import event_named
from fieldpost.allied.settings import Settings
from fieldpost.allied.state import Province, State

Provinces = Mapping[str, Province]


class Standing(Struct, frozen=True):
    """A row of the players' table."""

    player: str
    units: int
    nutrition: int
    """What their provinces yield in a round."""
    need: int
    industry: int
    """In stock."""
    production: int
    capital: str | None
    actions: int
    provinces: int
    points: int
    marked: bool
    cards: int
    facing: int
    eliminated: bool


def capital_order(state: State) -> list[str]:
    """The players who are still in the game, by their capitals' codes, or else by name."""
    playing = (name for name, player in state.players.items() if not player.eliminated)
    return sorted(playing, key=lambda name: (state.players[name].capital or "", name))


def owned(provinces: Provinces, player: str | None) -> list[str]:
    return [code for code in PROVINCES if provinces[code].owner == player]


def worth(code: str, settings: Settings) -> int:
    field = PROVINCES[code]
    return field.cities * (field.nutrition + settings.industry_worth * field.industry)


def by_worth(codes: Iterable[str], settings: Settings) -> list[str]:
    return sorted(codes, key=lambda code: (-worth(code, settings), code))


def cities(code: str, province: Province) -> int:
    return PROVINCES[code].cities + bonus_named(province.bonus).cities


def free_work_spaces(code: str, province: Province) -> int:
    spaces = cities(code, province) + bonus_named(province.bonus).work_spaces
    return spaces - province.farmers - province.workers


def free_building_spaces(code: str, province: Province) -> int:
    spaces = cities(code, province) + bonus_named(province.bonus).building_spaces
    return spaces - len(province.buildings)


def industry_of(code: str, province: Province) -> int:
    bonus = bonus_named(province.bonus)
    factories = province.buildings.count("factory") * (pieces.FACTORY_YIELD + bonus.per_factory)
    return province.workers * PROVINCES[code].industry + factories + bonus.industry


def nutrition_of(code: str, province: Province) -> int:
    bonus = bonus_named(province.bonus)
    mills = province.buildings.count("mill") * (pieces.MILL_YIELD + bonus.per_mill)
    return province.farmers * PROVINCES[code].nutrition + mills + bonus.nutrition


def academies(provinces: Provinces, player: str) -> list[int]:
    """The actions that each gives, lowest first."""
    return sorted(
        pieces.ACADEMY_ACTIONS + bonus_named(province.bonus).per_academy
        for province in provinces.values()
        if province.owner == player
        for _ in range(province.buildings.count("academy"))
    )


def budget(state: State, player: str) -> int:
    """The actions for the coming round, before any card."""
    if state.players[player].eliminated:
        return 0
    own = owned(state.provinces, player)
    return (
        pieces.BASE_ACTIONS
        + pieces.CAPITAL_ACTIONS * (state.players[player].capital in own)
        + sum(academies(state.provinces, player))
        + sum(bonus_named(state.provinces[code].bonus).actions for code in own)
        + event_named(state.event).actions
    )


def neighbours(provinces: Provinces, code: str, player: str) -> list[str]:
    """The provinces next to one, by code. A bridge counts for the owner of both its ends."""
    bridges = (ends for ends in BRIDGES if all(provinces[end].owner == player for end in ends))
    across = (end for ends in bridges if code in ends for end in ends if end != code)
    return sorted((*PROVINCES[code].land, *across))


def two_borders_from(provinces: Provinces, code: str) -> list[str]:
    """Where the armies in a field can aim with Stealth Bomber, and not without."""
    if code not in provinces:
        return []
    near = neighbours(provinces, code, provinces[code].owner or "")
    return sorted({far for one in near for far in PROVINCES[one].land} - {code, *near})


def channels_between(provinces: Provinces, one: str, other: str) -> list[str]:
    """The provinces whose owners may sail between two sea fields."""
    if one == other or one not in SEAS or other not in SEAS:
        return []
    shores = (code for code in SEAS[one].land if code in SEAS[other].land)
    return [
        *(channel.province for channel in CHANNELS.values() if {*channel.between} == {one, other}),
        *(code for code in shores if provinces[code].bonus == "Channel"),
    ]


def standing(state: State, name: str) -> Standing:
    player = state.players[name]
    own = {code: state.provinces[code] for code in owned(state.provinces, name)}
    afloat = sum(sea.fleets + sea.armies for sea in state.seas.values() if sea.owner == name)
    return Standing(
        player=name,
        units=afloat + sum(province.armies for province in own.values()),
        nutrition=sum(nutrition_of(*held) for held in own.items()),
        need=afloat + sum(one.armies for one in own.values() if one.bonus != "Granary"),
        industry=player.stock,
        production=sum(industry_of(*held) for held in own.items()),
        capital=player.capital,
        actions=budget(state, name),
        provinces=len(own),
        points=player.points,
        marked=player.marked,
        cards=len(player.hand),
        facing=len(player.facing),
        eliminated=player.eliminated,
    )


def merit(provinces: Provinces, player: str, points: int) -> tuple[int, int, int]:
    """What decides a game that ends on points: those, then provinces, then cities."""
    own = owned(provinces, player)
    return points, len(own), sum(cities(code, provinces[code]) for code in own)
