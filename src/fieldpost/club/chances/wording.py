"""Luck in plain words."""

from collections.abc import Sequence

from msgspec import Struct

from fieldpost.odds.chronicle import BattleLuck
from fieldpost.odds.luck import ENOUGH_DICE, Tally, unevenness

LUCKY, VERY_LUCKY = 0.8, 0.95
UNUSUAL, VERY_UNUSUAL = 0.05, 0.001


class Report(Struct):
    entry: int
    """The one in which the battle ended, or the bombs fell."""
    percentile: float | None
    """The attacker's. None if chance had no part."""
    verdict: str
    sentence: str
    tallies: list[str]


def of_battle(battle: BattleLuck) -> Report:
    percentile = battle.percentile
    tallies = [f"{hand.capitalize()}: {_tally(one, 'hit')}" for hand, one in battle.hits.items()]
    if percentile is None:
        return Report(battle.entry, None, "No luck in it", "Chance had no part.", tallies)
    favoured, share = (
        ("attacker", percentile) if percentile >= 0.5 else ("defender", 1 - percentile)
    )
    sentence = f"The {favoured}'s dice were better than in {percent(share)} of such battles."
    verdict = f"{_degree(share)} for the {favoured}" if share >= LUCKY else "Ordinary dice"
    return Report(battle.entry, percentile, verdict, sentence, tallies)


def of_strike(entry: int, bombs: Tally) -> Report:
    percentile = bombs.percentile or 0.0
    than, share = ("better", percentile) if percentile >= 0.5 else ("worse", 1 - percentile)
    favoured = "attacker" if than == "better" else "defender"
    verdict = f"{_degree(share)} for the {favoured}" if share >= LUCKY else "Ordinary dice"
    sentence = f"The attacker's dice were {than} than in {percent(share)} of such strikes."
    return Report(entry, percentile, verdict, sentence, [f"Rolled {_tally(bombs, 'pip')}"])


def of_side(hits: Tally) -> str:
    if (percentile := hits.percentile) is None:
        return "No shot has been left to chance yet."
    than, share = ("worse", percentile) if percentile >= 0.5 else ("better", 1 - percentile)
    return f"Thrown again, the same dice would do {than} {percent(share)} of the time."


def of_faces(counts: Sequence[int]) -> str:
    chance = unevenness(counts)
    if chance is None:
        return f"Too few to judge: that takes {ENOUGH_DICE} dice."
    often = f"fair dice fall at least this unevenly in {percent(chance)} of games"
    if chance >= UNUSUAL:
        return f"Nothing unusual: {often}."
    if chance >= VERY_UNUSUAL:
        return f"Unusual, but it happens: {often}."
    return f"Very unusual: {often}. Every roll can be checked."


def percent(share: float) -> str:
    """Rounding never makes it all, or none."""
    if share >= 0.995:
        return "over 99%"
    return "under 1%" if share <= 0.005 else f"{share:.0%}"


def signed(number: float, digits: int = 1) -> str:
    rounded = round(number, digits)
    return f"{rounded:+.{digits}f}".replace("-", "\N{MINUS SIGN}") if rounded else "0"


def _degree(share: float) -> str:
    return "Very lucky" if share >= VERY_LUCKY else "Lucky"


def _tally(tally: Tally, unit: str) -> str:
    return f"{tally.scored} {unit}{'s' * (tally.scored != 1)}, {tally.expected:.1f} expected"
