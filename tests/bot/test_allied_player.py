"""The computer player for Allied. Expected results are model-labelled."""

from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from fieldpost.allied import replay
from fieldpost.allied.cards import CARDS, NEGATIVE
from fieldpost.allied.live.stored import Stored
from fieldpost.allied.live.view import view_of
from fieldpost.allied.preview import preview
from fieldpost.allied.settings import DEFAULTS, read_options
from fieldpost.bot import LEVELS
from fieldpost.bot.allied import orders_for
from fieldpost.bot.allied.selfplay import tables
from fieldpost.cli.selfplay import selfplay

FRONT = (
    "Red: capital WEU; WEU (2 A, 1 Barracks, 1 Harbor, 2 Worker); stock 12; MTN (2 F, 1 A); "
    "CEU (4 A, 1 Academy, 1 Factory, 3 Farmer); RUS (2 A, 1 Farmer); JAP (1 Worker)\n"
    "Blue: capital INA; INA (3 A, 2 Farmer); EEU (3 A, 1 Mill, 2 Worker); MEA (2 A); IOW (1 F)"
)


def position(text):
    return replay(f"Edition: allied\n{text}").state


def view(state, seat="Red"):
    return view_of(Stored(1, SimpleNamespace(), state, "", ()), seat)


def orders(text, level="strong"):
    return orders_for(view(position(text)), level, Random(1))


def after(text, others=""):
    """Red's orders are played against those of the others."""
    return position(f"{text}\nOrders:\nRed:\n{orders(text)}\n{others}")


def failures(state, seat, text):
    return [(o.text, o.reason) for o in preview(state, seat, text).lines if o.status != "done"]


@pytest.mark.parametrize(
    "options",
    ["", "transport-actions-3 bombard-actions-0 demolish-actions-2 discard-actions-1 hand-limit-2"],
)
def test_no_level_gives_an_order_that_it_could_know_to_fail(options):
    settings = read_options([*options.split(), "last-round-10"])
    levels = {"Red": "strong", "Blue": "strong", "Green": "easy", "Yellow": "random"}
    before = None
    for table in tables(settings, levels, seed=3):
        for seat in before.playing if before else ():
            own = [one for one in table.stored.outcomes if one.player == seat]
            assert not [one for one in own if one.status in ("rejected", "dropped")]
            assert not failures(before.stored.state, seat, "\n".join(one.text for one in own))
        before = table
    assert levels[table.stored.state.winner] == "strong"


def test_any_card_in_hand_is_played_soundly_or_not_at_all():
    played = set()
    for name in CARDS:
        state = position(f"{FRONT}\nRed: hand {name}")
        text = orders_for(view(state), "strong", Random(1))
        assert not failures(state, "Red", text)
        played |= {name} if f"card: {name}" in text else set()
    assert played >= {"Free Factory", "Blitzkrieg", "Upcycling", "Plague", "Escalation"}


def test_it_allows_for_any_card_that_lies_before_it():
    for card in NEGATIVE:
        field = {"province": " (CEU)", "sea": " (MTN)"}.get(card.arguments[-1].kind, "")
        state = position(f"{FRONT}\nRed: facing {card.name}{field}")
        assert not failures(state, "Red", orders_for(view(state), "strong", Random(1)))


def test_secrets_make_no_difference():
    state = position(f"{FRONT}\nBlue: hand Militia")
    blue = replace(state.players["Blue"], hand=("Mine Field",))
    other = replace(state, players=state.players | {"Blue": blue}, deck=state.deck[::-1], seed="x")
    for level in LEVELS:
        assert orders_for(view(state), level, Random(1)) == orders_for(
            view(other), level, Random(1)
        )


def test_a_spectator_and_a_fallen_player_send_nothing():
    state = position(f"{FRONT}\nGreen: eliminated")
    assert [orders_for(view(state, seat), "strong", Random(1)) for seat in (None, "Green")] == [
        ""
    ] * 2


def test_round_0_staffs_every_city_and_feeds_the_armies():
    state = next(
        t for t in tables(DEFAULTS, dict.fromkeys(("Red", "Blue", "Green"), "strong"), 1) if t.round
    )
    for row in state.view(None).players:
        assert row.nutrition > row.units
        assert row.production > 20
        assert row.industry < 10


def test_it_attacks_with_enough_to_beat_the_recruits_too():
    text = (
        "Red: capital WEU; CEU (6 A, 3 Farmer)\n"
        "Blue: capital AUS; EEU (2 A, 1 Barracks, 2 Farmer); stock 5"
    )
    assert after(text, "Blue: * A EEU").provinces["EEU"].owner == "Red"


def test_a_card_makes_an_attack_possible():
    text = (
        "Red: capital AUS; WEU (1 A, 1 Farmer); EEU (1 A); hand Pincer Movement\n"
        "Blue: capital CAR\nNeutral: CEU (3 A); MEA (9 A); RUS (9 A)"
    )
    assert after(text).provinces["CEU"].owner == "Red"


def test_it_guards_its_capital():
    text = (
        "Red: capital CEU; CEU (1 A, 2 Barracks, 3 Farmer); WEU (2 A); stock 10\n"
        "Blue: capital AUS; EEU (6 A, 2 Farmer)"
    )
    assert after(text, "Blue: 6 A EEU-CEU").provinces["CEU"].owner == "Red"


def test_it_finds_its_way_off_an_island():
    text = "Red: capital JAP; JAP (4 A, 1 Farmer, 1 Worker); stock 20\nBlue: capital CAR\n"
    record = f"{text}Events: none\nDeck: none\nBoard: before the opening\n"
    for _ in range(3):
        state = replace(position(record), opened=True)
        record += f"Orders:\nRed:\n{orders_for(view(state), 'strong', Random(1))}\n"
    assert sum(one.owner == "Red" for one in position(record).provinces.values()) > 1


def test_it_feeds_its_armies_when_they_are_out_of_supply():
    state = after("Red: capital AUS; AUS (4 A, 1 Worker); marked\nBlue: capital CAR")
    assert (state.provinces["AUS"].armies, state.players["Red"].marked) == (4, False)


def test_it_shields_the_worse_card():
    assert "Shield (Putsch" in orders(f"{FRONT}\nRed: hand Shield; facing Inflation, Putsch")


@pytest.mark.parametrize(("points", "plays"), [(30, True), (5, False)])
def test_it_brings_on_the_last_reckoning_only_to_win_it(points, plays):
    head = f"Board: round 14; level 4; reckonings 2\nRed: hand Escalation; points {points}"
    assert ("card: Escalation" in orders(f"{FRONT}\n{head}\nBlue: points 20")) == plays


def test_it_lays_no_card_that_would_act_after_the_end():
    text = f"Options: brisk\n{FRONT}\nRed: hand Sabotage\nBoard: reckonings 2; round "
    assert ["card: Sabotage" in orders(text + number) for number in ("14", "15")] == [True, False]


def run(folder, *arguments):
    return CliRunner().invoke(selfplay, ["--edition", "allied", "--out", folder, *arguments])


def test_selfplay_writes_a_record_that_replays_to_the_same_winner(tmp_path):
    result = run(tmp_path, "--players", "Random, strong, random", "--options", "last-round-5")
    assert "Blue (strong): 1 of 1 won" in result.output
    assert replay((tmp_path / "allied-0.txt").read_text()).state.winner == "Blue"


def test_selfplay_stops_after_the_rounds_that_it_is_given(tmp_path):
    assert "Undecided after round 1: 1" in run(tmp_path, "--max-rounds", "1").output
    state = replay((tmp_path / "allied-0.txt").read_text()).state
    assert (state.round, len(state.players), state.over) == (2, 4, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "9"], "3 to 8 players, not 9"),
        (["--players", "strong,easy"], "3 to 8 players, not 2"),
        (["--players", "strong,hard,easy"], "is not a level"),
        (["--axis", "easy"], "Use --players"),
        (["--options", "low-luck"], "Allied has no option"),
    ],
)
def test_selfplay_says_what_is_wrong(tmp_path, arguments, message):
    result = run(tmp_path, *arguments)
    assert result.exit_code == 2
    assert message in result.output
