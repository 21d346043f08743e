"""Ports, convoys and closed borders at a live table."""

import pytest

from fieldpost.atlas.art import figure
from fieldpost.atlas.picture import QUAY, position_svg
from fieldpost.referee import Refusal, replay
from fieldpost.referee.live.correcting import differences
from fieldpost.referee.live.view import Annex
from fieldpost.referee.notation.edits import edited, write_changes
from fieldpost.referee.units import forces_of
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tools.random_checks import check_export

PORT = "Port of Germany"


def sitting(position, turn, *options):
    return Sitting(position, turn, "aa50-1941", options)


def destinations(game, space, *kinds):
    return {offer.destination for offer in game.offers(space, *kinds)}


def test_a_port_is_bought_placed_and_shown():
    game = sitting("Germany: Germany 1 ic", "Germany", "naval-ports")
    game.play(AXIS, "Purchases: 1 port / Placing:")
    view = game.table.view(AXIS)
    assert view.prompt.places["port"]["Germany"] == 1
    assert "Port of Norway" not in view.spaces
    (choice,) = (c for c in view.prompt.choices if c.label == "A port in Norway, on SZ 3")
    game.play(AXIS, choice.orders)
    view = game.table.view(ALLIES)
    assert view.spaces["Port of Norway"].annex == Annex("Norway", "SZ 3")
    check_export(game.player)
    game.undo(AXIS)
    assert "Port of Norway" not in game.table.view(AXIS).spaces


def test_offers_lead_into_a_port_and_out_of_it():
    position = f"Germany: Germany 1 port, 1 inf, 1 ic / {PORT}: Germany 1 trn / SZ 7: Germany 1 des"
    game = sitting(position, "Germany", "naval-ports")
    game.play(AXIS, "Purchases: 1 sub / Combat movement:")
    assert "United Kingdom" in destinations(game, "Germany", "inf")
    game.play(AXIS, "Non-combat moves: 1 des from SZ 7 to SZ 5")
    assert destinations(game, PORT, "trn") == {"SZ 5", "SZ 6", "SZ 3", "SZ 7"}
    assert PORT in destinations(game, "Germany", "inf")
    assert game.table.view(AXIS).spaces["SZ 5"].stacks[0].movable
    assert destinations(game, "SZ 5", "des") == {PORT}
    game.play(AXIS, game.offer("SZ 5", "des", PORT).orders + " / Placing:")
    assert game.table.view(AXIS).prompt.places["sub"] == {"SZ 5": 1, PORT: 1}


def test_only_aircraft_are_offered_an_enemy_port():
    position = f"Germany: Germany 1 port / {PORT}: Germany 1 des"
    game = sitting(f"{position} / SZ 6: UK 1 bb / Norway: owner UK; UK 1 ftr", "UK", "naval-ports")
    game.play(ALLIES, "Combat movement:")
    assert PORT not in destinations(game, "SZ 6", "bb")
    assert game.offer("Norway", "ftr", PORT).tone == "attack"


def test_an_edit_builds_and_removes_a_port():
    before = replay("Edition: aa50-1941\nOptions: naval-ports\nBoard: empty").game
    lines = ["Norway: owner Germany; Germany 1 port (SZ 6)", "Port of Norway: Germany 1 sub"]
    after = edited(before, enumerate(reversed(lines)))
    assert write_changes(before, after) == lines
    assert [one.subject for one in differences(before, after)] == ["Norway", "Port of Norway"]
    with pytest.raises(Refusal, match="Units stand in Port of Norway"):
        edited(after, [(1, "Norway: empty")])
    assert edited(after, enumerate(write_changes(after, before))).board.annexes == ()


def test_a_bomber_is_offered_the_convoys_in_range():
    game = sitting("France: Germany 1 bmb", "Germany", "convoy-zones")
    game.play(AXIS, "Combat movement:")
    raids = {o.destination: o.label for o in game.offers("France", "bmb") if o.tone == "raid"}
    assert raids == dict.fromkeys(("SZ 2", "SZ 4", "SZ 8", "SZ 12"), "Bomb the convoy")
    game.post(
        AXIS,
        "1 bmb from France to SZ 8 bombing / Non-combat moves: / 1 bmb from SZ 8 to France / Done",
    )
    (marker,) = (one for one in game.table.view(AXIS).markers if one.space == "SZ 8")
    assert (marker.power, int(marker.figure)) == ("UK", 3 - (43 - game.table.game.state.cash["UK"]))
    assert marker.figure != "3"


def test_lend_lease_has_a_form_and_a_marker():
    game = sitting("SZ 10: USA 1 trn", "USA", "lend-lease")
    lines = [f.prefix + line for f in game.table.view(ALLIES).forms for line in f.plain_lines()]
    assert "Declare: lend-lease up to 2 with 1 trn" in lines
    game.play(ALLIES, "Declare: lend-lease up to 2 with 1 trn")
    view = game.table.view(ALLIES)
    assert [(m.space, m.sign, m.figure) for m in view.markers] == [("SZ 4", "cargo", "2")]
    assert not view.forms
    check_export(game.player)


def test_offers_keep_allies_apart():
    position = "SZ 3: USSR 1 sub / SZ 2: UK 1 des / Persia: UK 1 ftr"
    game = sitting(position, "UK", "stalin-xenophobia", "china-closed")
    game.play(ALLIES, "Non-combat moves:")
    assert destinations(game, "SZ 2", "des") & {"SZ 3", "SZ 4"} == {"SZ 4"}
    assert destinations(game, "Persia", "ftr") & {"Caucasus", "Yunnan", "Burma"} == {"Burma"}


def test_a_second_bomber_is_not_offered_china():
    game = sitting("Burma: USA 1 bmb / India: USA 1 bmb", "USA", "china-closed")
    game.play(ALLIES, "Non-combat moves:")
    game.play(ALLIES, game.offer("Burma", "bmb", "Yunnan").orders)
    assert destinations(game, "India", "bmb") & {"Sikang", "Yunnan", "Burma"} == {"Burma"}


def test_ships_in_port_are_in_the_picture_of_a_report():
    game = sitting(f"Germany: Germany 1 port / {PORT}: Germany 1 bb", "Germany", "naval-ports")
    board = game.table.game.board
    units = {name: forces_of(game.table.game.units_in(name)) for name in board.spaces}
    annexes = {annex.name: annex.borders for annex in board.annexes}
    svg = position_svg(board.name, {}, units, "", annexes=annexes)
    assert svg.count(f'fill="{QUAY}"') == svg.count(f'href="{figure("bb")}"') == 1
