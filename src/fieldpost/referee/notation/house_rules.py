"""Words of the Anniversary house rules, which no edition here plays: illegal, not unreadable."""

import re

_TECHNOLOGIES = """
    land-radar land-war-bonds land-ic-repair land-underground-factories land-elite-armor
    sea-asw sea-shipyards sea-super-subs sea-improved-carriers sea-super-battleships
    sea-aa-cruisers air-radar air-long-range air-rockets air-jet-fighters air-heavy-bombers
    air-atomic-bomb
"""
_OPTIONS = """
    axis-fund italian-command soviet-winter both-retreat partisans mech-infantry dogfights
    fighter-escorts fighter-bombers strategic-movement cruiser-asw wolf-packs convoy-zones
    china-rounds-up stalin-xenophobia lend-lease neutral-forces no-western-spoils axis-aid
    non-aggression-pact turkey-land-bridge d-day closed-straits naval-ports national-discounts
    tech-trees spies counter-spies na-paratroopers na-fast-warships na-blitzkrieg na-dug-in
    na-fifth-column na-mech-conversion na-manpower-reserves na-total-war na-trained-pilots
    na-foreign-aid na-mobile-warfare na-combined-forces national-advantages china-communists
    kmt-placement kmt-aid china-truce flying-tigers china-closed greater-china
    italian-surrender italy-cobelligerent
"""

HOUSE_TECHNOLOGIES = tuple(_TECHNOLOGIES.split())
HOUSE_RULES = (*_OPTIONS.split(), *HOUSE_TECHNOLOGIES)

_ORDERS = {
    "research trees": r"\btokens? for (land|sea|air)$",
    "upgrades": r"^upgrade\b",
    "spies": r"\b(counter-)?sp(y|ies) (on|for)\b",
    "atomic bomb": r"\batomic-bombing$",
    "help from a neighbouring space": r" assists? ",
    "partial or defender's retreat": r"^retreat (\S+ ){0,20}from |: retreat \d+ [a-z]+ after",
    "such line": r"^(bid value|advantages|advantage draw|agents|exploitation|redeployment):",
}
_ANY_ORDER = re.compile("|".join(f"(?P<g{n}>{p})" for n, p in enumerate(_ORDERS.values())), re.I)


def lacking_feature(line: str) -> str | None:
    """What a line asks for, if only a house rule has it."""
    found = _ANY_ORDER.search(line)
    return list(_ORDERS)[int(found.lastgroup[1:])] if found and found.lastgroup else None
