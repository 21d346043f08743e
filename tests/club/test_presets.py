"""House rules in the club: the picker with no script, presets, auctions and ladders."""

import re

import pytest

from fieldpost.club.defaults import giving
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import administration, matches
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Role
from fieldpost.club.presets import keeping
from fieldpost.house_rules.presets import SHIPPED
from fieldpost.refusal import Refusal
from tests.club.letters import opened, text_of

NEW = "/games/new/?edition=aa50-1941"
((TITLE, EVERYTHING),) = SHIPPED.items()
RULES = [name for name in EVERYTHING if not name.startswith("bid-value")]


def send(browser, **fields):
    end = seating.reserved_chain(browser.member).end
    return browser.post(NEW, {"side": "Axis", "opponent": "anyone", "chain_end": end} | fields)


def ticked(page, name="house"):
    return re.findall(rf'name="{name}" value="([\w-]+)" checked', page.text)


def test_a_setting_counts_only_with_its_rule(german):
    settings = {"bid-value": 6, "advantage-draw": "2 rolled"}
    send(german, house=["partisans", "na-fast-warships"], options=["low-luck"], **settings)
    game = Game.objects.get()
    assert game.options == ["low-luck", "partisans", "na-fast-warships", "advantage-draw-2-rolled"]
    assert game.option_titles == [
        *("Low luck", "Partisans", "Fast warships", "Advantage draw 2 rolled")
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"house": ["land-radar"], "options": ["no-technology"]}, "exclude each other"),
        ({"house": ["turkey-land-bridge"]}, "needs `neutral-forces`"),
        ({"house": ["axis-fund"]}, "Bid value: 6"),
        ({"house": ["axis-fund"], "bid-value": 3, "side": "bid for Axis"}, "fixed or sealed"),
        ({"house": ["axis-fund"], "bid-value": 3, "side": "bid for Allies"}, "exclude each other"),
        ({"house": ["axis-fund"], "bid-value": -1}, "greater than or equal to 0"),
        ({"house": ["partisans", "wolves"]}, "no house rule “wolves”"),
    ],
)
def test_the_club_checks_again_and_keeps_the_ticks(german, fields, words):
    page = send(german, **fields)
    assert words in page.text
    assert ticked(page) == fields["house"][:1]
    assert not Game.objects.exists()


def test_presets_are_saved_loaded_renamed_and_deleted(german, soviet):
    rules = {"house": ["axis-fund", "partisans"], "bid-value": 4}
    page = send(german, save_preset="", preset_name="  <b>East</b>  front ", **rules)
    assert "“&lt;b&gt;East&lt;/b&gt; front” is saved" in page.text
    send(german, save_preset="", preset_name="<B>east</B> front", house=["wolf-packs", "axis-fund"])
    (preset,) = german.member.presets.all()

    half_filled = {"options": ["low-luck"], "opponent": "member", "house": ["partisans"]}
    page = send(german, load_preset=preset.name, **half_filled)
    assert (ticked(page), ticked(page, "options")) == (["axis-fund", "wolf-packs"], ["low-luck"])
    assert 'role="alert"' not in page.text
    assert ticked(send(german, load_preset=TITLE)) == RULES
    assert ticked(send(soviet, load_preset=preset.name)) == []
    assert not Game.objects.exists()

    for deed in ("rename", "delete"):
        assert soviet.post(f"/presets/{preset.pk}/{deed}", {"name": "Mine"}).status_code == 404
    page = german.post(f"/presets/{preset.pk}/rename", {"name": "Wolves"}, follow=True)
    assert 'value="Wolves"' in page.text
    german.post(f"/presets/{preset.pk}/delete")
    assert not german.member.presets.exists()


def test_what_no_preset_can_be(german, monkeypatch):
    page = send(german, save_preset="", preset_name="Half", house=["turkey-land-bridge"])
    assert "needs `neutral-forces`" in page.text
    first, _ = (keeping.save(german.member, name, ["partisans"]) for name in "AB")
    for name in ("b", " ", TITLE.upper(), "x" * 61, "a\0"):
        with pytest.raises(Refusal):
            keeping.rename(first, name)
    monkeypatch.setattr(keeping, "MOST_PRESETS", 2)
    keeping.save(german.member, "a", ["wolf-packs"])
    with pytest.raises(Refusal, match="Delete or replace"):
        keeping.save(german.member, "C", ["partisans"])


def test_an_auction_settles_the_bid_value_of_a_game_with_every_rule(german, soviet):
    Defaults.objects.create(member=soviet.member, losses="inf, art, arm", submarines="escape")
    send(german, house=RULES, side="bid for Axis", opponent="member", nickname="Katyusha")
    game = Game.objects.get()
    count = f"{len(game.house.rules)} house rules"
    assert f"Options: {count}." in text_of(opened(Letter.objects.get()))
    assert "Partisans" not in german.get("/games/?show=open").text + german.get("/").text
    assert "/rules/house-rules/#partisans" in soviet.get(game.get_absolute_url()).text
    arranging.report_in(game.number, german.member, bid=7)
    arranging.report_in(game.number, soviet.member, bid=9)

    game.refresh_from_db()
    assert game.option_titles == [count, "Bid value 7"]
    assert "The Axis fund is worth 7." in german.state(game)["view"]["house_status"]
    assert giving.apply_to_running_games(Defaults.objects.get()) == {game: None}
    assert len(soviet.state(game)["view"]["standing"]) == 2
    refusal = german.send(game, text="Declare: spend fund: 3 inf in Poland").json()["refusal"]
    assert refusal["link"] == "/rules/house-rules/#axis-fund"


@pytest.mark.parametrize("rule_set", ["members", "war"])
def test_a_ladder_keeps_the_rules_of_its_preset(new_officer, german, soviet, rule_set):
    officer = new_officer("Founder", Role.ADMINISTRATOR)
    ladder = administration.add(officer.member, "Everything", "aa50-1941", rule_set)
    preset = keeping.save(officer.member, "Ours", ["axis-fund", "tech-trees", "bid-value-5"])
    fields = ladder.rules.values | {"name": "Everything", "version": 1, "bid-value": 5}
    fields["bid_for"] = "Axis"
    address = f"/ladders/{ladder.slug}/"
    saved = officer.post(f"{address}settings/", fields | {"house": ["axis-fund", "tech-trees"]})
    assert saved.status_code == 302
    preset.delete()

    ladder = Ladder.objects.get(pk=ladder.pk)
    assert ladder.rules.changes.endswith("the house rules to those of the preset “Ours”")
    assert "the preset “Ours”, as it was" in german.get(f"{address}rules/").text
    teams = [german.member], [soviet.member]
    for (member,) in teams:
        matches.join(ladder, member)
    match = matches.begin(ladder, teams, kind=Game.Kind.REFEREED, technology=False)
    fixed = {"bid-value-5"} if rule_set == "war" else set()
    assert {*match.games.first().game.options} == {"axis-fund", "tech-trees"} | fixed

    rules = administration.change_setting(ladder, "options", "tech-trees partisans", reason="")
    assert rules.preset == ""
    assert rules.changes.startswith("the house rules, now with partisans and without axis-fund")
