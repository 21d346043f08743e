"""Turns in the clubs' three-part layout: what is played, what is pointed out, what is refused."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.referee import Refusal, replay
from fieldpost.referee.notation.body import BodyReader, Line
from fieldpost.referee.notation.text import clean_lines, decode
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Order
from fieldpost.referee.state import Phase

MAILED = Path(__file__).with_name("mailed_turn.txt").read_text("utf-8")
HEAD, BODY = MAILED[: MAILED.index("1)  PRE")], MAILED[MAILED.index("1)  PRE") :]
FIRST_PART, LAST_PART = BODY[: BODY.index("2)  COMBAT")], BODY[BODY.index("3) END") :]
PLAIN = """\
UK turn 3
Purchases: 2 inf, 1 ftr
Combat movement:
  1 des from SZ 8 to SZ 7
  2 inf from United Kingdom to SZ 6
  2 inf from SZ 6 to Norway
  1 ftr from United Kingdom to Norway
  1 arm from Persia to Anglo-Egypt via Trans-Jordan
  1 bmb from United Kingdom to Germany bombing
Non-combat moves:
  1 ftr from Norway to United Kingdom
  1 bmb from Germany to United Kingdom
  2 inf from India to Persia
Placing: 2 inf, 1 ftr in United Kingdom
Done
"""
PLAYED = replay(HEAD + PLAIN).position
RULES = replay(HEAD).game.rules
USUAL_NOTES = {note.message for note in replay(MAILED).notes}


def changed(old, new, text=MAILED):
    assert old in text
    return text.replace(old, new, 1)


def news(text):
    """The notes that the sample does not have, each with the words of its line."""
    lines = text.splitlines()
    notes = (note for note in replay(text).notes if note.message not in USUAL_NOTES)
    return [(lines[note.line - 1], note.message) for note in notes]


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        replay(text)
    return caught.value, text.splitlines()[caught.value.line - 1]


def read(text, phase=Phase.COMBAT_MOVEMENT, **how):
    return list(BodyReader(RULES, phase).read(clean_lines(text), **how))


def orders_in(text, phase=Phase.COMBAT_MOVEMENT):
    items = [line.item for line in read(text, phase)]
    assert not [item for item in items if isinstance(item, Refusal)]
    return [write_order(item) for item in items if isinstance(item, Order)]


def test_a_whole_turn_is_played_once():
    assert replay(MAILED).position == PLAYED
    assert (PLAYED["power"], PLAYED["spaces"]["Norway"]["units"]) == ("Japan", {"UK": {"inf": 2}})


def test_right_totals_get_no_note_and_prose_gets_one():
    assert {words for words in USUAL_NOTES if not words.startswith("The landing")} == {
        "`All rolled by the club, as usual.` was skipped: it is no order.",
        "`etc.` was skipped: it is no order.",
        "`Note: the map is attached too` was skipped: it is no order.",
    }


def test_the_first_part_alone_rolls_nothing():
    assert replay(HEAD + FIRST_PART).position == replay(HEAD + PLAIN.split("Non-")[0]).position
    assert not news(HEAD + FIRST_PART)


def test_the_last_part_alone_is_the_whole_turn():
    assert replay(HEAD + LAST_PART).position == PLAYED
    assert not news(HEAD + LAST_PART)


def test_two_mails_need_no_headings_for_their_parts():
    parts = [part.partition("\n")[2] for part in (FIRST_PART + "Done\n", LAST_PART)]
    assert replay(HEAD + "".join(parts)).position == PLAYED


@pytest.mark.parametrize("end", ["Britain collects", "Units on board", "IPC update", "Over to"])
def test_it_may_stop_after_any_list(end):
    text = MAILED[: MAILED.index("\n", MAILED.index(end))]
    assert (replay(text).position, news(text)) == (PLAYED, [])


@pytest.mark.parametrize("end", ["Over to Japan", "Over to Japan turn 3"])
def test_handing_over_finishes_the_turn(end):
    assert replay(HEAD + changed("Done", end, PLAIN)).position == PLAYED


@pytest.mark.parametrize(
    ("after", "power"),
    [
        ("Special instructions: OOL India = inf", "Japan"),
        ("Units on board: India: 2 inf", "Japan"),
        ("Combat movement: 1 des from SZ 8 to SZ 7", "UK"),
    ],
)
def test_an_early_done_finishes_the_turn_unless_play_goes_on(after, power):
    assert replay(f"{HEAD}UK turn 3\nPurchases: none\nDone\n{after}").position["power"] == power


def test_a_blitz_may_be_listed_under_both_its_targets():
    blitz = "Jordan (empty)\narm f/ Persia\nA: 1 arm vs D: none\nEgypt (inf)\narm f/ Jordan\n"
    results = "Result:\nJordan taken with 1 arm\nEgypt taken with 1 arm"
    replayed = replay(f"{HEAD}UK turn 3\nCombat moves:\n{blitz}{results}")
    assert (replayed.position["spaces"]["Anglo-Egypt"]["owner"], replayed.notes) == ("UK", [])


def test_the_next_turn_may_follow():
    following = "1) Pre-combat part\nGame 77 Japan turn 3\nBuying power: 30\nPurchases: 1 inf\n"
    assert replay(MAILED + following).position["cash"]["Japan"] == 27
    assert not news(MAILED + following)


def test_done_still_ends_a_turn_that_does_not_go_on():
    refusal, line = refusal_of(HEAD + PLAIN + "Purchases: 1 inf")
    assert (line, "`Japan turn 3`" in refusal.message) == ("Purchases: 1 inf", True)
    assert refusal_of(HEAD + "UK turn 3\nDone\nUK turn 3")[0].rule == "turn-order"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Game 0077   Britain turn 3   (", "Game 78 UK turn 3 (", "This is game 77, not 78."),
        ("power :  20", "power :  21", "UK's buying power is 20, not 21."),
        ("power : 20", "power : 19", "UK's buying power is 20, not 19."),
        ("Price 16", "Price 15", "The total price is 16, not 15."),
        ("Left 4", "Left 5", "The cash left is 4, not 5."),
        ("Norway(2inf)", "Norway(3inf)", "Norway is defended by 2 inf, not 3 inf."),
        ("A: 2 inf,1", "A: 2 inf,2", "Norway is attacked by 2 inf, 1 ftr, not 2 inf, 2 ftr."),
        ("A: 2 inf , 1 ftr", "A: 2 inf", "Norway is attacked by 2 inf, 1 ftr, not 2 inf."),
        ("D :1 sub", "D :2 sub", "SZ 7 is defended by 1 sub, not 2 sub."),
        ("taken with 1 arm", "held", "Anglo-Egypt was not held: the defenders are gone."),
        ("\n 2 inf\n", "\n 1 inf\n", "The attackers left in Norway are 2 inf, not 1 inf."),
        (":  33 IPC", ":  34 IPC", "UK collects 33, not 34."),
        ("Norway: 2 inf\nUn", "Norway: 1 inf\nUn", "Norway has 2 inf, not 1 inf."),
        ("Egypt, Persia", "Egypt, Libya", "Libya belongs to Germany."),
        ("37/ $39", "37/ $40", "Germany's cash is 39, not 40."),
        ("33/ $37", "32/ $37", "UK's production is 33, not 32."),
        ("Japan-3", "USA-3", "Next comes Japan turn 3."),
    ],
)
def test_a_wrong_total_is_pointed_out_and_changes_nothing(old, new, message):
    text = changed(old, new)
    ((line, said),) = news(text)
    assert said == message
    assert line not in MAILED.splitlines() or "\n" in new
    assert replay(text).position == PLAYED


def test_totals_wait_for_the_lines_that_they_add_up():
    early = changed("1 ftr f/ UK\nA: 2 inf,1 ftr  vs  D: 2 inf", "A: 2 inf, 1 ftr\n1 ftr f/ UK")
    assert not news(early)
    late = "UK turn 3\nPurchases:\n1 inf\nTotal: 8\n1 arm\nCash left: 12\nBuying power 20"
    assert not news(HEAD + late)


def test_a_result_that_the_dice_did_not_give_is_pointed_out():
    lost = changed("attacker 1; defender 6", "attacker 6; defender 1").split("DONE")[0]
    assert ("Norway.  Taken with", "Norway was not taken: 2 inf of the enemy's remained.") in news(
        lost
    )


def test_a_copy_that_adds_an_order_is_refused():
    refusal, line = refusal_of(changed("1 bmb f/ UK\n\nResult", "2 bmb f/ UK\n\nResult"))
    assert (refusal.kind, refusal.rule, line) == ("illegal", "record-order", "2 bmb f/ UK")


def test_a_copy_that_leaves_an_order_out_is_pointed_out():
    text = changed("SZ 7\ndes f/ SZ 8\n", "")
    assert [line for line, _ in news(text)] == ["W/des f/ SZ 8"]
    assert replay(text).position == PLAYED


def test_instructions_in_the_combat_part_are_followed():
    text = changed("All rolled by the club, as usual.", "SZ 7: retreat after round 1")
    text = changed("attacker 1;", "attacker 6;", text).split("Norway.  Taken")[0]
    text = text.replace("Norway: Germany 2 inf", "Norway: owner Germany")
    text = text.replace("Germany 1 inf", "")
    assert replay(text).position["spaces"]["SZ 8"]["units"] == {"UK": {"des": 1}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("All rolled by the club, as usual.", "Retreat if it goes badly"),
        ("All rolled by the club, as usual.", "Only one round in Norway"),
        ("All rolled by the club, as usual.", "Lose the tanks last"),
        ("etc.", "and the rest stay at home"),
        ("Egypt taken with 1 arm", "1 arm f/ Nowhere to Persia"),
        ("Norway: 2 inf", "OOL Nowhere = inf"),
        ("A: 1 des vs  D :1 sub", "Libya"),
        ("W/des f/ SZ 8", "w/des (f/ SZ 8"),
    ],
)
def test_what_may_be_an_order_is_never_skipped(old, new):
    text = MAILED[: MAILED.rindex(old)] + new + MAILED[MAILED.rindex(old) + len(old) :]
    refusal, line = refusal_of(text)
    assert (refusal.kind, line) == ("unreadable", new)


def test_an_order_in_brackets_is_reported():
    ((_, message),) = news(changed("the main effort", "retreat after round 1"))
    assert message.startswith("`retreat after round 1` is in brackets")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Libya: 2 inf f/ Egypt", ["2 inf from Anglo-Egypt to Libya"]),
        ("Attack on Libya (1 inf) w/ tank f/Egypt", ["1 arm from Anglo-Egypt to Libya"]),
        ("a) Libya:\n\u2022 with 2 inf from Egypt.", ["2 inf from Anglo-Egypt to Libya"]),
        ("(2) Libya [1 arm]\nw / 2 inf f / Egypt", ["2 inf from Anglo-Egypt to Libya"]),
        (
            "3.China\nw/2 inf, 1 art f/ Sinkiang, 1 ftr f/ India",
            ["2 inf, 1 art from Sinkiang to China", "1 ftr from India to China"],
        ),
        (
            "Libya\n1 arm f/ Persia through Jordan\n1 inf f/ India to China\n1 inf f/ Egypt",
            [
                "1 arm from Persia to Libya via Trans-Jordan",
                "1 inf from India to China",
                "1 inf from Anglo-Egypt to Libya",
            ],
        ),
        (
            "SZ 5\ntrn (1 inf, 1 arm) f/ SZ 6 (the slow one)\n1 trn (empty) f/ SZ 3",
            ["1 trn (1 inf, 1 arm) from SZ 6 to SZ 5", "1 trn (empty) from SZ 3 to SZ 5"],
        ),
        (
            "Norway\n2 inf f/ UK via SZ 7, SZ 6\n1 bb bombards f/ SZ 6",
            [
                "2 inf from United Kingdom to SZ 7",
                "1 trn (2 inf) from SZ 7 to SZ 6",
                "2 inf from SZ 6 to Norway",
            ],
        ),
        (
            "Germany - SBR\n1 bmb, 1 ftr f/ UK",
            [
                "1 bmb from United Kingdom to Germany bombing",
                "1 ftr from United Kingdom to Germany escorting",
            ],
        ),
        ("Germany\n1 bmb f/ UK (SBR)", ["1 bmb from United Kingdom to Germany bombing"]),
    ],
)
def test_moves_under_a_target(text, moves):
    assert orders_in(text) == moves


def test_prices_in_brackets_are_no_cargo():
    assert orders_in("2 inf (6 IPC), 1 trn (8)", Phase.PURCHASES) == ["2 inf, 1 trn"]


def test_a_run_on_order_of_losses():
    (run_on,), (plain,) = (
        read(line, Phase.INCOME)
        for line in ("OOL SZ 6 2 trn, then the other sub. BS last", "OOL SZ 6 = trn, trn, sub, bb")
    )
    assert run_on == plain


def test_each_bad_line_is_one_fault():
    text = "Atlantys Major\nw/2 inf f/ UK\nw/1 zeppelin f/ UK\nA: 2 inf\n"
    text += "Norway\n1 ftr f/ Oz\n1 bmb f/ UK"
    lines = read(text, onward=True)
    assert [line.number for line in lines if isinstance(line.item, Refusal)] == [1, 3, 6]
    assert [line.number for line in lines if isinstance(line.item, Order)] == [7]
    assert [line.number for line in read(text)] == [1]


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [(" ", "\u00a0", "cp1252"), (" ", "\t", "utf-8-sig"), ("\n", "\r\n", "utf-16")],
)
def test_how_it_was_saved_changes_nothing(old, new, encoding):
    replayed = replay(decode(MAILED.replace(old, new).encode(encoding)))
    assert (replayed.position, replayed.notes) == (PLAYED, replay(MAILED).notes)


LINES = [line for line in BODY.splitlines() if line]
WORDS = sorted({word for line in LINES for word in line.split()})
odd_lines = st.one_of(
    st.sampled_from(LINES),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join),
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, len(LINES)), st.integers(0, 3), odd_lines), max_size=4))
def test_a_garbled_turn_is_played_or_refused(edits):
    lines = list(LINES)
    for at, dropped, line in edits:
        lines[at : at + dropped] = [line]
    text = HEAD + "\n".join(lines)
    try:
        blamed = [note.line for note in replay(text).notes]
    except Refusal as refusal:
        blamed = [refusal.line]
    assert all(1 <= line <= len(text.splitlines()) + 1 for line in blamed)
    for line in read("\n".join(lines), Phase.RESEARCH, onward=True):
        if isinstance(line.item, Order):
            assert read(write_order(line.item), Phase.PURCHASES) == [Line(1, line.item)]


@pytest.mark.parametrize("versus", ["\nvs\n", "\nvs. ", " vs\n"])
def test_totals_may_stand_on_several_lines(versus):
    text = changed("A: 1 des vs  D :1 sub", f"A: 1 des{versus}D: 2 sub")
    assert [message for _, message in news(text)] == ["SZ 7 is defended by 1 sub, not 2 sub."]
