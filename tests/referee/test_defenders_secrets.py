"""Neither side can learn the other's secret orders, or hold the game up with its own."""

import pytest

from fieldpost.referee import replay
from fieldpost.referee.live import prompts
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tests.referee.test_standing_orders import FRONTS, MOVES, TURN, seen_by


def test_kept_orders_that_stop_in_the_next_turn_are_not_shown_to_its_player():
    game = Sitting(FRONTS)
    game.play(AXIS, f"{TURN} / Germany turn 3 / Purchases: 3 arm")
    outcome = game.post(ALLIES, "Ready")
    assert (game.table.game.mover, outcome.interrupted.seat) == ("UK", "Germany")
    assert game.table.view(ALLIES).kept is None
    assert game.table.view(AXIS).kept.text.endswith("3 arm")


def test_what_is_left_of_a_text_belongs_to_its_sender():
    game = Sitting(FRONTS)
    assert game.play(AXIS, "Done / Germany turn 3").remainder.seat == "Germany"


def test_kept_orders_that_cannot_be_read_again_do_not_refuse_the_defenders_answer():
    game = Sitting(FRONTS)
    # Written out in full, they are longer than a submission may be.
    game.play(AXIS, f"{MOVES} / Non-combat moves:" + " / 1 inf from Wes Eu to Kar" * 700)
    outcome = game.post(ALLIES, "Ready")
    assert outcome.refusal is None
    assert "characters" in outcome.interrupted.stopped_by
    assert game.table.waiting_for == ("Germany",)


@pytest.mark.parametrize("ending", ["", " / Ready"])
def test_a_defenders_order_of_losses_is_secret_under_any_heading(ending):
    game = Sitting(FRONTS)
    game.play(AXIS, f"{MOVES} / End phase")
    game.post(ALLIES, f"Combat: / OOL Russia = bmb{ending}")
    assert game.table.waiting_for == ("Germany",)
    assert "OOL" not in seen_by(game, AXIS)


def test_an_attack_cannot_be_taken_back_on_seeing_that_the_defender_is_not_asked():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL everywhere = bmb / Subs everywhere submerge")
    game.play(AXIS, f"{MOVES} / End phase")
    assert game.table.waiting_for == ("Germany",)
    assert game.table.view(AXIS).undo == []


def test_a_seal_does_not_tell_whose_order_it_is():
    seats = [Sitting(FRONTS).play([p], "OOL Caucasus = arm").locked[0].seat for p in ALLIES[:3]]
    assert len(set(seats)) == 1


def test_an_order_given_again_keeps_its_seal():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL Russia = bmb")
    assert game.play(ALLIES, "OOL Russia = bmb").locked == ()
    assert [order.seal for order in game.table.view(ALLIES).standing] == [1]


def test_each_partner_is_asked_once_however_the_powers_are_dealt():
    game = Sitting(
        "Ukraine: Germany 9 arm / Caucasus: USSR 1 inf, 1 bmb / "
        "West Russia: owner UK; UK 1 inf, 1 bmb / Belorussia: owner USA; USA 1 inf, 1 bmb"
    )
    moves = (f"3 arm from Ukraine to {to}" for to in ("Caucasus", "West Russia", "Belorussia"))
    game.post(AXIS, f"Combat movement: {' / '.join(moves)} / Done")
    assert game.table.game.turn.to_consult == ("USSR", "UK", "USA")
    game.post(["USSR", "USA"], "OOL Caucasus = bmb")
    assert game.table.view(["UK"]).standing == []
    assert game.post(["UK"], "Ready").finished_turns == ("Germany",)
    assert replay(game.player.record()).game.state == game.table.game.state


@pytest.mark.parametrize("first", [0, 1])
def test_one_letter_plays_both_the_usa_and_china(first):
    game = Sitting(
        "Sikang: China 3 inf / Hupeh: owner Japan; Japan 1 inf, 1 bmb / "
        "SZ 53: USA 2 bb / SZ 52: Japan 1 des, 1 cru",
        "USA",
        "aa50-1941",
    )
    turns = [
        "USA turn 2 / Combat movement: 2 bb from SZ 53 to SZ 52 / Done",
        "China turn 2 / Combat movement: 3 inf from Sikang to Hupeh / Done",
    ]
    game.post(ALLIES, f"{turns[first]} / {turns[1 - first]}")
    finished = [game.post(AXIS, "Ready").finished_turns for _ in turns]
    assert finished[first] + finished[1 - first] == ("USA", "China")


def test_a_consulted_defender_alone_is_told_what_will_happen():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL Caucasus = arm")
    game.post(AXIS, TURN)
    assert {(one.space, one.text) for one in game.table.view(ALLIES).outlook} == {
        ("Russia", "Losses: 3 inf, then 1 arm, then 1 bmb, by default."),
        ("Caucasus", "Losses: arm first, by your order."),
        ("SZ 6", "Losses: 1 trn, then 1 sub, then 1 des, by default."),
        ("SZ 6", "Submarines: they fight on, by default."),
    }
    assert game.table.view(AXIS).outlook == game.table.view(()).outlook == []


@pytest.mark.parametrize(("exception", "left"), [("", 2), (" / Subs in SZ 6 never submerge", 0)])
def test_a_space_can_be_excepted_from_a_default(exception, left):
    game = Sitting("SZ 5: Germany 3 bb / SZ 6: UK 4 sub")
    game.play(ALLIES, f"Never ask me / Subs everywhere submerge{exception}")
    game.post(AXIS, "Combat movement: 3 bb from SZ 5 to SZ 6 / Combat:")
    assert sum(unit.kind == "sub" for unit in game.table.game.units_in("SZ 6")) == left


def test_a_new_order_of_losses_starts_from_the_one_in_force():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL everywhere = inf, bmb, inf")
    offered = game.table.standing_choices(ALLIES, "Russia").units
    assert [unit.kind for unit in offered] == ["inf", "bmb", "inf", "inf", "arm"]


def test_orders_given_together_are_all_heard_before_they_answer():
    game = Sitting(FRONTS)
    game.play(ALLIES, "Ask me in each battle")
    game.play(AXIS, f"{MOVES} / Combat: / Russia: fight")
    game.play(ALLIES, "Never ask me / OOL Russia = bmb, arm")
    game.play(AXIS, "Russia: retreat after round 1")
    assert game.units("Russia") == {"USSR": {"inf": 3}}


def test_kept_orders_can_be_withdrawn():
    game = Sitting(FRONTS)
    game.post(AXIS, TURN)
    game.play(AXIS, "Combat:")
    game.post(ALLIES, "Ready")
    assert "Roll" not in game.player.record()


def test_ships_that_would_be_ignored_bring_a_question_only_if_they_are_attacked():
    position = "SZ 5: Germany 2 cru, 1 des; UK 1 sub, 1 trn"
    assert Sitting(position, edition="aa50-1941").post(AXIS, "Done").finished_turns
    game = Sitting(position, edition="aa50-1941")
    game.post(AXIS, "Combat: / SZ 5: attack / Done")
    assert isinstance(game.table.view(ALLIES).prompt, prompts.LossOrderPrompt)
    assert game.post(ALLIES, "OOL SZ 5 = sub").finished_turns == ("Germany",)
