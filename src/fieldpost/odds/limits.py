"""Sizes past which a question is refused at once. All lie far beyond real play."""

from fieldpost.odds.clash import Clash, strength
from fieldpost.refusal import Refusal

ON_LAND = 999
AT_SEA = 100
AIRCRAFT_AGAINST_A_GUN = 60
WAVES = 6
ROUNDS = 1000
RAIDERS = 100
VALUE = 99


def check_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise Refusal("limit", f"Odds are worked out for at most {most:,} {what}, not {size:,}.")


def check_number(what: str, number: int, least: int, most: int) -> None:
    if number not in range(least, most + 1):
        shown = repr(number) if not isinstance(number, int) or abs(number) < 10**20 else "that"
        raise Refusal("limit", f"{what} is a whole number from {least} to {most:,}, not {shown}.")


def check(clash: Clash) -> None:
    what, most = ("units a side at sea", AT_SEA) if clash.sea else ("units a side on land", ON_LAND)
    check_size(what, max(strength(clash.attackers), strength(clash.defenders)), most)
    if clash.gun:
        aircraft = strength(troop for troop in clash.attackers if troop.traits.domain == "air")
        check_size("aircraft against a gun", aircraft, AIRCRAFT_AGAINST_A_GUN)
