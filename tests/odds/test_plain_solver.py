"""Random battles have the odds that the benchmark's plain solver finds."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from benchmarks.plain_odds import Land, Sea, plain_odds
from tests.odds.battles import EDITIONS
from tests.odds.plain_battles import odds_of, plain_battle

REFERENCE = Path(__file__).with_name("reference.jsonl").read_text().splitlines()


class SeaWhereMostHitsCount(Sea):
    """The referee's way. It differs only if submarines fire along with aircraft that miss them."""

    def lose(self, fleet, by_subs, by_aircraft, by_others):
        room = Counter(sub=by_subs + by_others, air=by_aircraft + by_others, ship=len(fleet))
        hits, left = by_subs + by_aircraft + by_others, []
        for kind in fleet:
            element = "air" if self.flies(kind) else "sub" if kind == "sub" else "ship"
            if hits and room[element]:
                hits, room[element] = hits - 1, room[element] - 1
            else:
                left.append(kind)
        return tuple(left)


def test_the_plain_solver_finds_the_known_odds():
    small = [battle for battle in map(json.loads, REFERENCE) if len(battle["attacker"]) < 24]
    assert len(small) > 40
    for battle in small:
        for outcome, chance in plain_odds(battle)._asdict().items():
            assert chance == pytest.approx(battle[outcome], abs=1e-9), battle["id"]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("sea", [False, True], ids=["land", "sea"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_both_solvers_agree(edition, sea, seed):
    battle = plain_battle(Random(f"{edition} {seed}"), edition, sea=sea, shuffled=seed > 2)
    odds, plain = odds_of(battle), (SeaWhereMostHitsCount if sea else Land)(battle).solve()
    for outcome, chance in plain._asdict().items():
        assert getattr(odds, outcome) == pytest.approx(chance, abs=1e-9), battle
