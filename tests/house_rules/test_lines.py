"""What all house rules' lines have in common, shown with the Axis fund."""

import pytest

from fieldpost.referee import Refusal, replay
from tests.referee.sitting import ALLIES, AXIS, Sitting

FRONT = "Egypt: UK 3 inf / Libya: Italy 1 inf"
ATTACK = "Combat movement: 3 inf from Egypt to Libya / Combat:"
FUND = "Spend fund if Libya is attacked by more than 2 units: Italy 2 inf in Libya"


def sitting():
    return Sitting(FRONT, "UK", "aa50-1941", ("axis-fund", "bid-value-5"))


def italians(table):
    return table.units("Libya").get("Italy")


def test_a_standing_line_is_secret_until_it_fires():
    table = sitting()
    table.play(AXIS, f"Standing orders Germany: {FUND}")
    assert [order.text for order in table.table.view(AXIS).standing] == [FUND]
    assert "fund" not in table.player.record().partition("Start:")[2]
    table.play(ALLIES, ATTACK)
    assert italians(table) == {"inf": 3}
    table.play(ALLIES, "Done")
    assert f"Germany: {FUND}" in table.player.record()


def test_its_condition_counts_the_attackers():
    table = sitting()
    table.play(AXIS, FUND)
    table.play(ALLIES, ATTACK.replace("3", "2"))
    assert (italians(table), table.table.waiting_for) == ({"inf": 1}, ("UK",))


def test_it_can_be_cancelled_by_the_line_that_the_view_gives():
    table = sitting()
    table.play(AXIS, FUND)
    table.play(AXIS, table.table.view(AXIS).standing[0].cancel)
    assert table.table.view(AXIS).standing == []


def test_only_a_player_who_asks_for_it_is_waited_for():
    table = sitting()
    table.play(AXIS, "Contact me for axis-fund")
    table.play(ALLIES, ATTACK)
    assert table.table.waiting_for == ("Germany",)
    (form,) = table.table.view(AXIS).forms
    assert table.table.view(ALLIES).forms == []
    table.play(AXIS, form.prefix + form.text.format("Italy 1 arm in Libya"))
    assert (italians(table), table.table.waiting_for) == ({"inf": 1, "arm": 1}, ("UK",))


def test_the_other_side_cannot_give_it():
    assert "Germany or Japan or Italy" in sitting().refusal(ALLIES, FUND).message


def test_an_export_writes_a_setting_as_a_line_of_the_head():
    assert "Options: axis-fund\nBid value: 5\n" in sitting().player.record()


@pytest.mark.parametrize(
    ("lines", "blamed", "says"),
    [
        ("Options: axis-fund", 2, "`Bid value: 6`"),
        ("Options: axis-fund, axis-bid-3 / Bid value: 3", 2, "`axis-fund` and `axis-bid-3`"),
        ("Options: land-radar / Options: no-technology", 3, "`land-radar` and `no-technology`"),
        ("Bid value: 3", 2, "`axis-fund`"),
        ("Options: partisans / Bid value: 3", 3, "`axis-fund`"),
        ("Position: / Libya: Italy 1 mech", 3, "`mech-infantry`"),
        ("Position: / Libya: Italy 1 inf / Advantages: UK na-dug-in", 4, "`national-advantages`"),
        (f"Standing orders Italy: {FUND}", 2, "`axis-fund`"),
        ("Germany turn 1 / Declare: spend fund: 1 inf in Germany", 3, "`axis-fund`"),
        ("Germany turn 1 / Purchases: 1 inf, 2 mech", 3, "`mech-infantry`"),
    ],
)
def test_what_needs_or_excludes_a_rule_is_illegal_and_names_it(lines, blamed, says):
    with pytest.raises(Refusal) as caught:
        replay("Edition: aa50-1941\n" + lines.replace(" / ", "\n"))
    assert (caught.value.kind, caught.value.line) == ("illegal", blamed)
    assert says in caught.value.message


def test_a_line_that_ends_with_a_round_is_no_turn_s_heading():
    table = Sitting(FRONT, "USSR", "aa50-1941", ("soviet-winter",))
    table.play(ALLIES, "Special instructions: / Winter in round 3")
    assert [order.text for order in table.table.view(ALLIES).standing] == ["Winter in round 3"]
    table.play(ALLIES, "Cancel Winter in round 3")
    assert table.table.view(ALLIES).standing == []
