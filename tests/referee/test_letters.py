"""A turn by letter: tried before it is played, and sent in parts that may repeat each other."""

import pytest

from fieldpost.tables import Faulty
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tests.referee.test_mailed_turns import FIRST_PART, HEAD, LAST_PART

FRONT = (
    "West Russia: Germany 4 arm, 1 inf, 1 ftr / Russia: USSR 3 inf / Caucasus: USSR 1 inf / "
    "Germany: Germany 1 ic, 1 inf"
)
OPENING = "Germany turn 2 / Purchases: 2 inf / Combat movement: / 4 arm from West Russia to Russia"


def test_every_fault_is_listed_and_nothing_is_rolled():
    game = Sitting(FRONT, options=())
    before = game.table.snapshot()
    letter = (
        "Germany turn 2 / 1 die for rockets / Purchases: 2 inf / 9 bb / Combat movement: / "
        "4 arm from West Russia to Russia / 1 arm from West Russia to Caucasus / "
        "1 inf from Germany to Russia / 1 inf from West Russia to Atlantis / Non-combat moves: / "
        "1 arm from Russia to West Russia / Placing: / 2 inf in Libya / Done"
    )
    with pytest.raises(Faulty) as caught:
        game.post(AXIS, letter)
    faults = {fault.line: fault for fault in caught.value.review.faults}
    assert list(faults) == [4, 7, 8, 9, 11, 13]
    assert "voids the whole combat move" in faults[7].remedy
    assert "struck out" in faults[8].remedy
    assert faults[9].kind == "unreadable"
    assert "keeps only its combat move" in faults[11].remedy
    assert game.table.snapshot() == before


def test_a_closing_check_blames_the_line_that_caused_it():
    game = Sitting(FRONT)
    idle = (
        "Combat movement: / 1 inf from Germany to Eastern Europe / 4 arm from West Russia to Russia"
    )
    for letter in (idle, f"{idle} / Done"):
        (fault,) = game.review(AXIS, letter).faults
        assert (fault.line, fault.rule) == (2, "combat-move-must-attack")


def test_a_review_tells_nothing_of_the_dice_or_of_secret_orders():
    letter = f"{OPENING} / Non-combat moves: 1 inf from West Russia to Russia / Done"
    plain, guarded = Sitting(FRONT), Sitting(FRONT)
    guarded.play(ALLIES, "Contact me for OOL / OOL Russia = inf")
    guarded.player.chain = None
    assert plain.review(AXIS, letter) == guarded.review(AXIS, letter)
    assert plain.review(AXIS, letter).faults == ()


def test_an_order_that_needed_better_dice_stops_the_turn_and_is_handed_back():
    game = Sitting("West Russia: Germany 1 arm, 1 inf / Russia: USSR 60 inf", options=())
    outcome = game.post(
        AXIS,
        "Combat movement: 1 arm from West Russia to Russia / Non-combat moves: / "
        "1 inf from West Russia to Russia / Done",
    )
    assert outcome.refusal.line == 3
    assert outcome.remainder.text == "Non-combat moves:\n  1 inf from West Russia to Russia\nDone"
    assert "Roll 1" in game.player.record()


def test_an_order_that_needs_a_breakthrough_is_left_to_the_dice():
    game = Sitting("Germany: Germany 1 ftr / Sinkiang: owner Japan")
    flight = "Non-combat moves: 1 ftr from Germany to Sinkiang"
    assert game.review(AXIS, f"1 die for long-range-aircraft / {flight}").faults == ()
    assert game.review(AXIS, flight).faults


def test_the_part_before_combat_can_be_changed_until_the_battles_are_called_for():
    game = Sitting(FRONT)
    game.post(AXIS, OPENING)
    outcome = game.post(AXIS, OPENING.replace("2 inf", "1 arm").replace("4 arm", "3 arm"))
    assert "replaces your orders" in outcome.notes[0].message
    assert game.units("Russia")["Germany"] == {"arm": 3}
    assert game.table.game.state.cash["Germany"] == 35

    game.post(AXIS, "Combat movement: 1 arm from West Russia to Russia")
    assert game.units("Russia")["Germany"] == {"arm": 4}
    game.post(AXIS, "Combat:")
    assert game.table.status == "Round 2, Germany: non-combat moves"


def test_the_end_of_a_turn_may_repeat_what_has_been_played():
    game = Sitting(FRONT)
    battles = f"{OPENING} / Combat: / Russia: retreat after round 1"
    game.post(AXIS, battles)
    outcome = game.post(AXIS, f"{battles} / Placing: 2 inf in Germany / Done")
    assert outcome.finished_turns == ("Germany",)
    assert "Lines 2 to 6" in outcome.notes[0].message
    assert game.table.game.state.reserves.get("Germany", {}) == {}
    assert game.units("Germany")["Germany"]["inf"] == 3


def test_a_battle_can_be_steered_by_letter_round_by_round():
    game = Sitting(FRONT)
    game.post(AXIS, f"{OPENING} / Combat: / Russia: fight")
    assert game.table.game.turn.question.kind == "retreat"


def test_a_battle_that_the_attacker_cannot_win_is_no_fault():
    position = "Danish Sea: Germany 1 trn / Norway: Germany 1 ftr / North Sea: UK 1 sub, 1 trn"
    game = Sitting(position, edition="europe", options=())
    letter = (
        "Combat movement: 1 trn from Danish Sea to North Sea / 1 ftr from Norway to North Sea / "
        "Combat:"
    )
    assert game.review(AXIS, letter).faults == ()


@pytest.mark.parametrize("parts", [[FIRST_PART, "2) COMBAT", LAST_PART], [FIRST_PART, LAST_PART]])
def test_the_clubs_layout_is_played_part_by_part(parts):
    # The real dice must take Norway and Egypt, so both are left empty.
    position = HEAD[HEAD.index("  United") : HEAD.index("Dice:")]
    position = position.replace("Germany 2 inf", "owner Germany").replace("; Germany 1 inf", "")
    game = Sitting(position.replace("  SZ 7: Germany 1 sub", "  SZ 7: Germany 1 trn"), "UK")
    for part in parts:
        part = part.replace("0077", "#0001").replace("turn 3", "turn 2").replace("an-3", "an-2")
        outcome = game.post(ALLIES, part)
        assert outcome.refusal is None
        assert ("Roll 1" in game.player.record()) is ("PRE-" not in part)
    assert outcome.finished_turns == ("UK",)
    assert game.units("Norway") == {"UK": {"inf": 2}}
    assert game.units("United Kingdom")["UK"]["ftr"] == 2
    assert [order.space for order in game.table.view(ALLIES).standing] == ["United Kingdom"]


@pytest.mark.parametrize("number", ["324", "#0324"])
def test_a_turn_headed_with_another_games_number_is_a_fault(number):
    (fault,) = Sitting(FRONT).review(AXIS, f"Game {number} {OPENING}").faults
    assert fault.message == "This is game 1, and that turn is headed game 324."


def test_only_the_mover_is_told_that_done_would_end_the_turn():
    game = Sitting(FRONT)
    (fault,) = game.review(ALLIES, "UK turn 2 / Done").faults
    assert fault.message == "This is Germany turn 2. Wait until it has been played."
    (fault,) = game.review(AXIS, "Germany turn 1 / Done").faults
    assert fault.message.startswith("This is Germany turn 2. Mend the heading")


def test_a_reading_gives_each_heading_once():
    letter = f"{OPENING} / Result: / Russia taken / Non-combat moves: / Placing: 2 inf in Germany"
    reading = Sitting(FRONT).review(AXIS, f"{letter} / Units on board: / Done").reading
    assert reading.endswith("Russia\nNon-combat moves:\nPlacing:\n  2 inf in Germany\nDone")


def test_an_attack_that_only_the_copy_has_is_pointed_out():
    game = Sitting(FRONT)
    game.post(AXIS, f"{OPENING} / Combat: / Russia: retreat after round 1")
    copy = f"{OPENING} / 1 inf from West Russia to Caucasus / Placing: 2 inf in Germany / Done"
    _, note = game.post(AXIS, copy).notes
    assert note.line == 5
    assert note.message.startswith("There was no battle in Caucasus")


def test_a_misspelling_in_the_kept_part_is_reported():
    game = Sitting(FRONT.replace("USSR 3 inf", "USSR 3 inf, 1 arm"))
    game.play(ALLIES, "Contact me for OOL")
    letter = f"{OPENING} / Placing: 2 inf in Germanny / Germany collects: 1 IPC / Done"
    outcome = game.post(AXIS, letter)
    assert "2 inf in Germany" in outcome.remainder.text
    assert [(note.line, note.message) for note in outcome.notes] == [
        (5, "`Germanny` was read as Germany."),
        (6, "Results and totals from here on are not checked."),
    ]


@pytest.mark.parametrize(
    ("words", "is_skipped"),
    [
        ("Here is my turn, sorry for the delay.", True),
        ("Nice move, that one hurt!", True),
        ("Please check this first.", False),
        ("Don't play this", False),
        ("Is this legal?", False),
        ("chekc", False),
        ("Also send the tanks home", False),
    ],
)
def test_covering_words_are_skipped_unless_they_may_matter(words, is_skipped):
    review = Sitting(FRONT).review(AXIS, f"{words} / {OPENING}")
    assert [fault.line for fault in review.faults] == ([] if is_skipped else [1])
    assert any("was skipped" in note.message for note in review.notes) is is_skipped
