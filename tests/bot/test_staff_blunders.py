"""Positions in which a club player would laugh at the wrong move."""

from random import Random

import pytest

from fieldpost.bot.staff.chief import orders_for
from fieldpost.bot.staff.forces import guess, piece_of
from fieldpost.referee import replay
from fieldpost.referee.editions import rules_for
from fieldpost.referee.state import Phase
from tests.referee.sitting import Sitting

AMERICA = (
    "Eastern United States: USA {0} 1 ic / Western United States: USA {0} 1 ic"
    " / SZ 10: USA 4 trn / Alaska: owner Japan; Japan 1 inf"
)


def play(position, power, edition="revised", bought=None, until=None):
    """The table after the computer's turn, and its orders. `bought` is chosen for it."""
    table, given = Sitting(position, power, edition, options=()), []
    seats = table.table.game.rules.seats
    if bought:
        table.play(seats, f"Purchases: {bought}")
        while table.table.game.state.phase is not Phase.COMBAT_MOVEMENT:
            table.play(seats, "Combat movement:")
    while table.table.game.mover == power and table.table.game.state.phase is not until:
        given.append(orders_for(table.table.game, "strong", Random(0)))
        table.play(seats, given[-1])
    return table, "\n".join(given)


def test_the_soviets_open_by_attacking_west_russia():
    game = replay("Edition: revised\nUSSR turn 1\nPurchases: 8 inf\nCombat movement:\nPause").game
    assert "to West Russia" in orders_for(game, "strong", Random(0))


def test_a_lone_defender_is_expected_to_fire_once():
    units = rules_for("revised").units
    fight = guess([piece_of(units["inf"])] * 40, [piece_of(units["inf"])])
    assert fight.attacker_loss == pytest.approx(1)


def test_one_soldier_takes_empty_land_in_front_of_a_stack():
    position = "Russia: USSR 30 inf / Belorussia: Germany 20 inf, 10 arm"
    _, given = play(position, "USSR", until=Phase.COMBAT)
    assert "1 inf from Russia to West Russia" in given


def test_a_tank_blitzes_empty_land_and_comes_back():
    position = "Russia: USSR 12 arm / Belorussia: Germany 30 inf"
    table, given = play(position, "USSR", until=Phase.COMBAT)
    assert "1 arm from Russia to Russia via West Russia" in given
    assert table.table.game.state.owners["West Russia"] == "USSR"


def test_a_raid_on_alaska_does_not_draw_the_whole_army():
    position = AMERICA.format("5 inf,")
    _, given = play(position, "USA", bought="4 inf")
    assert "inf from Western United States to Western Canada" in given
    assert "inf from Eastern United States to SZ 10" in given
    assert "4 inf in Eastern United States" in given


def test_troops_are_raised_against_a_landing_that_nobody_is_near():
    position = AMERICA.format("")
    table, _ = play(position, "USA", bought="10 inf")
    assert 2 <= table.units("Western United States")["USA"]["inf"] <= 4


def test_troops_go_to_the_coast_where_their_transports_are():
    position = "Central United States: USA 6 inf / SZ {}: USA 3 trn"
    for zone, coast in ((8, "Eastern"), (56, "Western")):
        _, given = play(position.format(zone), "USA")
        assert f"from Central United States to {coast}" in given


def test_a_loaded_transport_does_not_loiter_off_a_coast_that_it_cannot_storm():
    position = "SZ 5: UK 1 trn (2 inf), 9 trn / Norway: owner UK / Germany: Germany 6 inf"
    position += " / Western Europe: Germany 9 inf / Eastern Europe: Germany 9 inf"
    _, given = play(position, "UK")
    assert "2 inf from SZ 5 to" in given


def test_soviet_fighters_stay_off_an_allys_carrier():
    table, _ = play("Kazakh S.S.R.: USSR 1 ftr / SZ 35: UK 1 ac", "USSR", bought="1 inf")
    assert "USSR" not in table.units("SZ 35")


@pytest.mark.parametrize("edition", ["revised", "aa50-1941"])
def test_a_new_carrier_gets_its_fighters_at_once(edition):
    table, _ = play("United Kingdom: UK 4 inf, 2 ftr, 1 ic", "UK", edition, bought="1 ac")
    fleets = ([unit.kind for unit in units] for units in table.table.game.state.units.values())
    assert ["ac", "ftr", "ftr"] in map(sorted, fleets)


def test_it_buys_no_carrier_while_its_decks_are_bare():
    position = "Japan: Japan 8 inf, 6 ftr, 1 ic / SZ 60: Japan 2 ac, 1 trn / SZ 51: USA 3 bb"
    _, given = play(
        position + " / Russia: USSR 40 inf / Cash: Japan 40", "Japan", until=Phase.COMBAT_MOVEMENT
    )
    assert " ac" not in given


def test_escorts_wait_for_the_transports_that_are_to_be_built():
    position = "United Kingdom: UK 12 inf, 1 ic / SZ 8: UK 3 des / SZ 27: UK 1 trn"
    table, _ = play(position, "UK", bought="1 inf")
    game = table.table.game
    zones = [at for at, units in game.state.units.items() if any(u.kind == "des" for u in units)]
    assert all("United Kingdom" in game.board[zone].borders for zone in zones)


def test_a_bomber_makes_no_raid_from_which_it_would_land_in_the_enemys_path():
    position = "Russia: USA 1 bmb / Manchuria: Japan 1 ic / Yakut S.S.R.: owner Japan"
    position += " / Buryatia S.S.R.: owner Japan / Soviet Far East: owner Japan"
    position += " / China: owner Japan{}"
    assert "bombing" in play(position.format(""), "USA", until=Phase.COMBAT)[1]
    assert "bombing" not in play(position.format("; Japan 3 inf"), "USA", until=Phase.COMBAT)[1]


def test_a_fleet_that_aircraft_can_sink_is_no_shield_for_a_capital():
    position = "Germany: Germany 9 inf / SZ 5: Germany 2 sub, 1 des / Russia: USSR 4 inf"
    position += " / United Kingdom: UK 6 inf, 5 ftr / SZ 6: UK 3 trn, 1 bb"
    table, _ = play(position, "Germany")
    assert table.units("Germany")["Germany"].get("inf", 0) >= 6


def test_troops_bought_for_shipping_are_half_infantry():
    position = (
        "Japan: Japan 1 ic / Manchuria: Japan 1 ic / SZ 60: Japan 8 trn / Russia: USSR 40 inf"
    )
    table, _ = play(position + " / Cash: Japan 46", "Japan", until=Phase.COMBAT_MOVEMENT)
    bought = table.table.game.state.reserves["Japan"]
    assert bought.get("inf", 0) >= bought.get("art", 0) + bought.get("arm", 0) - 1


def test_new_transports_are_not_launched_alone_under_a_bomber():
    position = "Japan: Japan 1 ic / SZ 61: Japan 1 bb / SZ 35: Japan 1 trn"
    position += " / Stanovoj Chrebet: USA 1 bmb"
    table, _ = play(position, "Japan", "aa50-1941", bought="2 trn")
    assert table.units("SZ 62") == {"Japan": {"trn": 2, "bb": 1}}


def test_troops_stay_where_a_factory_is_to_be_built():
    position = "Anglo-Egypt: UK 5 inf / India: UK 1 ic / SZ 14: Germany 1 trn (1 inf, 1 arm)"
    table, _ = play(position, "UK", bought="1 ic")
    assert table.units("Anglo-Egypt")["UK"].keys() == {"ic", "inf"}
    assert table.units("Anglo-Egypt")["UK"]["inf"] >= 2


def test_a_carrier_waits_for_fighters_that_can_reach_no_land():
    position = "SZ 45: Japan 1 ac (2 ftr) / SZ 54: USA 1 trn / SZ 60: Japan 4 trn"
    table = Sitting(position, "Japan")
    seats = table.table.game.rules.seats
    table.play(seats, "Combat movement: 2 ftr from SZ 45 to SZ 54 / Combat: SZ 54: fight")
    while table.table.game.mover == "Japan":
        table.play(seats, orders_for(table.table.game, "strong", Random(0)))
    assert "no-landing" not in [e.get("cause") for one in table.player.locked for e in one.events]


def test_aircraft_land_beside_a_contested_capital():
    position = "Italy: Germany 1 inf; Free-Italy 6 inf / France: Germany 1 ftr"
    position += " / Balkans: owner UK; UK 9 inf"
    table = Sitting(position, "Germany", "aa50-1941", options=("italian-surrender",))
    while table.table.game.mover == "Germany":
        table.play(["Germany"], orders_for(table.table.game, "strong", Random(0)))
    assert "no-landing" not in [e.get("cause") for one in table.player.locked for e in one.events]
