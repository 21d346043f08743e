"""Defending in one's absence: who is asked and when, and how secret orders are sealed."""

import msgspec
import pytest

from fieldpost import proof
from fieldpost.catalogue import load_table
from fieldpost.referee import Refusal, replay
from fieldpost.referee.editions import rules_for
from fieldpost.referee.live import prompts
from fieldpost.referee.notation.standing_lines import read_standing_order, write_standing_order
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tools.random_player import RandomGame

FRONTS = (
    "West Russia: Germany 4 arm / Russia: USSR 3 inf, 1 arm, 1 bmb / Germany: Germany 1 ic / "
    "Ukraine: Germany 6 arm / Caucasus: USSR 1 inf; UK 1 inf, 1 arm / "
    "SZ 5: Germany 3 bb / SZ 6: UK 1 sub, 1 trn, 1 des"
)
MOVES = (
    "Combat movement: 4 arm from West Russia to Russia / 6 arm from Ukraine to Caucasus / "
    "3 bb from SZ 5 to SZ 6"
)
TURN = (
    f"Germany turn 2 / Purchases: 2 inf / {MOVES} / Combat: / Russia: retreat after round 1 / "
    "Placing: 2 inf in Germany / Done"
)


def seen_by(game, seats):
    return game.player.record() + msgspec.json.encode(game.table.view(seats)).decode()


def test_with_standing_orders_a_turn_takes_one_message_and_the_defender_none():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL everywhere = bmb, trn, inf / Subs everywhere submerge")
    outcome = game.post(AXIS, TURN)
    assert (outcome.finished_turns, outcome.remainder) == (("Germany",), None)
    assert game.units("Russia") == {"USSR": {"inf": 2, "arm": 1}}
    assert game.units("Germany")["Germany"]["inf"] == 2


def test_the_defender_is_asked_once_for_all_battles_and_the_turn_then_goes_on():
    game = Sitting(FRONTS)
    outcome = game.post(AXIS, TURN)
    assert outcome.remainder.text.startswith("Combat:\n  Russia: retreat after round 1")
    assert len(game.table.view(ALLIES).prompt.attacks) == 3
    assert "Roll" not in game.player.record()
    assert "retreat" not in seen_by(game, ALLIES)
    assert game.table.view(AXIS).kept.text == outcome.remainder.text

    game.player.table = load_table("revised", game.table.snapshot())
    outcome = game.post(ALLIES, "OOL Russia = arm, bmb")
    assert (outcome.finished_turns, outcome.remainder) == (("Germany",), None)
    assert game.units("Russia") == {"USSR": {"inf": 3}}
    assert replay(game.player.record()).position["power"] == "UK"


def test_an_attacker_who_waits_can_send_the_rest_of_the_turn_anew():
    game = Sitting(FRONTS)
    game.post(AXIS, TURN)
    step = game.table.step
    game.post(AXIS, "Combat: / Russia: retreat after round 1 / Non-combat moves:")
    assert game.table.step == step
    game.post(ALLIES, "Ready")
    assert game.table.status == "Round 2, Germany: non-combat moves"


def test_a_kept_order_that_no_longer_fits_is_told_to_the_attacker_alone():
    game = Sitting("West Russia: Germany 2 ftr / Russia: USSR 60 inf, 1 bmb", options=())
    turn = "Combat movement: 2 ftr from West Russia to Russia / Non-combat moves: "
    game.post(AXIS, turn + "2 ftr from Russia to West Russia / Done")
    outcome = game.post(ALLIES, "Ready")
    assert (outcome.refusal, outcome.remainder) == (None, None)
    assert outcome.interrupted.text == (
        "Non-combat moves:\n  2 ftr from Russia to West Russia\nDone"
    )
    assert game.table.view(AXIS).kept.stopped_by == outcome.interrupted.stopped_by
    assert game.table.view(ALLIES).kept is None
    game.play(AXIS, "Done")
    assert game.table.view(AXIS).kept is None


@pytest.mark.parametrize(
    ("defenders", "orders", "asked"),
    [
        ("3 inf", "Contact me for OOL", False),
        ("3 inf, 1 arm", "", False),
        ("3 inf, 1 arm", "Contact me for OOL", True),
        ("3 inf, 1 arm", "Ask me in Russia if attacked by more than 3 arm", True),
        ("3 inf, 1 arm", "Ask me in Russia if attacked by more than 4 arm", False),
        ("3 inf, 1 bmb", "", True),
        ("3 inf, 1 bmb", "Never ask me", False),
        ("3 inf, 1 bmb", "Never ask me / Ask me in Russia", True),
        ("3 inf, 1 bmb", "OOL Russia = bmb", False),
        ("3 inf, 1 bmb", "OOL Caucasus = bmb", True),
        ("3 inf, 1 bmb", "OOL everywhere = bmb / Cancel default instructions", True),
    ],
)
def test_a_defender_is_asked_only_for_a_real_choice_that_is_open(defenders, orders, asked):
    game = Sitting(f"West Russia: Germany 4 arm / Russia: USSR {defenders}")
    if orders:
        game.play(ALLIES, orders)
    game.play(AXIS, "Combat movement: 4 arm from West Russia to Russia / Done")
    assert (game.table.waiting_for == ("USSR",)) is asked


def test_in_europe_the_default_applies_unless_the_defender_has_asked():
    position = "Poland: Germany 6 arm / East Poland: USSR 2 inf, 1 bmb"
    turn = "Combat movement: 6 arm from Poland to East Poland / Done"
    assert Sitting(position, edition="europe").play(AXIS, turn).finished_turns
    game = Sitting(position, edition="europe")
    game.play(ALLIES, "OOL to be announced")
    assert not game.play(AXIS, turn).finished_turns


def test_a_defender_may_choose_to_answer_battle_by_battle_for_one_turn():
    game = Sitting(FRONTS)
    game.post(AXIS, TURN)
    game.play(ALLIES, game.table.view(ALLIES).prompt.choices[1].orders)
    assert isinstance(game.table.view(ALLIES).prompt, prompts.LossOrderPrompt)
    while game.table.status.startswith("Round 2, Germany"):
        game.play(ALLIES, game.table.view(ALLIES).prompt.choices[0].orders)
    assert game.table.view(ALLIES).standing == []


@pytest.mark.parametrize(("tanks", "left"), [(4, {"inf": 3}), (6, {"arm": 1, "inf": 1})])
def test_an_order_whose_condition_fails_leaves_the_default_in_force(tanks, left):
    game = Sitting(f"West Russia: Germany {tanks} arm / Russia: USSR 3 inf, 1 arm, 1 bmb")
    game.play(ALLIES, "OOL everywhere = arm, bmb / OOL Russia = bmb if attacked by at least 5 arm")
    attack = f"Combat movement: {tanks} arm from West Russia to Russia"
    game.post(AXIS, f"{attack} / Combat: / Russia: retreat after round 1")
    assert game.units("Russia") == {"USSR": left}


def test_a_secret_order_is_sealed_at_once_and_opened_after_the_turn_that_used_it():
    game = Sitting(FRONTS)
    game.play(AXIS, "Purchases: 2 inf")
    game.play(ALLIES, "OOL Russia = bmb, arm / OOL Archangel = ftr / Never ask me")
    before = seen_by(game, AXIS)
    assert "Seal 2: Allies" in before
    assert "OOL" not in before
    game.post(AXIS, TURN)

    record = game.player.record()
    assert "USSR, UK, USA: OOL Russia = bmb, arm" in record
    assert "Archangel = ftr" not in seen_by(game, AXIS)
    assert [order.space for order in game.table.view(AXIS).public_orders] == ["Russia"]
    with pytest.raises(Refusal, match="not what was sealed as number 1"):
        replay(record.replace("OOL Russia = bmb, arm", "OOL Russia = arm, bmb"))


def test_a_seal_among_open_orders_is_part_of_what_the_dice_follow_from():
    player = RandomGame("revised", (), seed=1)
    for seats, text in (
        (ALLIES, "Combat movement: 3 inf from Russia to West Russia"),
        (AXIS, "OOL West Russia = arm"),
        (ALLIES, "Done"),
    ):
        outcome = player.table.play(seats, text, player.chain)
        player.table, player.locked = outcome.table, [*player.locked, *outcome.locked]
    record = player.record()
    assert record.index("Seal 1: Axis") < record.index("Combat movement")
    assert len(list(proof.check_rolls(record))) == record.count("Roll ") > 0


def test_the_end_of_the_game_opens_every_seal():
    game = Sitting(FRONTS)
    game.play(ALLIES, "OOL Archangel = ftr")
    forfeited = game.table.record(game.player.locked, over=True)
    game.play(AXIS, "Resign")
    assert "OOL Archangel = ftr" in forfeited
    assert "OOL Archangel = ftr" in game.player.record()
    assert replay(game.player.record()).position["winner"] == "Allies"


def test_a_text_with_a_fault_seals_nothing():
    game = Sitting(FRONTS)
    assert game.refusal(AXIS, "Special instructions: OOL Germany = ftr / 9 bb in Germany")
    assert "Seal" not in game.player.record()


@pytest.mark.parametrize("wish", ["Never ask me", "Ask me", "Subs everywhere submerge"])
def test_a_default_given_during_combat_movement_is_not_taken_for_a_target(wish):
    game = Sitting(FRONTS)
    game.play(AXIS, "Combat movement:")
    game.play(ALLIES, wish)
    assert len(game.table.view(ALLIES).standing) == 1


def test_an_open_order_is_shown_to_all():
    game = Sitting(FRONTS)
    game.play(["UK"], "Openly: Subs in SZ 6 submerge")
    assert [order.text for order in game.table.view(()).public_orders] == [
        "UK: Subs in SZ 6 submerge"
    ]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (
            "OOL: Poland first inf will die, then bmb & arm. last ftrs",
            "OOL Poland = inf, bmb, arm, ftr",
        ),
        ("OOL: East Poland = art, inf", "OOL East Poland = art, inf"),
        ("Default OOL: inf, cru, bmb", "OOL everywhere = inf, bmb"),
        (
            "Secret OOL in Poland: arm when attacked by only aircraft",
            "OOL Poland = arm if attacked by aircraft only",
        ),
        ("Public: subs always withdraw", "Openly: Subs everywhere submerge"),
        (
            "Ftr in Moscow will defend against a bombing raid if attacked by more then 1 bomber",
            "Fighters in Moscow intercept if attacked by more than 1 bmb",
        ),
        ("don't ask me in Poland this turn", "Never ask me in Poland this turn"),
        ("Ask me during every battle", "Ask me in each battle"),
    ],
)
def test_standing_orders_are_read_as_people_write_them(typed, written):
    rules = rules_for("europe")
    order = read_standing_order(rules, typed)
    assert write_standing_order(rules, order) == written
    assert read_standing_order(rules, written) == order


def test_a_default_given_among_combat_moves_is_no_target():
    game = Sitting("Germany: Germany 1 inf")
    game.play(AXIS, "Combat movement:")
    game.play(ALLIES, "Never ask me")
    assert [order.text for order in game.table.view(ALLIES).standing] == ["Never ask me"]


def test_a_defender_who_was_not_consulted_may_choose_each_loss():
    position = "SZ 5: Germany 3 des; UK 2 sub; USA 2 sub"
    table = Sitting(position, "Germany", "aa50-1941")
    table.play(AXIS, "Combat: SZ 5: fight")
    assert table.play(ALLIES, "SZ 5: UK choose losses").refusal is None
    assert table.table.game.turn.question.kind == "losses"
