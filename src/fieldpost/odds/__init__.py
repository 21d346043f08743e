"""Exact battle odds for every edition. docs/odds.md is the manual.

>>> round(battle_odds("3 inf, 1 art", "2 inf").attacker_wins, 2)
0.93
"""

from fieldpost.odds.asking import battle_odds, cheapest_force, raid_odds, wave_odds
from fieldpost.odds.cheapest import Force
from fieldpost.odds.raids import RaidOdds
from fieldpost.odds.results import Odds, Remnant, Survivors
from fieldpost.refusal import Refusal

__all__ = [
    "Force",
    "Odds",
    "RaidOdds",
    "Refusal",
    "Remnant",
    "Survivors",
    "battle_odds",
    "cheapest_force",
    "raid_odds",
    "wave_odds",
]
