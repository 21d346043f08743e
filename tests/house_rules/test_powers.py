"""The Communists, their truce and Italy's surrender at a live table."""

from itertools import product, starmap

from fieldpost.referee.past.retracing import retrace
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tools.random_checks import check_accounts, check_export

TRUCE = ("china-communists", "kmt-aid", "china-truce", "low-luck")
SURRENDER = ("italian-surrender", "low-luck")
WAVERING = (
    "Balkans: owner UK / Italy: Italy 2 inf, 1 ic; Germany 1 inf / France: Italy 1 arm / "
    "SZ 13: Italy 1 ac; Germany 1 ftr"
)
CONTESTED = "Italy: Germany 3 inf; Free-Italy 1 inf; UK 1 art / France: Germany 2 arm"


def sitting(position, turn, options):
    return Sitting(position, turn, "aa50-1941", options)


def surrendered(standing_order="Contact me for italian-surrender"):
    """The UK ends its turn with whichever purchase makes Italy's die a 6."""

    def after_buying(inf, art):
        game = sitting(WAVERING, "UK", SURRENDER)
        game.play(["Germany"], standing_order)
        game.play(["UK"], f"Purchases: {inf} inf, {art} art / Done")
        return game

    games = starmap(after_buying, product(range(1, 7), repeat=2))
    return next(game for game in games if not game.table.game.state.cash["Italy"])


def test_the_ussr_plays_and_defends_for_the_communists():
    game = sitting("Hupeh: China 3 inf / Sikang: CPC 1 inf, 1 bmb", "CPC", TRUCE)
    assert game.table.waiting_for == ("USSR",)
    assert [form.text for form in game.table.view(["USSR"]).forms] == ["break truce"]
    assert game.refusal(["China"], "Declare: break truce").rule == "seat"
    game.post(["USSR"], "CPC turn 2 / Declare: break truce / Placing: 1 inf in Ningxia / Done")
    for seat in ("Japan", "UK", "Italy"):
        game.play([seat], "Done")
    game.play(["USA", "China"], "China turn 2 / Combat movement:")
    game.play(["China"], game.offer("Hupeh", "inf", "Sikang", "Attack").orders + " / Combat:")
    assert game.table.waiting_for == ("USSR",)
    game.post(["USSR"], "OOL Sikang = bmb, inf")
    assert game.table.waiting_for == ("China",)
    game.play(["China"], "Sikang: fight to the end")
    lost = [e["forces"] for one in game.player.locked for e in one.events if e["event"] == "Lost"]
    assert next(forces["CPC"] for forces in lost if "CPC" in forces) == {"bmb": 1}
    check_export(game.player)


def test_a_letter_from_the_player_of_both_chinas_is_played_through():
    game = sitting("Hupeh: China 1 inf, 1 bmb / Sikang: CPC 6 inf", "CPC", TRUCE)
    game.play(ALLIES, "Contact me for OOL")
    attack = "Declare: break truce / Combat movement: 6 inf from Sikang to Hupeh"
    game.post(ALLIES, f"CPC turn 2 / {attack} / Done")
    assert game.table.waiting_for == ("Japan",)
    assert list(game.units("Hupeh")) == ["CPC"]


def test_china_is_offered_what_its_aid_can_buy():
    game = sitting("Yunnan: China 3 inf / Cash: China 9", "China", ("kmt-aid",))
    game.play(ALLIES, "Purchases:")
    assert game.table.view(ALLIES).prompt.placeable == ["inf", "art", "arm", "ftr", "bmb", "aa"]
    game.play(ALLIES, "1 inf, 1 arm / Placing:")
    places = game.table.view(ALLIES).prompt.places
    assert (places["inf"]["Yunnan"], places["inf"]["Hupeh"], places["arm"]["Yunnan"]) == (1, 4, 1)


def test_the_flying_tigers_have_their_forms():
    game = sitting("Yunnan: China 1 inf", "USA", ("flying-tigers",))
    for section in ("Purchases:", "Placing:"):
        game.play(ALLIES, section)
        (form,) = game.table.view(ALLIES).forms
        game.play(ALLIES, form.prefix + form.plain_lines()[-1])
    assert game.units("Yunnan") == {"China": {"inf": 1, "ftr": 1}}


def test_italys_turn_ends_by_itself_and_follows_germanys_secret_line():
    game = surrendered("On Italian surrender take 2 inf in Italy")
    assert (game.table.waiting_for, game.table.game.mover) == (("USA",), "USA")
    assert game.units("France") == {"Free-Italy": {"arm": 1}}
    assert game.units("Italy") == {"Germany": {"inf": 3, "ic": 1}}
    assert game.units("Morocco-Algeria") == {"Germany": {"ftr": 1}}
    check_export(game.player)
    entries = game.player.locked
    start = sitting(WAVERING, "UK", SURRENDER).table.game
    assert retrace(start, entries).game.state.units == game.table.game.state.units
    check_accounts(start, game.table.game, [event for one in entries for event in one.events])


def test_germany_may_ask_to_pick_its_lot():
    game = surrendered()
    assert game.table.waiting_for == ("Germany",)
    check_export(game.player)
    view = game.table.view(["Germany"])
    assert view.forms[0].rows[-1][0].budget == 6
    greedy = "Germany invokes On Italian surrender take 1 inf in Italy, 1 arm in France"
    assert "worth 5 to 6" in game.refusal(["Germany"], greedy).message
    game.play(["Germany"], view.prompt.choices[1].orders)
    assert game.table.waiting_for == ("USA",)
    assert [(one.space, one.sign) for one in game.table.view(()).markers] == [
        ("Italy", "contested")
    ]
    check_export(game.player)


def test_a_battle_in_contested_land_is_a_choice_and_the_defender_is_asked():
    game = sitting(CONTESTED, "Germany", SURRENDER)
    game.play(AXIS, "Combat:")
    (fight,) = game.table.view(AXIS).prompt.fights
    assert [one.label for one in fight.choices] == ["Do not attack", "Fight", "Fight to the end"]
    game.play(AXIS, fight.choices[2].orders)
    assert game.table.waiting_for == ("UK",)
    game.play(["UK"], game.table.view(["UK"]).prompt.choices[0].orders)
    check_export(game.player)


def test_contested_land_is_offered_in_both_phases_and_never_crossed():
    game = sitting(CONTESTED, "Germany", SURRENDER)
    for section, label in [("Combat movement:", "Attack"), ("Non-combat moves:", "Move there")]:
        game.play(AXIS, section)
        offers = game.offers("France", "arm")
        assert [one.label for one in offers if one.route == ("France", "Italy")] == [label]
        assert not any("Italy" in one.route[1:-1] for one in offers)


def test_a_power_without_its_capital_may_mechanize_and_is_offered_nothing_to_buy():
    position = "Russia: owner Germany / Urals: USSR 1 inf / Advantages: USSR na-mech-conversion"
    game = sitting(position, "USSR", ("national-advantages", "na-mech-conversion"))
    prompt = game.table.view(["USSR"]).prompt
    assert (prompt.placeable, prompt.closed) == ([], "USSR cannot buy until Russia is freed.")
    game.play(["USSR"], "upgrade 1 inf in Urals")
    assert game.units("Urals") == {"USSR": {"mech": 1}}
