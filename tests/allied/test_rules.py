"""Corners of the rules that the cases leave out. The results are model-labelled."""

import hmac
from collections import Counter

import pytest

from fieldpost.allied import position, replay
from fieldpost.allied.board import FIELDS, touch
from fieldpost.allied.events import visible
from fieldpost.allied.live import stored
from fieldpost.allied.preview import preview
from fieldpost.allied.settings import SETTINGS
from fieldpost.allied.setup import new_game
from fieldpost.allied.shuffling import shuffled
from fieldpost.allied.telling import tell
from tests.allied.scenes import misses, play, record

ZERO = "Board: round 0 | Blue: EAF"
SCENES = {
    "a silent player is equipped": (
        f"{ZERO} | Red: WEU; JAP; stock 20",
        "",
        "Red: WEU (1 Barracks, 1 Farmer, 2 Worker); JAP (1 Farmer, 1 Worker); capital WEU",
    ),
    "round 0 has list prices and no moves": (
        f"{ZERO} | Bonus: WEU Army Costs | Red: WEU (1 A); stock 14",
        "Red: capital EAF; * 3 A WEU; A WEU-CEU",
        "Red: WEU (3 A); stock 4; capital WEU",
    ),
    "a bonus fleet avoids foreign ones": (
        f"{ZERO}; stock 5 | Bonus: CEU Fleet | Red: CEU",
        "Red: bonus fleet MTN | Blue: * F EAF-MTN",
        "Red: CEU (empty); NEA (1 F)",
    ),
    "neutrals defend and get one-off bonuses": (
        f"{ZERO} | Red: WEU (4 A) | Neutral: CEU (2 A) | Bonus: CEU Army | Events: none",
        "Red: capital WEU | Round 1 | Red: 4 A WEU-CEU",
        "Red: WEU (empty); CEU (1 A)",
    ),
    "retraining changes this round's food": (
        "Red: WEU (2 A, 1 Farmer); marked",
        "Red: N-I WEU; * Mill WEU",
        "Red: WEU (1 Worker); stock 0",
    ),
    "a farmer can be trained after one was retrained and its food given away": (
        "Red: WEU (1 Farmer)",
        "Red: # 6 N to Blue; N-I WEU; * N WEU",
        "Red: WEU (1 Farmer, 1 Worker)",
    ),
    "unpayable import tolls refund the export toll": (
        "Red: stock 1; facing Import Tolls | Blue: stock 4; facing Export Tolls",
        "Blue: # 2 I to Red",
        "Red: stock 1 | Blue: stock 4",
    ),
    "a crew starves before its fleet": (
        "Red: MTN (2 F, 1 A); RUS (1 Farmer); marked",
        "",
        "Red: MTN (2 F); RUS (1 Farmer)",
    ),
    "a new fleet is boarded but stays": (
        "Red: WEU (1 A, 1 Harbor); stock 5",
        "Red: * F WEU-MTN; F MTN-CEA; A WEU-MTN",
        "Red: WEU (1 Harbor); MTN (1 F, 1 A)",
    ),
    "no launch among foreign fleets": (
        "Red: WEU (1 Harbor); stock 5 | Blue: MTN (1 F)",
        "Red: * F WEU-MTN | Blue: F MTN-CEA",
        "Red: WEU (1 Harbor); stock 5",
    ),
    "a fleet that lands its army takes no other": (
        "Red: WEU (1 A); MTN (1 F, 1 A)",
        "Red: A MTN-MEA; A WEU-MTN",
        "Red: WEU (1 A); MTN (1 F); MEA (1 A)",
    ),
    "a beaten-off landing goes back aboard": (
        "Red: MTN (1 F, 1 A) | Blue: MEA (1 A)",
        "Red: A MTN-MEA",
        "Red: MTN (1 F, 1 A)",
    ),
    "own armies swap, over the bridge too": (
        "Red: WEU (2 A); WAF (1 A)",
        "Red: 2 A WEU-WAF; A WAF-WEU",
        "Red: WEU (1 A); WAF (2 A)",
    ),
    "a tie on the border sends a train home": (
        "Red: WEU (1 A); CEU | Blue: EEU (1 A) | Bonus: WEU Railroads",
        "Red: A WEU-CEU-EEU | Blue: A EEU-CEU",
        "Red: WEU (1 A); CEU (empty) | Blue: EEU (1 A)",
    ),
    "helpers of nobody go home": (
        "Red: WEU (3 A) | Blue: CEU",
        "Red: 3 A WEU-CEU for Green",
        "Red: WEU (3 A) | Blue: CEU (empty)",
    ),
    "half a mark is no help": (
        "Red: WEU (2 A) | Blue: CEU",
        "Red: A WEU-CEU for Blue; A WEU-CEU",
        "Red: WEU (empty); CEU (2 A)",
    ),
    "a defending helper has no Artillery": (
        "Red: WEU (1 A) | Blue: CEU | Green: EEU (2 A) | Bonus: WEU Artillery",
        "Red: A WEU-CEU for Blue | Green: 2 A EEU-CEU",
        "Green: EEU (empty); CEU (1 A)",
    ),
    "a fleet whose home is taken sinks in retreat": (
        "Red: CEA (1 F) | Blue: MTN (1 F) | Green: NWA (1 F)",
        "Red: F CEA-MTN | Green: F NWA-CEA",
        "Red: nothing | Green: CEA (1 F)",
    ),
    "a fleet attacked at sea does not bombard": (
        "Red: MTN (1 F) | Blue: MEA (1 Mill); CEA (1 F)",
        "Red: ! F MTN-MEA | Blue: F CEA-MTN",
        "Blue: MEA (1 Mill); CEA (1 F)",
    ),
    "a bombardment keeps its unit from a later move": (
        "Red: MTN (1 F) | Blue: MEA (1 Mill)",
        "Red: ! F MTN-MEA; F MTN-CEA",
        "Red: MTN (1 F) | Blue: MEA (empty)",
    ),
    "Walls do not stop Coast Bombardment": (
        "Red: MTN (3 F); hand Coast Bombardment | Blue: MEA (3 A, 1 Mill) | Bonus: MEA Walls",
        "Red: card: Coast Bombardment; ! 3 F MTN-MEA",
        "Blue: MEA (2 A, 1 Mill)",
    ),
    "a nuclear strike fails near one's own fleet": (
        "Red: MTN (1 F); hand Tactical Nuclear Strike | Blue: MEA (3 A)",
        "Red: card: Tactical Nuclear Strike (MEA)",
        "Red: MTN (1 F); hand empty | Blue: MEA (3 A)",
    ),
    "Road Blocks stop a Tactical Retreat": (
        "Red: CEU (1 A); WEU; hand Tactical Retreat; facing Road Blocks (CEU) | Blue: EEU (3 A)",
        "Red: card: Tactical Retreat (CEU) | Blue: 3 A EEU-CEU",
        "Red: WEU (empty) | Blue: EEU (empty); CEU (2 A)",
    ),
    "two discounts never fall on one army": (
        "Red: INA (4 Barracks); stock 20; hand 2 Discount Army",
        "Red: card: Discount Army; card: Discount Army; * 4 A INA",
        "Red: INA (4 A, 4 Barracks); stock 4",
    ),
    "a Shield tells copies apart": (
        "Red: WEU (2 Farmer); INA (2 Farmer); hand Shield; facing Plague (INA), Plague (WEU)",
        "Red: card: Shield (Plague, WEU)",
        "Red: WEU (2 Farmer); INA (empty)",
    ),
    "a card with no action stays in hand": (
        "Red: capital NUS; WEU; hand 6 Escalation | Blue: NUS",
        "Red: " + "card: Escalation (Blue);" * 6,
        "Red: WEU (empty); hand Escalation; spent 5",
    ),
    "a Mole cannot take what another has stolen": (
        "Blue: hand Mole | Green: hand Militia | Red: hand Mole",
        "Blue: card: Mole (Green) | Red: card: Mole (Blue)",
        "Blue: hand Militia | Red: hand empty",
    ),
    "the cards of the eliminated still act": (
        "Red: WEU (3 A, 1 Mill); stock 2 | Blue: capital CEU; hand Inflation | Events: none",
        "Red: 3 A WEU-CEU | Blue: card: Inflation (Red) | Round 2",
        "Red: WEU (1 Mill); CEU (1 A); stock 0 | Blue: eliminated",
    ),
    "an event stops at 4": ("Board: level 4", "Event: Escalation", "Board: level 4"),
    "the last round has one Reckoning": (
        "Board: round 24; level 5 | Red: WEU",
        "",
        "Board: reckonings 1; winner Red | Red: WEU (empty); points 4",
    ),
    "a Reckoning before round 12 ends nothing": (
        "Board: round 11; level 5; reckonings 3",
        "",
        "Board: game goes on",
    ),
    "cities break a tie": ("Board: round 24 | Green: capital INA", "", "Board: winner Green"),
    "the last one left wins": (
        "Red: WEU (3 A) | Blue: capital CEU | Green: capital CAR; eliminated",
        "Red: 3 A WEU-CEU",
        "Board: winner Red",
    ),
    "sixteen provinces win": (
        "Red: WEU (1 A), AND, ARG, BRA, CAM, CAN, EAF, EEU, INA, INO, MEA, NCH, NUS, RUS",
        "Red: A WEU-CEU",
        "Board: winner Red",
    ),
    "paratroops bring the artillery of where they took off": (
        "Bonus: WEU Artillery | Red: WEU (1 A); hand Parachute Troops | Blue: CEU; EEU (1 A)",
        "Red: card: Parachute Troops; A WEU-CEU-EEU",
        "Red: WEU (empty); EEU (1 A)",
    ),
    "a line against where paratroops took off holds": (
        "Red: WEU (1 A); hand Parachute Troops | Blue: CEU; EEU; hand Maginot Line",
        "Red: card: Parachute Troops; A WEU-CEU-EEU | Blue: card: Maginot Line (EEU, WEU)",
        "Red: WEU (1 A)",
    ),
    "paratroops and marchers from one province make no pincer": (
        "Red: AND (2 A); hand Parachute Troops, Pincer Movement | Blue: ARG; BRA (2 A)",
        "Red: card: Parachute Troops; card: Pincer Movement; A AND-ARG-BRA; A AND-BRA",
        "Red: AND (2 A)",
    ),
    "the bridge is one of a stealth bomber's two borders": (
        "Red: WEU (1 A); WAF; hand Stealth Bomber | Blue: SAF (1 Mill)",
        "Red: card: Stealth Bomber; ! A WEU-SAF",
        "Blue: SAF (empty)",
    ),
    "half a bridge is no border for a stealth bomber": (
        "Red: WEU (1 A); hand Stealth Bomber | Blue: WAF; SAF (1 Mill)",
        "Red: card: Stealth Bomber; ! A WEU-SAF",
        "Blue: WAF (empty); SAF (1 Mill)",
    ),
    "a manned fleet that starves counts as two": (
        "Red: MTN (2 F, 2 A); CAN (1 Farmer); marked",
        "Red: lose F MTN",
        "Red: MTN (1 F, 1 A); CAN (1 Farmer)",
    ),
    "each shield stops one of several copies": (
        "Red: stock 7; facing 3 Inflation; hand 2 Shield",
        "Red: card: Shield (Inflation); card: Shield (Inflation, Red)",
        "Red: stock 5",
    ),
    "a helper goes home when kamikaze has sunk its leader": (
        "Red: MTN (1 F); hand Kamikaze | Blue: CEA (2 F) | Green: NWA (2 F)",
        "Red: card: Kamikaze; F MTN-CEA | Green: 2 F NWA-CEA for Red",
        "Blue: nothing | Green: NWA (2 F)",
    ),
    "helpers hold a province that its owner has left by card": (
        "Red: CEU (2 A); WEU; hand Tactical Retreat | Blue: EEU (1 A) | Green: MTN (2 F, 2 A)",
        "Red: card: Tactical Retreat (CEU) | Blue: A EEU-CEU | Green: 2 A MTN-CEU for Red",
        "Red: CEU (empty); WEU (2 A) | Green: MTN (2 F, 1 A)",
    ),
    "a voyage cut short by a fleet meets it on the border": (
        "Event: West Wind | Red: NWA (2 F) | Blue: CEA (1 F)",
        "Red: 2 F NWA-CEA-MTN | Blue: F CEA-NWA",
        "Red: CEA (1 F) | Blue: nothing",
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(name):
    start, orders, result = SCENES[name]
    assert misses(play(start, orders), result) == []


BUSY = (
    "Board: round 9; level 4; event West Wind | Deck: Might, Might, Might, Might, Mole, Mole"
    " | Red: WEU (4 A, 1 Mill); NWA (1 F, 1 A); stock 9; hand Militia, Mole; facing Escalation"
    " | Blue: CEU (2 A, 3 Mill) | Green: capital EEU; RUS (3 A)",
    "Red: F(A) NWA-CEA-MTN; ! 2 A WEU-CEU; X Mill WEU; # 1 I to Blue; lose A WEU; discard: Mole"
    " | card: Militia (to Blue) | Green: 2 A RUS-MEA | Blue: A CEU-EEU | Round 10 | Event: Blank",
)


@pytest.mark.parametrize("name", [name for name in SETTINGS if "players" not in name])
def test_every_setting_changes_a_game(name):
    last = "Edition: allied\nBoard: round 11; level 5; reckonings 2\nA: WEU, CEU\nB: INA\nOrders:"
    records = (
        "Edition: allied\nPlayers: A, B, C, D, E\nRound 0",
        last,
        last.replace("round 11", "round 12"),
        record(*BUSY).replace("Board", "Events: none\nBoard").removesuffix(" Event: Blank"),
        record("Red: WEU (1 A) | Blue: CEU (1 A, 3 Mill)", "Red: ! A WEU-CEU"),
    )

    def outcome(text, option):
        found = replay(f"Options: {option}\n{text}").position
        return {key: value for key, value in found.items() if key != "options"}

    setting = SETTINGS[name]
    options = [f"{name}-{value}" for value in (setting.most, setting.least or 1, setting.least)]
    assert any(outcome(text, one) != outcome(text, "") for text in records for one in options)


@pytest.mark.parametrize(
    ("board", "reckonings", "over"),
    [
        ("round 4", 0, False),
        ("round 5", 1, False),
        ("round 10; level 5", 1, False),
        ("round 15; reckonings 2", 3, True),
    ],
)
def test_a_brisk_game_has_a_reckoning_every_fifth_round(board, reckonings, over):
    found = play(f"Options: Brisk | Board: {board}")
    assert (found["reckonings"], found["over"]) == (reckonings, over)


def test_a_win_can_be_shared_and_a_draw_agreed():
    shared = play("Board: round 24")
    assert (shared["winner"], shared["winners"]) == (None, ["Green", "Red"])
    drawn = play("", "Draw agreed")
    assert (drawn["over"], drawn["winners"]) == (True, [])


def test_players_draw_in_capital_order_up_to_five_and_the_discards_come_back():
    hands = play(
        "Board: before the opening | Deck: none | Discards: Mole | Blue: hand 5 Shield"
        " | Events: none"
    )["players"]
    assert [hands[name]["hand"] for name in ("Red", "Green")] == [[], ["Mole"]]
    assert len(hands["Blue"]["hand"]) == 5


def test_all_borders_go_both_ways():
    assert all(touch(b, a) for a, one in FIELDS.items() for b in (*one.land, *one.seas))


def test_channel_falls_only_where_it_opens_a_passage():
    deals = (new_game("ABC", str(seed)).state.provinces for seed in range(120))
    places = {code for deal in deals for code in deal if deal[code].bonus == "Channel"}
    assert "WEU" in places
    assert places.isdisjoint({"AUS", "CAM", "EAF", "JAP", "INA", "INO"})


def test_a_shuffle_follows_the_published_scheme():
    digest, left = hmac.digest(b"seed", b"deck 0", "sha256"), list("abcde")
    expected = [left.pop(int.from_bytes(digest[n : n + 4]) % len(left)) for n in range(0, 20, 4)]
    assert shuffled("edcba", "seed", "deck") == expected
    orders = Counter("".join(shuffled("abc", str(seed), "x")) for seed in range(3000))
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def test_a_state_from_a_later_release_is_not_misread():
    with pytest.raises(ValueError, match="Upgrade Fieldpost"):
        stored.load(b'{"version": 2}')


def test_a_battle_is_explained():
    report = play(
        "Red: EEU (3 A) | Blue: capital MEA; MEA (1 A) | Green: INA (2 A) | Bonus: EEU Artillery",
        "Red: 3 A EEU-MEA | Green: 2 A INA-MEA for Red",
    )["report"]
    assert [event["text"] for event in report if event["event"] == "Battle"] == [
        "Battle in MEA: Blue defends with 3 (1 army + 2 for capital); Red attacks with 6 (3 armies"
        " + 2 armies of Green's + 1 for Artillery). Red wins by 3. Blue loses 1 army, Red loses"
        " 1 army and Green loses 1 army."
    ]


def test_each_secret_reaches_only_those_it_concerns():
    step = replay(
        record(
            "Red: hand Plague, Militia, Espionage, Marines | Blue: hand Kamikaze",
            "Red: card: Plague (Blue, INA) // psst; | card: Militia (to Green)"
            " | card: Espionage (Blue) | card: Marines (XYZ) | // plan",
        )
    ).history[-1][1]
    secrets = ("Plague", "INA", "Militia", "Kamikaze", "Marines", "psst", "plan")

    def known(viewer):
        words = " ".join(map(tell, visible(step.events, viewer)))
        return [secret for secret in secrets if secret in words]

    assert known(None) == []
    assert known("Blue") == ["Plague", "INA"]
    assert known("Green") == ["Militia"]
    assert known("Red") == ["Plague", "INA", "Militia", "Kamikaze", "Marines"]


def start(text):
    return replay(record(text).removesuffix("Orders:\n")).state


def test_a_preview_counts_actions_industry_and_food():
    state = start("Red: WEU (11 A, 1 Barracks, 1 Worker, 1 Farmer); stock 3; hand Militia")
    seen = preview(state, "Red", "* 2 A WEU\ncard: Militia (WEU)\n9 A WEU-CEU\nA WEU-RUS\n// hm")
    assert [(line.status, line.done) for line in seen.lines] == [
        ("partly done", 1),
        ("done", 1),
        ("partly done", 7),
        ("rejected", 0),
    ]
    assert (seen.budget, seen.actions_used, seen.actions_left) == (10, 10, 0)
    assert (seen.industry_used, seen.industry_left, seen.nutrition, seen.need) == (5, 2, 6, 12)


def test_a_preview_knows_nothing_of_cards_before_other_players():
    calm = start("Red: stock 5; WEU (1 A); hand Mole | Blue: CEU (1 A)")
    tense = start(
        "Red: stock 5; WEU (1 A); hand Mole"
        " | Blue: CEU (1 A); hand Militia; facing Embargo from Green, Putsch from Green"
    )
    draft = "# 2 I to Blue\nA WEU-CEU\ncard: Mole (Blue)"
    assert preview(calm, "Red", draft) == preview(tense, "Red", draft)
    assert position.standing(tense, "Blue").facing == 2


def test_the_report_says_why_a_helper_and_a_card_did_nothing():
    played = play("Red: WEU (1 A); hand Militia", "Red: A WEU-CEU for Blue; card: Militia")
    told = [event["text"] for event in played["report"]]
    assert "Blue leads no side in CEU, so Red takes no part there." in told
    assert played["orders"][1]["reason"] == "The province was not attacked."
