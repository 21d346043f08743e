"""The 29 province bonuses. What is only a number is given here; the rest are asked for by name."""

from typing import Literal

from msgspec import Struct

from fieldpost.allied.pieces import BUILDINGS, CIVILIANS

BLANKS = 5
MERCENARIES_PRICE = 3
ARTILLERY_STRENGTH = 1


class Bonus(Struct, frozen=True):
    name: str
    kind: Literal["one-off", "permanent", "special"]
    text: str
    gives: str = ""
    """A building or a unit, after round 0."""
    starting_industry: int = 0
    cities: int = 0
    work_spaces: int = 0
    building_spaces: int = 0
    cheaper: tuple[str, ...] = ()
    """What costs 1 I less here."""
    no_action: tuple[str, ...] = ()
    """What is made here without an action."""
    industry: int = 0
    nutrition: int = 0
    actions: int = 0
    per_factory: int = 0
    per_mill: int = 0
    per_academy: int = 0
    per_harbor: int = 0


def _building(name: str) -> Bonus:
    text = f"A {name.lower()} is put up here, if there is room for it."
    return Bonus(name, "one-off", text, gives=name.lower())


_BONUSES = (
    *map(_building, ("Mill", "Factory", "Barracks", "Harbor")),
    Bonus("Army", "one-off", "One more army stands here.", gives="army"),
    Bonus("Fleet", "one-off", "The owner gets a fleet off this coast.", gives="fleet"),
    Bonus("Croesus", "one-off", "The owner's stock grows by 5 I.", starting_industry=5),
    Bonus("Civilian", "permanent", "There is one more work space here.", work_spaces=1),
    Bonus("Building", "permanent", "There is one more building space here.", building_spaces=1),
    Bonus("City", "permanent", "There is one more city here, with both its spaces.", cities=1),
    Bonus("Army Costs", "permanent", "An army is 1 I cheaper here.", cheaper=("army",)),
    Bonus("Fleet Costs", "permanent", "A fleet is 1 I cheaper here.", cheaper=("fleet",)),
    Bonus("Building Costs", "permanent", "A building is 1 I cheaper here.", cheaper=BUILDINGS),
    Bonus("Mill Production", "permanent", "A mill here yields 8 N.", per_mill=4),
    Bonus("Factory Production", "permanent", "A factory here yields 3 I.", per_factory=1),
    Bonus("Center of Education", "permanent", "An academy here gives 7 actions.", per_academy=2),
    Bonus("Construction Halls", "permanent", "A harbor here launches twice a round.", per_harbor=1),
    Bonus("Nutrition", "permanent", "It yields 2 N a round by itself.", nutrition=2),
    Bonus("Industry", "permanent", "It yields 1 I a round by itself.", industry=1),
    Bonus(
        "College", "permanent", "It takes no action to train or retrain here.", no_action=CIVILIANS
    ),
    Bonus(
        "Construction Cranes",
        "permanent",
        "It takes no action to put up a building here.",
        no_action=BUILDINGS,
    ),
    Bonus(
        "Railroads",
        "permanent",
        "An army that starts here takes one step for no action, or two steps for one.",
    ),
    Bonus("Progress", "permanent", "The owner has 2 more actions a round.", actions=2),
    Bonus("Artillery", "permanent", "An attack that comes out of here gains 1 strength."),
    Bonus("Channel", "permanent", "The owner's fleets may step between any of its sea fields."),
    Bonus("Walls", "permanent", "No shot harms a building here."),
    Bonus("Granary", "permanent", "Armies here eat nothing and never starve."),
    Bonus(
        "Mercenaries",
        "special",
        "For 3 I, the order `def` makes it as strong as a capital for the round.",
    ),
    Bonus("Trade Center", "special", "Once a round the owner may swap 4 N for 2 I, or back."),
)

BONUSES = {bonus.name: bonus for bonus in _BONUSES}
_BLANK = Bonus("", "permanent", "")


def bonus_named(name: str | None) -> Bonus:
    return BONUSES[name] if name else _BLANK
