"""The 44 kinds of card that help their user, in the round in which they are played."""

from fieldpost.allied.cards.card import Argument, Card
from fieldpost.allied.pieces import BUILDINGS, UNITS, plural

_OWN = Argument("province", "Province", whose="own")
_ANY_OWN = Argument("province", "Province", optional=True, whose="own")
_ANY_TARGET = Argument("province", "Province", optional=True, whose="foreign")
_ANY_FIELD = Argument("field", "Field", optional=True)
_FROM = Argument("province", "From", optional=True, whose="own")
_PLAYER = Argument("player", "Player")
_SEAT = "Your seat"
_FIRST_ATTACK = "The first foreign province that you order an army into"
_FIRST_FIELD = "The first field by code where it applies, at sea before on land"


def _delivery(name: str, amount: int, resource: str) -> Card:
    text = f"You get {amount} {resource}."
    return Card(name, 3, text, amount=amount, things=(resource,), family="delivery")


def _discount(thing: str, count: int = 1, most: int = 0) -> Card:
    which = f"Your first {most} new" if most else "All your new"
    text = f"{which} {plural(thing)} are 1 I cheaper."
    name = f"Discount {thing.title()}"
    return Card(name, count, text, amount=most, things=(thing,), family="discount")


def _borrowed(name: str, what: str, things: tuple[str, ...]) -> Card:
    text = f"Two new {what} take no action."
    return Card(name, 2, text, amount=2, things=things, family="borrowed")


def _free(building: str) -> Card:
    return Card(
        f"Free {building.title()}",
        1,
        f"You get a {building} in a province of yours that has room for it.",
        (_ANY_OWN,),
        "Your first province by code that has room",
        things=(building,),
        family="free building",
    )


_ECONOMY = (
    _delivery("Industry Delivery", 2, "I"),
    _delivery("Nutrition Delivery", 4, "N"),
    Card(
        "Colonial Empire",
        1,
        "If you hold your capital, you get 2 I for each of your provinces that no chain of your "
        "provinces joins to it.",
        amount=2,
    ),
    Card(
        "Travelling Traders",
        2,
        "You may swap 4 N for 2 I, or back.",
        (Argument("payment", "You pay", optional=True),),
        "4 N",
    ),
    *map(_discount, ("barracks", "harbor", "factory", "mill")),
    _discount("army", count=2, most=3),
    _discount("fleet", most=3),
    *map(_free, ("barracks", "harbor", "factory", "mill")),
    Card(
        "Red Worker Army",
        1,
        "Factories in a province of yours turn into new armies, for nothing.",
        (_OWN, Argument("number", "Factories", optional=True)),
        "All its factories",
    ),
    Card(
        "Deconstruction",
        1,
        "A building moves to a free space in a neighbouring province of yours, and keeps working.",
        (
            Argument("building", "Building"),
            Argument("province", "From", whose="own"),
            Argument("province", "To", whose="own", step=True),
        ),
    ),
)

_ACTIONS = (
    Card("Upcycling", 2, "You have 2 more actions, at once.", amount=2),
    Card("Might", 2, "All your other cards take no action to play or give away."),
    Card("Visiting Professor", 2, "One of your academies gives 8 actions, at once.", amount=8),
    _borrowed("Borrowed Constructors", "buildings", BUILDINGS),
    _borrowed("Borrowed Trainers", "units", UNITS),
    Card(
        "Inner Line",
        1,
        "Three armies ordered from one province of yours to the next take no action.",
        (_FROM, Argument("province", "To", optional=True, whose="own", step=True)),
        "Your first move between two provinces of yours",
        amount=3,
    ),
    Card(
        "Year of the Logistician",
        2,
        "One army moves as if its province had Railroads.",
        (_FROM,),
        "Where your first army with two steps starts",
    ),
)

_ATTACK = (
    Card(
        "Year of the Arms Trader",
        2,
        "One army, named by where it stands or by its route, counts twice in all its battles.",
        (
            Argument("field", "In or from", optional=True),
            Argument("field", "To", optional=True, step=True),
            Argument("field", "And on to", optional=True, step=True),
        ),
        "Your first army ordered into a foreign province, or else one that stands in your seat",
        amount=1,
    ),
    Card(
        "Parachute Troops",
        1,
        "One army with a two-step order jumps a foreign province and comes down in the next.",
        (
            _FROM,
            Argument("province", "Over", optional=True, whose="foreign", step=True),
            Argument("province", "To", optional=True, step=True),
        ),
        "Your first two-step order over a foreign province",
    ),
    Card(
        "Marines",
        1,
        "Two armies that attack a province from the sea gain 1 strength each.",
        (_ANY_TARGET,),
        "Your first landing in a foreign province",
        amount=2,
    ),
    Card(
        "Pincer Movement",
        1,
        "An attack gains 2 strength if your own units come from two or more fields.",
        (_ANY_FIELD,),
        _FIRST_FIELD,
        amount=2,
    ),
    Card(
        "Two-Front War",
        1,
        "An attack gains 2 strength if you and another player make it as one side.",
        (_ANY_FIELD,),
        _FIRST_FIELD,
        amount=2,
    ),
    Card(
        "Kamikaze",
        1,
        "Wherever your fleets attack others, each sinks and takes two opposing fleets with it.",
        amount=2,
    ),
    Card(
        "Blitzkrieg",
        1,
        "A province that you take with no helper costs you one army fewer.",
        (_ANY_TARGET,),
        "The first such conquest by code that cost an army",
    ),
    Card(
        "Intelligent Maneuver",
        1,
        "The buildings of a province survive your taking it.",
        (_ANY_TARGET,),
        _FIRST_ATTACK,
    ),
    Card(
        "Discipline",
        1,
        "The civilians of a province survive your taking it.",
        (_ANY_TARGET,),
        _FIRST_ATTACK,
    ),
    Card("Stealth Bomber", 1, "Two armies may bombard a province two borders away.", amount=2),
    Card(
        "Coast Bombardment",
        1,
        "Two of your fleets' shots at a province aim at its standing armies, Walls or not.",
        (_ANY_TARGET,),
        "The first province that you order a fleet to bombard",
        amount=2,
    ),
    Card(
        "Tactical Nuclear Strike",
        1,
        "Two armies die in a foreign province that touches no province or fleet of yours, and you "
        "cannot move into it or next to it.",
        (Argument("province", "Province", whose="foreign"),),
        amount=2,
    ),
)

_DEFENCE = (
    Card(
        "Shield",
        5,
        "A negative card that lies before you is thrown away before it can act.",
        (
            Argument("card", "Card", optional=True),
            Argument("player", "Played by", optional=True),
            _ANY_FIELD,
        ),
        "The first card before you by name, then by its user's capital",
    ),
    Card(
        "Maginot Line",
        1,
        "A province of yours gains 1 in defence if an attacker comes from the one that you name.",
        (_OWN, Argument("province", "Against", whose="foreign")),
        amount=1,
    ),
    Card(
        "Militia",
        1,
        "A province of yours gains half its cities in defence, rounded up.",
        (_ANY_OWN,),
        _SEAT,
    ),
    Card(
        "Plowshares Into Swords",
        1,
        "A province of yours gains half its farmers in defence, rounded up.",
        (_ANY_OWN,),
        _SEAT,
    ),
    Card(
        "Mine Field",
        1,
        "The armies that cross one border of a province of yours lose one in each direction, "
        "yours too.",
        (_OWN, Argument("province", "Border with")),
    ),
    Card(
        "Tactical Retreat",
        1,
        "If a province of yours is attacked, your armies there go and defend a neighbouring one.",
        (_OWN, Argument("province", "Retreat to", optional=True, whose="own")),
        "Its first neighbour by code that is yours",
    ),
    Card(
        "Medical Corps",
        1,
        "A fifth of the armies that you lose this round come back, and at least one.",
        (Argument("province", "Province", optional=True),),
        "Your seat, also if the province is lost",
        amount=5,
    ),
)

_SPYING = (
    Card("Mole", 2, "You take a card at random from what is left in a player's hand.", (_PLAYER,)),
    Card("Espionage", 2, "You alone are shown a player's hand, as the round ends.", (_PLAYER,)),
)

POSITIVE = (*_ECONOMY, *_ACTIONS, *_ATTACK, *_DEFENCE, *_SPYING)
