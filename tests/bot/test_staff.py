"""What a club player would expect of the computer in small positions of Revised."""

from random import Random

import pytest

from fieldpost.bot.staff.chief import orders_for
from fieldpost.bot.staff.forces import guess, piece_of
from fieldpost.bot.staff.selfplay import play_game
from fieldpost.house_rules.presets import EVERYTHING
from fieldpost.odds import battle_odds
from fieldpost.referee import replay
from fieldpost.referee.editions import rules_for
from fieldpost.referee.state import Phase
from tests.referee.sitting import Sitting


def turn(position, power="Germany", until=None):
    """The table after the computer's turn, and all that it ordered."""
    table, given = Sitting(position, power, options=()), []
    while table.table.game.mover == power and table.table.game.state.phase is not until:
        given.append(orders_for(table.table.game, "strong", Random(0)))
        table.play(table.table.game.rules.seats, given[-1])
    return table, "\n".join(given)


def attacks(position, power="Germany"):
    return turn(position, power, until=Phase.COMBAT)[1]


def test_it_attacks_with_the_odds_and_not_against_them():
    position = "Eastern Europe: Germany 6 inf, 2 arm / Karelia S.S.R.: USSR {} inf"
    assert "to Karelia S.S.R." in attacks(position.format(3))
    assert "to Karelia S.S.R." not in attacks(position.format(12))


def test_it_does_not_send_its_tanks_where_the_reply_would_destroy_them():
    position = "Eastern Europe: Germany 1 inf, 5 arm / Karelia S.S.R.: USSR 4 inf"
    assert "arm from Eastern Europe to Karelia" in attacks(position)
    assert "Karelia" not in attacks(position + " / Archangel: USSR 12 inf, 8 art")


def test_it_keeps_its_capital_guarded():
    position = "Russia: USSR 9 inf / Archangel: owner Germany / West Russia: Germany 6 inf, 3 arm"
    table, _ = turn(position + " / Novosibirsk: USSR 2 inf", "USSR")
    assert table.units("Russia")["USSR"]["inf"] >= 10


def test_it_brings_reinforcements_forward():
    table, _ = turn("Germany: Germany 4 inf / Russia: USSR 4 inf")
    assert table.units("Eastern Europe") == {"Germany": {"inf": 4}}


def test_its_aircraft_come_home():
    position = "Eastern Europe: Germany 3 inf / Germany: Germany 2 ftr / Karelia S.S.R.: USSR 3 inf"
    table, given = turn(position)
    assert "2 ftr from Germany to Karelia S.S.R." in given
    assert "no-landing" not in [e.get("cause") for one in table.player.locked for e in one.events]


def test_an_island_power_builds_transports():
    table, _ = turn("United Kingdom: UK 6 inf, 1 ic", "UK")
    assert any(
        unit.kind == "trn" for units in table.table.game.state.units.values() for unit in units
    )


def test_it_makes_a_landing_under_escort():
    position = "United Kingdom: UK 2 inf, 2 arm / SZ 2: UK 2 trn, 1 bb, 1 des"
    table, _ = turn(position + " / Western Europe: Germany 1 ftr / Germany: Germany 2 ftr", "UK")
    game = table.table.game
    assert "UK" in [game.state.owners[name] for name in ("Norway", "Western Europe")]
    for units in game.state.units.values():
        kinds = {unit.kind for unit in units if unit.power == "UK"}
        assert "trn" not in kinds or kinds & {"bb", "des"}


def test_it_retreats_from_a_lost_battle():
    table = Sitting("Eastern Europe: Germany 4 inf / Karelia S.S.R.: USSR 6 inf")
    seats = table.table.game.rules.seats
    table.play(
        seats, "Combat movement: 4 inf from Eastern Europe to Karelia / Combat: Karelia: fight"
    )
    assert "retreat after round 1" in orders_for(table.table.game, "strong", Random(0))


def test_its_quick_estimate_stays_near_the_exact_odds():
    random, units, errors = Random(1), rules_for("revised").units, []
    for _ in range(60):
        ours = {kind: random.randint(1, 7) for kind in ("inf", "art", "arm")}
        theirs = {"inf": random.randint(5, 14), "ftr": random.randint(1, 2)}
        armies = (", ".join(f"{n} {kind}" for kind, n in army.items()) for army in (ours, theirs))
        pieces = (
            [piece_of(units[k]) for k, n in a.items() for _ in range(n)] for a in (ours, theirs)
        )
        errors.append(abs(guess(*pieces).chance - battle_odds(*armies).attacker_wins))
    assert max(errors) < 0.12


@pytest.mark.parametrize(
    ("edition", "options", "axis", "allies"),
    [
        ("classic", ("axis-bid-20",), "strong", "random"),
        ("europe", (), "easy", "strong"),
        ("revised", ("ladder",), "strong", "easy"),
        ("aa50-1942", EVERYTHING, "random", "strong"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_two_rounds_are_played_and_replay(edition, options, axis, allies):
    played = play_game(edition, options, {"Axis": axis, "Allies": allies}, seed=1, rounds=2)
    assert replay(played.record).position["round"] == 3


def test_it_leaves_a_picket_when_it_falls_back():
    table, _ = turn("India: UK 4 inf / French Indochina: Japan 6 inf, 4 arm", "UK")
    assert table.units("India") == {"UK": {"inf": 1}}
