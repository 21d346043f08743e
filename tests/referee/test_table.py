"""The live table: who may give orders, what can be undone, and what stays secret."""

import msgspec
import pytest

from fieldpost.catalogue import load_table
from fieldpost.referee import Refusal, limits, replay
from fieldpost.referee.live import prompts
from tests.referee.sitting import ALLIES, AXIS, Sitting

FRONT = "West Russia: Germany 4 arm / Russia: USSR 3 inf, 1 arm, 1 bmb"
ATTACK = "Combat movement: 4 arm from West Russia to Russia / End phase / Russia: fight"


@pytest.mark.parametrize("seats", [ALLIES, ("Japan",), ()])
def test_only_the_mover_moves(seats):
    assert Sitting(FRONT).refusal(seats, "Purchases: 1 inf").rule == "seat"


@pytest.mark.parametrize("text", ["Russia: USSR OOL = bmb", "Russia: OOL = bmb", "End phase"])
def test_the_attacker_cannot_answer_for_the_defender(text):
    game = Sitting(FRONT)
    game.play(AXIS, ATTACK)
    assert game.table.waiting_for == ("USSR",)
    assert game.refusal(AXIS, text).rule == "seat"


def test_a_text_with_a_fault_before_any_die_changes_nothing():
    game = Sitting(FRONT)
    refusal = game.refusal(
        AXIS, "Purchases: 1 inf / Combat movement: 9 arm from West Russia to Russia"
    )
    assert (refusal.line, game.table.game.state.cash["Germany"]) == (2, 40)


def test_a_fault_after_dice_keeps_what_was_rolled():
    game = Sitting(FRONT)
    outcome = game.play(AXIS, "1 die for rockets / Purchases: 99 inf")
    assert (outcome.refusal.line, outcome.refusal.rule) == (2, "cash")
    assert game.table.game.state.cash["Germany"] == 35
    assert "Roll 1: attacker" in game.player.record()


def test_an_earlier_move_is_undone_while_a_later_one_stands():
    game = Sitting(FRONT)
    game.play(AXIS, "Combat movement:")
    game.play(AXIS, "1 arm from West Russia to Russia")
    game.play(AXIS, "2 arm from West Russia to Archangel")
    game.undo(AXIS, 0)
    assert game.units("West Russia") == game.units("Archangel") == {"Germany": {"arm": 2}}


def test_a_move_that_a_later_one_needs_is_not_undone():
    game = Sitting("Germany: Germany 1 arm")
    game.play(AXIS, "Combat movement:")
    game.play(AXIS, "1 arm from Germany to Eastern Europe")
    game.play(AXIS, "1 arm from Eastern Europe to Karelia")
    with pytest.raises(Refusal, match="later order depends"):
        game.undo(AXIS, 0)


def test_undo_reaches_back_over_phases_and_a_walk_in():
    game = Sitting(FRONT)
    game.play(AXIS, "Purchases: 2 inf")
    game.play(AXIS, "Combat movement: 1 arm from West Russia to Archangel / End phase")
    assert game.table.game.state.owners["Archangel"] == "Germany"
    game.undo(AXIS)
    game.undo(AXIS)
    assert game.table.game.state.owners["Archangel"] == "USSR"
    assert game.table.game.state.cash["Germany"] == 40


@pytest.mark.parametrize("text", ["1 die for rockets", ATTACK, "Done"])
def test_dice_a_battle_and_the_turns_end_are_final(text):
    game = Sitting(FRONT)
    game.play(AXIS, text)
    assert game.table.view(AXIS).undo == []
    with pytest.raises(Refusal):
        game.table.undo(AXIS, game.table.step)


def test_a_standing_order_of_losses_shows_only_in_what_falls():
    game = Sitting(FRONT)
    step = game.table.step
    game.play(ALLIES, "OOL Russia = bmb, inf, ftr, arm, inf")
    assert game.table.step == step
    game.play(AXIS, ATTACK)
    assert game.table.waiting_for == ("Germany",)
    assert game.units("Russia")["USSR"] == {"inf": 2, "arm": 1}
    public = game.player.record() + msgspec.json.encode(game.table.view(AXIS)).decode()
    assert "OOL" not in public
    assert [order.text for order in game.table.view(ALLIES).standing] == [
        "OOL Russia = bmb, inf, ftr, arm, inf"
    ]


def test_the_defender_is_asked_for_losses_only_where_clubs_ask():
    game = Sitting("West Russia: Germany 4 arm / Russia: USSR 3 inf, 1 arm")
    game.play(AXIS, ATTACK)
    assert game.table.waiting_for == ("Germany",)
    game = Sitting(FRONT)
    game.play(AXIS, ATTACK)
    assert isinstance(game.table.view(ALLIES).prompt, prompts.ConsultPrompt)
    assert game.table.view(AXIS).prompt is None


def test_contact_me_stops_the_game_before_any_die():
    game = Sitting(f"{FRONT} / Caucasus: USSR 1 aa / Ukraine: Germany 1 bmb")
    game.play(ALLIES, "Contact me for OOL")
    flight = "1 bmb from Ukraine to Russia via Caucasus"
    game.play(AXIS, f"Combat movement: {flight} / 4 arm from West Russia to Russia / End phase")
    assert game.table.waiting_for == ("USSR",)
    assert "Roll" not in game.player.record()
    ready, _ = game.table.view(ALLIES).prompt.choices
    game.play(ALLIES, f"OOL Russia = bmb / {ready.orders}")
    assert "Roll 1: defender" in game.player.record()
    game.play(AXIS, "Russia: fight")
    assert game.table.waiting_for == ("Germany",)
    assert game.table.view(AXIS).battle.casualties["USSR"]["bmb"] == 1


def test_one_answer_does_for_all_of_a_players_powers():
    game = Sitting("West Russia: Germany 4 arm / Russia: USSR 1 inf; UK 1 inf")
    game.play(ALLIES, "Contact me for OOL")
    game.play(AXIS, "Combat movement: 4 arm from West Russia to Russia / End phase")
    game.play(ALLIES, "USSR is ready")
    assert game.table.waiting_for == ("Germany",)


def test_a_second_done_is_not_swallowed():
    outcome = Sitting(FRONT, turn="USA").play(ALLIES, "Done / Done")
    assert (outcome.refusal.rule, outcome.refusal.line) == ("turn-order", 2)


def test_the_mover_picks_what_a_gun_hits_on_the_way():
    position = "Eastern Europe: Germany 5 ftr, 1 bmb / Karelia: USSR 1 aa / Russia: USSR 1 inf"
    game = Sitting(position, edition="classic")
    game.play(
        AXIS, "Combat movement: 5 ftr, 1 bmb from Eastern Europe to Russia via Karelia / End phase"
    )
    fighter, bomber = game.table.view(AXIS).prompt.choices
    assert fighter.label == "Lose 1 ftr bound for Russia"
    game.play(AXIS, bomber.orders)
    assert game.units("Russia")["Germany"] == {"ftr": 5}


def test_a_game_stored_in_mid_battle_goes_on_with_the_same_dice():
    game = Sitting("West Russia: Germany 20 arm / Russia: USSR 30 inf", options=())
    game.play(AXIS, ATTACK.replace("4 arm", "20 arm"))
    stored = load_table("revised", game.table.snapshot())
    text = "Russia: fight to the end"
    assert stored.play(AXIS, text, game.player.chain).locked == game.play(AXIS, text).locked


def test_a_stored_game_of_a_later_format_is_refused_by_name():
    snapshot = Sitting(FRONT).table.snapshot().replace(b'"version":1', b'"version":2')
    with pytest.raises(ValueError, match="format 2"):
        load_table("revised", snapshot)


def test_cargo_is_stowed_again_when_a_later_order_needs_the_room():
    game = Sitting("Germany: Germany 2 inf, 2 arm / SZ 5: Germany 2 trn")
    game.play(AXIS, "Non-combat moves: 2 inf from Germany to SZ 5")
    game.play(AXIS, "2 arm from Germany to SZ 5")
    (ships,) = game.table.view(AXIS).spaces["SZ 5"].stacks
    assert [(cargo.kind, len(cargo.ids)) for cargo in ships.cargo] == [("inf", 2), ("arm", 2)]
    assert game.units("SZ 5") == {"Germany": {"inf": 2, "arm": 2, "trn": 2}}


def test_one_offer_boards_sails_and_lands():
    game = Sitting("Germany: Germany 1 inf, 1 arm / SZ 5: Germany 1 trn")
    game.play(AXIS, "Combat movement:")
    offer = game.offer("Germany", "inf arm", "United Kingdom")
    assert offer.route == ("Germany", "SZ 5", "SZ 6", "United Kingdom")
    game.play(AXIS, offer.orders + " / End phase")
    assert game.table.game.state.owners["United Kingdom"] == "Germany"


def test_a_ferry_is_only_another_way_to_where_units_can_walk():
    game = Sitting("Germany: Germany 1 inf / SZ 5: Germany 1 trn")
    game.play(AXIS, "Non-combat moves:")
    main = {(o.destination, o.tone) for o in game.offers("Germany", "inf") if o.main}
    assert {("Eastern Europe", "move"), ("Norway", "land")} <= main
    assert ("Eastern Europe", "land") not in main


def test_aircraft_are_offered_only_targets_that_they_can_return_from():
    game = Sitting("Germany: Germany 1 ftr")
    game.play(AXIS, "Combat movement:")
    targets = {offer.destination for offer in game.offers("Germany", "ftr")}
    assert {"Karelia S.S.R.", "Archangel", "Caucasus"} <= targets
    assert not targets & {"Eastern Europe", "Russia", "Sweden"}


def test_warnings_come_before_aircraft_and_new_units_are_lost():
    game = Sitting("Germany: Germany 1 ftr, 1 ic")
    game.play(AXIS, "Purchases: 1 inf / Combat movement: 1 ftr from Germany to Karelia / Placing:")
    aircraft, unplaced = game.table.view(AXIS).warnings
    assert (aircraft.space, unplaced.text[:18]) == ("Karelia S.S.R.", "1 inf will be lost")


def test_dice_stand_even_if_the_referee_fails_on_a_later_line(monkeypatch, caplog):
    game = Sitting(FRONT)
    monkeypatch.setattr("fieldpost.referee.phases.purchases.army_in", lambda lots: 1 / 0)
    outcome = game.play(AXIS, "1 die for rockets / Purchases: 1 inf")
    assert outcome.refusal.line == 2
    assert "Roll 1" in game.player.record()
    assert "ZeroDivisionError" in caplog.text


def test_a_turn_full_of_idle_orders_can_still_be_finished_and_replayed():
    game = Sitting(FRONT)
    game.play(ALLIES, "Ask me in each battle")
    game.play(AXIS, ATTACK)
    outcome = game.play(ALLIES, " / ".join(["Russia: fight on"] * limits.LIVE_ORDERS))
    assert outcome.refusal.rule == "limit"
    game.play(ALLIES, "Russia: OOL = default")
    game.play(AXIS, "Done")
    assert replay(game.player.record()).position["power"] == "UK"


def test_a_unit_is_named_once_after_using():
    game = Sitting(FRONT)
    move = "Combat movement: 1 arm from West Russia to Russia using 1, 1"
    assert game.refusal(AXIS, move).rule == "movement-units"


def test_a_typed_turn_plays_as_it_does_in_a_record():
    game = Sitting("West Russia: Germany 3 inf, 3 arm / Russia: USSR 6 inf")
    game.play(
        AXIS,
        "Germany turn 2 / Combat movement: 3 inf, 3 arm from West Russia to Russia / Combat: / "
        "OOL Russia = arm, inf / Russia: retreat after round 1 / "
        "Special instructions: OOL West Russia = arm / Done",
    )
    assert game.units("West Russia") == {"Germany": {"inf": 3, "arm": 1}}
    assert [order.text for order in game.table.view(AXIS).standing] == ["OOL West Russia = arm"]


def test_a_text_does_not_run_on_into_the_next_turn():
    game = Sitting(FRONT, turn="USA")
    game.play(ALLIES, "Placing: / End phase / Done / Special instructions: OOL Russia = arm")
    assert game.table.status == "Round 3, USSR: research"
    outcome = game.play(AXIS + ALLIES, "Done / Purchases: 1 inf")
    assert (outcome.refusal.rule, game.table.game.state.cash["Germany"]) == ("turn-order", 40)


@pytest.mark.parametrize("seats", [AXIS, ALLIES])
def test_the_heading_of_standing_orders_moves_nothing_on(seats):
    game = Sitting(FRONT)
    game.play(seats, "Special instructions: OOL Russia = arm")
    assert game.table.status == "Round 2, Germany: research"


def test_an_order_under_the_heading_of_a_past_phase_is_refused():
    game = Sitting(FRONT)
    game.play(AXIS, "Non-combat moves:")
    late = "Combat movement: 1 arm from West Russia to Belorussia"
    assert game.refusal(AXIS, late).rule == "phase"


def test_a_wish_to_be_asked_stays_secret_while_moves_can_be_changed():
    game = Sitting(FRONT)
    game.play(ALLIES, "Contact me for OOL")
    moves = "3 arm from West Russia to Russia / 1 arm from West Russia to Belorussia"
    game.play(AXIS, f"1 die for rockets / Combat movement: {moves} / End phase")
    assert "consulted" not in game.player.record()


def test_resigning_ends_the_game_at_any_time():
    game = Sitting(FRONT)
    game.play(ALLIES, "Resign")
    assert game.table.winner == replay(game.player.record()).position["winner"] == "Axis"
    assert game.refusal(AXIS, "Done").rule == "game-over"


def test_a_retreat_that_is_cut_off_after_dice_were_seen_lapses():
    game = Sitting(
        "Baltic Sea SZ: Germany 6 bb / North Sea SZ: UK 1 sub, 14 trn", edition="classic"
    )
    game.play(ALLIES, "OOL North Sea SZ = trn / Subs in North Sea SZ withdraw to Baltic Sea SZ")
    game.play(AXIS, "Combat movement: 6 bb from Baltic Sea SZ to North Sea SZ / End phase")
    outcome = game.play(AXIS, "North Sea SZ: retreat after round 2 / North Sea SZ: fight")
    assert outcome.refusal is None
    assert outcome.locked[-1].events[-1]["rounds"] > 2
    assert game.units("Baltic Sea SZ") == {"UK": {"sub": 1}}


def test_paratroopers_and_escorts_are_offered():
    position = "Germany: Germany 1 inf, 1 bmb, 1 ftr / Karelia: USSR 1 ic"
    position += " / Technology: Germany paratroopers"
    game = Sitting(position, edition="aa50-1941", options=("escorts-and-interceptors",))
    game.play(AXIS, "Combat movement:")
    drop = game.offer("Germany", "inf bmb", "Karelia S.S.R.", "paratroopers")
    assert drop.orders == "1 bmb (1 inf) from Germany to Karelia S.S.R."
    raid = game.offer("Germany", "bmb ftr", "Karelia S.S.R.", "Bomb")
    assert [line.split()[-1] for line in raid.orders.splitlines()] == ["bombing", "escorting"]


def test_china_may_play_first_at_the_table():
    game = Sitting("Yunnan: China 1 inf", turn="USA", edition="aa50-1941")
    (first,) = game.table.view(ALLIES).actions[0].choices
    game.play(ALLIES, first.orders)
    assert game.table.status == "Round 2, China: combat movement"
    game.play(ALLIES, "Done")
    assert game.table.status == "Round 2, USA: research"
    assert replay(game.player.record()).game.state == game.table.game.state


def test_the_shop_prices_repairs_and_says_what_they_restore():
    game = Sitting("Karelia S.S.R.: USSR 1 ic; damage 3", turn="USSR", edition="aa50-1941")
    game.play(ALLIES, "Purchases:")
    (factory,) = game.table.view(ALLIES).prompt.repairs
    assert (factory.costs, factory.outputs) == ([0, 1, 2, 3], [0, 0, 1, 2])
    game.play(ALLIES, factory.orders.format(n=2))
    assert game.table.view(ALLIES).prompt.output == 1


def test_a_flight_is_offered_over_a_neutral_when_no_other_way_is_short_enough():
    position = "Panama: USA 1 ftr / Brazil: owner Japan; Japan 1 inf"
    game = Sitting(position, turn="USA", edition="classic")
    game.play(ALLIES, "Combat movement:")
    offer = game.offer("Panama", "ftr", "Brazil")
    assert (len(offer.route), offer.fee) == (3, 3)
    assert not game.play(ALLIES, f"{offer.orders} / End phase").refusal


def test_a_consulted_defender_is_shown_the_attacks_and_who_could_intercept():
    position = (
        "Poland: Germany 1 bmb, 1 inf / East Poland: USSR 1 inf / Leningrad: USSR 1 ic, 1 ftr"
    )
    game = Sitting(position, edition="europe")
    game.play(ALLIES, "Contact me for OOL")
    game.play(
        AXIS,
        "Combat movement: / 1 bmb from Poland to Leningrad bombing / "
        "1 inf from Poland to East Poland / End phase",
    )
    assert {one.space: one.defenders for one in game.table.view(ALLIES).prompt.attacks} == {
        "Leningrad": {"USSR": {"ftr": 1, "ic": 1}},
        "East Poland": {"USSR": {"inf": 1}},
    }


def test_a_convoy_zone_is_offered_as_a_prize_that_pays_its_taker_nothing():
    game = Sitting("Barents Sea: Germany 1 sub", edition="europe")
    game.play(AXIS, "Combat movement:")
    assert not game.table.view(AXIS).spaces["Soviet Convoy"].idle
    game.play(AXIS, game.offer("Barents Sea", "sub", "Soviet Convoy", "Take the convoy").orders)
    game.play(AXIS, "Done")
    assert game.table.view(AXIS).spaces["Soviet Convoy"].idle
