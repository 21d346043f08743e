"""The 20 kinds of card that are played on another player, and act a round later."""

from fieldpost.allied.cards.card import Argument, Card
from fieldpost.allied.pieces import BUILDINGS, CIVILIANS

_PROVINCE = Argument("province", "Province", whose="foreign")


def _card(
    name: str,
    count: int,
    text: str,
    *further: Argument,
    amount: int = 0,
    things: tuple[str, ...] = (),
    family: str = "",
    face_up: bool = False,
) -> Card:
    arguments = (Argument("player", "Target"), *further)
    return Card(name, count, text, arguments, "", amount, things, family, True, face_up)


def _loss(name: str, what: str, things: tuple[str, ...]) -> Card:
    return _card(name, 2, f"The target must give up {what}.", things=things, family="loss")


def _levy(name: str, amount: int, resource: str) -> Card:
    text = f"After their income, the target is {amount} {resource} poorer."
    return _card(name, 2, text, amount=amount, things=(resource,), family="levy")


def _embargo(name: str, *resources: str) -> Card:
    text = f"No gift of {' or '.join(resources)} reaches the target."
    return _card(name, 1, text, things=resources, family="embargo")


# Within a round they act in this order.
NEGATIVE = (
    _card(
        "Putsch",
        1,
        "If the target holds their capital, its armies and 2 of their actions are lost, and nobody "
        "else may move into it.",
        amount=2,
    ),
    _card(
        "Plague",
        2,
        "The target must give up two civilians in the province, if they own it.",
        _PROVINCE,
        amount=2,
        things=CIVILIANS,
    ),
    _card(
        "Bird Flu",
        1,
        "Whoever played it must give up two armies, and everyone else one.",
        amount=2,
        face_up=True,
    ),
    _loss("Covert Toxin Strike", "an army", ("army",)),
    _loss("Submarine Strike", "a fleet", ("fleet",)),
    _loss("Mysterious Death", "a civilian", CIVILIANS),
    _loss("Sabotage", "a building", BUILDINGS),
    _card("Road Blocks", 1, "The target's armies cannot leave the province or pass it.", _PROVINCE),
    _card(
        "Bermuda Triangle",
        1,
        "Nobody can enter the sea field, pass it or board a fleet in it.",
        Argument("sea", "Sea field"),
        face_up=True,
    ),
    _levy("Inflation", 2, "I"),
    _levy("Famine", 4, "N"),
    _card("Starvation", 1, "The target is marked as out of supply, so a shortfall kills at once."),
    _card(
        "Industrial Strike",
        2,
        "The province yields no industry, if the target owns it.",
        _PROVINCE,
    ),
    _embargo("Embargo", "I", "N"),
    _embargo("Weapon Embargo", "I"),
    _card("Export Tolls", 1, "The target's gifts of I and N cost them twice the amount."),
    _card("Import Tolls", 1, "The target must pay as much as they are given, or go without."),
    _card("WikiLeaks", 1, "The target's hand is published."),
    _card("Chaos", 3, "The escalation level rises by 2, but not past 4.", amount=2),
    _card("Escalation", 10, "The escalation level rises by 1.", amount=1),
)
