"""The national objectives of Anniversary."""

from fieldpost.referee.game import Game
from fieldpost.referee.rules import Objective


def _mediterranean_clear(game: Game) -> bool:
    units = (unit for zone in ("SZ 13", "SZ 14", "SZ 15") for unit in game.units_in(zone))
    ships = (game.type_of(unit) for unit in units if game.at_war(unit.power, "Italy"))
    return not any(traits.warship and traits.blocks for traits in ships)


def _no_foreign_troops(game: Game) -> bool:
    soviet = [territory for territory, owner in game.state.owners.items() if owner == "USSR"]
    units = (unit for territory in soviet for unit in game.units_in(territory))
    return "Archangel" in soviet and all(unit.power == "USSR" for unit in units)


OBJECTIVES = (
    Objective(
        "Germany",
        (
            "France",
            "Northwestern Europe",
            "Germany",
            "Czechoslovakia-Hungary",
            "Bulgaria-Romania",
            "Poland",
        ),
    ),
    Objective(
        "Germany", ("Baltic States", "East Poland", "Ukraine", "Eastern Ukraine", "Belorussia"), 3
    ),
    Objective("Germany", ("Karelia S.S.R.", "Caucasus"), 1),
    Objective("Japan", ("Manchuria", "Kiangsu", "French Indo-China Thailand")),
    Objective(
        "Japan",
        (
            "Kwangtung",
            "East Indies",
            "Borneo",
            "Philippine Islands",
            "New Guinea",
            "Solomon Islands",
        ),
        4,
    ),
    Objective("Japan", ("Hawaiian Islands", "Australia", "India"), 1),
    Objective(
        "Italy",
        ("Italy", "Balkans", "Morocco-Algeria", "Libya"),
        proviso=", with no enemy surface warship in SZ 13, 14 or 15",
        holds=_mediterranean_clear,
    ),
    Objective("Italy", ("Egypt", "Trans-Jordan", "France", "Gibraltar"), 3),
    Objective(
        "USSR",
        ("Norway", "Finland", "Poland", "Bulgaria-Romania", "Czechoslovakia-Hungary", "Balkans"),
        3,
        pays=10,
    ),
    Objective(
        "USSR",
        ("Archangel",),
        proviso=" itself, with no ally's unit on its land",
        holds=_no_foreign_troops,
    ),
    Objective(
        "UK",
        (
            "Eastern Canada",
            "Western Canada",
            "Gibraltar",
            "Egypt",
            "Australia",
            "Union of South Africa",
        ),
    ),
    Objective(
        "UK",
        (
            "Japan",
            "Okinawa",
            "Iwo Jima",
            "Formosa",
            "Caroline Islands",
            "French Indo-China Thailand",
        ),
        1,
    ),
    Objective("UK", ("France", "Balkans"), 1),
    Objective("USA", ("Western United States", "Central United States", "Eastern United States")),
    Objective("USA", ("Philippine Islands",)),
    Objective("USA", ("France",)),
    Objective("USA", ("Midway", "Wake Island", "Hawaiian Islands", "Solomon Islands"), 3),
)
