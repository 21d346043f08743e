"""Definitions put into words."""

from collections.abc import Iterable

from fieldpost.referee.options import Option
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def abilities(unit: UnitType, rules: Rules) -> str:
    """What the figures in the unit table leave unsaid."""
    facts = (
        (unit.takes_support, f"Attacks at {unit.attack + 1} with artillery support."),
        (unit.supports, f"Supports {unit.supports} infantry."),
        (unit.blitzes, "Can blitz."),
        (unit.lands_on_decks, "Can land on a carrier."),
        (
            unit.escort and rules.raids.escorts,
            f"Escorts at {unit.escort}, intercepts at {unit.intercept}.",
        ),
        (unit.raids, "Can raid factories."),
        (unit.gun, f"Fires only at aircraft, hitting on {unit.gun}."),
        (unit.factory, "Builds new units."),
        (unit.annex, "Adds a space that shelters ships."),
        (not unit.for_sale, "Cannot be bought."),
        (unit.hold, f"Carries {rules.transports.holds}."),
        (unit.submarine, f"Fires first, can {rules.submarines.escape}, hits only ships."),
        (unit.destroyer, "Counters submarines."),
        (unit.deck, f"Has room for {unit.deck} fighters."),
        (unit.bombard, f"Bombards at {unit.bombard}."),
        (unit.hits > 1, f"Takes {unit.hits} hits to sink."),
    )
    return " ".join(words for holds, words in facts if holds)


def default_of(option: Option, rules: Rules) -> str:
    sums = {f"{side.lower()}-bid": str(cash) for side, cash in rules.bids.items()}
    return sums.get(option.name, "on" if option.default else "off")
