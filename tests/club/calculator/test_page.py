import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fieldpost.club.calculator import offers, service
from fieldpost.club.calculator.addresses import address
from fieldpost.club.calculator.drafts import TERMS
from fieldpost.club.calculator.questions import Battle, Left
from fieldpost.club.calculator.spreads import spread
from fieldpost.house_rules.presets import EVERYTHING
from fieldpost.odds import battle_odds, documents, sampling
from fieldpost.odds.questions import Terms
from fieldpost.referee.editions import EDITIONS, rules_for

pytestmark = pytest.mark.django_db


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


@pytest.fixture
def look(client):
    return lambda **terms: client.get(address(**terms))


@pytest.fixture
def change(client):
    """Submit the form for a question with some changes, and say what it then asks."""

    def submit(was, changes):
        fields = {"was": urlsplit(address(**was)).query} | was | changes
        asked = parse_qs(urlsplit(client.get("/odds/", fields).url).query)
        return {name: ";".join(values) for name, values in asked.items()}

    return submit


def test_one_infantry_against_one(look):
    page = words(look(attacker="1 inf", defender="1 inf"))
    assert "Attacker wins 25.0%" in page
    assert "Win 25.0% Both destroyed 12.5% Loss 62.5%" in page
    assert "IPC swing -1.1 Exact" in page
    assert "1 1 inf 25.0% 25.0% 0 nothing 75.0% 100.0%" in page
    assert "Sampled" not in page


@pytest.mark.parametrize(
    ("terms", "armies"),
    [
        ({"edition": "classic", "rounds": 2, "attacker_losses": "ftr"}, ("3 inf, 1 ftr", "3 inf")),
        ({"options": "lhtr", "attacker_technology": "heavy-bombers"}, ("2 bmb", "3 inf, 1 aa")),
        ({"keep_land_unit": True, "bombard": "1 bb"}, ("1 inf, 2 ftr", "UK 2 inf, USA 1 ftr")),
        ({"retreat_aircraft": True, "options": "low-luck"}, ("2 inf, 2 ftr", "4 inf")),
        ({"retreat_at": 2, "defender_losses": "arm"}, ("5 arm", "3 inf, 2 arm")),
        ({"sea": True, "defender_submerges": True}, ("2 ftr", "2 sub, 1 trn (1 inf)")),
    ],
)
def test_every_term_reaches_the_solver(look, terms, armies):
    expected = battle_odds(*armies, **terms)
    battle = "sea" if terms.get("sea") else "land"
    odds = look(attacker=armies[0], defender=armies[1], battle=battle, **terms).context["odds"]
    assert odds["attacker_wins"] == f"{expected.attacker_wins:.1%}"
    assert odds["attacker_loss"] == pytest.approx(expected.attacker_loss)


def test_the_empty_page_and_its_examples(client, look):
    examples = look().context["examples"]
    assert all("Exact" in words(client.get(example)) for example in examples.values())


def test_a_sample_is_never_called_exact(look, monkeypatch):
    def sampled(request, function, battle, large):
        skirmish = battle.terms.skirmish(battle.waves[0], battle.defender)
        (odds,) = sampling.sample_waves([skirmish], battle.check(), battles=100)
        tables = dict.fromkeys(("attacker_survivors", "defender_survivors"), (Left(1, 1, "1 inf"),))
        return [documents.of_battle(odds) | tables]

    monkeypatch.setattr(service, "ask", sampled)
    page = words(look(attacker="1 inf", defender="1 inf"))
    assert re.search(r"Attacker wins \d+% ± 10 .* Sampled, ± 9\.8", page)
    assert "Exact" not in page


def test_waves_raids_and_idle_ships(look):
    page = words(look(attacker="1 inf", defender="1 inf", then=["1 inf"]))
    assert "Wave 1 25.0% 25.0% 62.5%" in page
    assert "Wave 2 " in page
    assert look(attacker="1 inf", defender="1 inf", then=["Japan 1 inf"]).status_code == 200
    raid = words(look(battle="raid", edition="classic", attacker="1 bmb", defender="1 aa"))
    assert "IPCs destroyed 2.9 All return 83.3%" in raid
    landing = {"attacker": "2 inf", "defender": "2 inf", "bombard": "3 bb"}
    assert "Only 2 of the 3 ships bombard" in words(look(edition="aa50", **landing))
    assert "ships bombard:" not in words(look(edition="classic", **landing))


def test_the_cheapest_part_can_be_adopted(client, look):
    found = look(attacker="Japan 9 inf", defender="1 inf", cheapest=90).context["odds"]["cheapest"]
    assert found["spare"] == "5 inf"
    adopted = client.get(found["address"]).context
    assert adopted["said"]["attacker"] == "Japan 4 inf"
    assert adopted["odds"]["attacker_wins"] == found["attacker_wins"]
    assert "Not even the whole" in words(look(attacker="1 inf", defender="9 inf", cheapest=90))


def test_totals_count_support_technology_and_cargo(look):
    def totals(**terms):
        return [tuple(vars(side).values()) for side in look(**terms).context["totals"].values()]

    assert totals(
        attacker="3 inf, 1 art, 1 bmb",
        attacker_technology="heavy-bombers",
        defender="UK 1 ftr, 1 aa, USA 1 ftr",
        defender_technology="USA jet-fighters",
    ) == [(5, 28, 14), (2, 20, 9)]
    assert totals(battle="sea", defender="2 trn (2 inf), 1 ac (2 ftr)")[1] == (5, 64, 13)


@pytest.mark.parametrize(
    ("terms", "error"),
    [
        ({"attacker": "3 <b>zz</b>"}, "<b>zz</b>"),
        ({"attacker": "1 bb"}, "cannot fight on land"),
        ({"attacker": "999 inf, 999 arm"}, "units a side on land, not 1,998"),
        ({"attacker": "1 inf\0"}, "Null characters"),
        ({"rounds": "9" * 30}, "from 1 to 1,000"),
        ({"edition": "pacific"}, "There is no edition"),
        ({"options": "no-such"}, "no-such"),
        ({"attacker_technology": "lasers"}, "lasers"),
        ({"defender_losses": "zz"}, "There is no unit"),
        ({"then": ["1 inf", "2 zz"]}, "Wave 3: There is no unit"),
        ({"then": ["1 inf"] * 6}, "number of waves"),
        ({"cheapest": "nan"}, "Enter a number"),
        ({"battle": "raid"}, "needs a bomber"),
        ({"battle": "raid", "attacker": "1 bmb", "edition": "aa50", "damage": 99}, "damage is"),
    ],
)
def test_a_bad_question_is_refused_without_the_service(look, monkeypatch, terms, error):
    monkeypatch.delattr(service, "ask")
    page = look(**{"attacker": "1 inf", "defender": "7 inf"} | terms)
    assert page.status_code == 400
    assert error in words(page)
    assert "<b>zz" not in page.text
    assert 'value="7 inf"' in page.text


SCRAPS = ["", "0", "-1", "9" * 5000, "\0", "on", "UK", "1 aa", "1 ic", "2 bmb", "1 ac (9 inf)", ","]
SCRAPS += ["UK 1 inf, Japan 1 ftr", "1 trn (1 trn (1 art))", "UK radar", "lhtr", "victory-8", "3"]
SCRAPS += ["Japan radar", "Italy 1 inf"]
NAMES = sorted({name for names in TERMS.values() for name in names} - {"edition", "battle"})
QUESTIONS = st.builds(
    dict,
    st.dictionaries(
        st.sampled_from([*NAMES, "then", "swap", "attacker.inf", "bombard.bb"]),
        st.sampled_from(SCRAPS),
        max_size=3,
    ),
    edition=st.sampled_from([*EDITIONS, "?"]),
    battle=st.sampled_from([*TERMS, "?"]),
)


@pytest.mark.costly
@settings(derandomize=True, deadline=None, max_examples=120, suppress_health_check=HealthCheck)
@given(was=QUESTIONS, now=QUESTIONS)
def test_nothing_that_is_sent_is_a_server_error(client, was, now):
    usual = {"attacker": "2 bmb", "defender": "1 ftr"}
    fields = usual | now | {"was": urlsplit(address(**usual | was)).query}
    assert client.get("/odds/fragment", fields).status_code in (200, 400)


@pytest.mark.parametrize(
    ("before", "counts", "after"),
    [
        ("", {"ftr": 2, "sub": 1}, "2 ftr, 1 sub"),
        ("two subs", {"sub": 2}, "two subs"),
        ("2 sub", {"sub": ""}, None),
        ("2 sub", {"sub": "x", "bb": 5000}, "2 sub, 999 bb"),
        ("UK 1 bb damaged, USA 1 sub", {"bb": 2}, "UK 1 bb damaged, 1 bb, USA 1 sub"),
        ("UK 1 bb damaged, 1 bb, USA 1 sub", {"bb": 1}, "UK 1 bb, USA 1 sub"),
        ("UK 1 trn (2 inf), USA 2 trn", {"trn": 2}, "UK 1 trn (2 inf), USA 1 trn"),
        ("UK 1 sub, 1 bb", {"sub": 0}, "UK 1 bb"),
        ("1 ac (2 ftr)", {"ftr": 1}, "1 ac, 1 ftr"),
    ],
)
def test_steppers_change_an_army_and_keep_the_rest(change, before, counts, after):
    steppers = {f"defender.{kind}": count for kind, count in counts.items()}
    assert change({"battle": "sea", "defender": before}, steppers).get("defender") == after


def test_typing_beats_steppers_that_were_not_touched(change):
    typed = {"attacker": "5 inf, 1 arm", "attacker.inf": 3, "attacker.ftr": 1}
    assert change({"attacker": "3 inf"}, typed)["attacker"] == "5 inf, 1 arm, 1 ftr"


def test_swapping_and_moving_keep_what_has_a_place(change):
    was = {
        "attacker": "Germany 2 inf, 1 art, 1 bmb",
        "defender": "UK 3 inf, 1 aa, USA 1 ftr",
        "attacker_technology": "heavy-bombers",
        "options": "lhtr,low-luck",
    }
    swapped = change(was, {"swap": "on"})
    assert (swapped["attacker"], swapped["defender"]) == ("UK 3 inf, 1 ftr", was["attacker"])
    assert swapped["defender_technology"] == "heavy-bombers"
    classic = change(was, {"edition": "classic"})
    assert (classic["attacker"], classic["options"]) == ("Germany 2 inf, 1 bmb", "low-luck")
    assert "attacker_technology" not in change(was, {"edition": "europe"})
    at_sea = change(was, {"battle": "sea"})
    assert (at_sea["attacker"], at_sea["defender"]) == ("Germany 1 bmb", "USA 1 ftr")
    assert "defender" not in change(was, {"clear": "defender"})


def test_a_power_that_an_edition_lacks_takes_its_technology_away(change, client):
    held = "Italy jet-fighters, heavy-bombers, Germany heavy-bombers"
    was = {"edition": "aa50-1941", "attacker": "1 bmb", "defender": "1 inf"}
    was["attacker_technology"] = held
    assert change(was, {"edition": "revised"})["attacker_technology"] == "Germany heavy-bombers"
    typed = client.get("/odds/", was | {"edition": "revised"})
    assert "Revised has no Italy" in typed.text


def test_only_what_bears_on_a_battle_is_offered(look):
    def names(found):
        return [one.name for one in found]

    assert names(offers.options("revised", "land")) == ["low-luck", "lhtr"]
    assert "escorts-and-interceptors" in names(offers.options("aa50-1942", "raid"))
    assert names(offers.technologies(rules_for("aa50-1941"), "land", "defender")) == ["radar"]
    page = look(battle="raid", options=["ladder", "axis-bid-9"], attacker="1 bmb")
    assert [box.value for box in page.context["options"] if box.ticked] == ["ladder"]


@pytest.mark.parametrize(
    ("attacker", "defender", "large"),
    [
        ("60 inf, 9 ftr", "60 inf, 1 aa", False),
        ("300 inf", "9 inf", True),
        ("40 ftr", "1 aa", True),
    ],
)
def test_which_lane(attacker, defender, large):
    assert service.is_large(Battle((attacker,), defender, Terms()).check()) == large


def test_a_wide_spread_is_pooled_and_still_adds_up():
    outcomes = [Left(0, 0.7, "nothing"), *(Left(n, 0.001, f"{n} inf") for n in range(101, 401))]
    found = spread("Left", "Units", outcomes, "red", 0)
    assert len(found.lines) == 31
    assert [(line.chance, line.at_least) for line in found.lines[-2:]] == [
        ("1.0%", "30.0%"),
        ("70.0%", "100.0%"),
    ]
    assert [column.broken for column in found.chart.columns[:2]] == [True, False]


def test_house_rules_bring_their_units_and_advances(look):
    plain = look(edition="aa50").text
    assert 'value="dogfights"' in plain
    assert 'value="wolf-packs"' not in plain
    assert 'value="partisans"' not in plain
    page = look(
        edition="aa50",
        options="fighter-bombers,national-advantages",
        attacker="1 fb",
        defender="1 inf",
        defender_technology="na-dug-in",
    )
    assert 'name="attacker.fb"' in page.text
    assert 'name="defender_technology" value="na-dug-in" checked' in page.text
    assert "Attacker wins 33.3%" in words(page)


@pytest.mark.parametrize("battle", ["land", "sea", "raid"])
def test_a_link_from_a_game_with_all_house_rules_opens(look, battle):
    page = look(edition="aa50", battle=battle, options=",".join(EVERYTHING), attacker="1 bmb")
    assert page.status_code == 200
