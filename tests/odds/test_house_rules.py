"""Odds under house rules, against small battles worked out on paper (model-labelled)."""

from dataclasses import replace

import pytest

from fieldpost.odds import Refusal, battle_odds, raid_odds, sampling
from fieldpost.odds.attacks import attacks_in
from fieldpost.odds.chronicle import Chronicle
from fieldpost.odds.forecasts import Position, forecast
from fieldpost.odds.posing import pose
from fieldpost.referee import events
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.points import battle as points
from tests.odds.test_attacks import asked, attack_on, planned, play

SAMPLES = 400


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(sampling, "MOST", SAMPLES)


def duel(attack, defence):
    """That one unit outlives another, at these values."""
    hit, miss = attack / 6, 1 - defence / 6
    return hit * miss / (1 - (1 - hit) * miss)


def under(options, attacker, defender, ours="", theirs="", **terms):
    held = {"attacker_technology": ours, "defender_technology": theirs}
    return battle_odds(attacker, defender, "aa50", options=options, **held, **terms)


def near(chance):
    """Within three and a half standard errors."""
    return pytest.approx(chance, abs=3.5 * (chance * (1 - chance) / SAMPLES) ** 0.5)


@pytest.mark.parametrize(
    ("options", "armies", "sea", "wins"),
    [
        ("russia-restricted", ("1 arm", "USSR 1 arm"), False, duel(3, 2)),
        ("russia-restricted", ("1 arm", "UK 1 inf"), False, duel(3, 2)),
        ("na-dug-in", ("1 arm", "1 inf", "", "na-dug-in"), False, duel(3, 3)),
        ("air-jet-fighters", ("1 ftr", "1 inf, 1 aa", "air-jet-fighters"), False, duel(4, 2)),
        ("dogfights, both-retreat, fighter-bombers", ("1 fb", "1 inf"), False, duel(3, 2)),
        ("wolf-packs", ("1 sub", "1 des"), True, duel(2, 2)),
        ("cruiser-asw", ("1 sub", "1 cru"), True, duel(2, 3)),
        ("sea-asw", ("1 ftr", "1 sub", "sea-asw"), True, 1),
        ("sea-aa-cruisers", ("1 des", "1 cru", "", "sea-aa-cruisers"), True, duel(2, 3)),
        ("d-day", ("UK 1 arm", "Germany 1 inf"), False, duel(3, 2)),
    ],
)
def test_exact_where_a_rule_leaves_a_battle_alone_or_only_changes_values(
    options, armies, sea, wins
):
    odds = under(options, *armies, sea=sea)
    assert odds.exact
    assert odds.attacker_wins == pytest.approx(wins)


@pytest.mark.parametrize(
    ("options", "armies", "terms", "wins"),
    [
        ("russia-restricted", ("1 arm", "1 inf"), {}, 5 / 6 * (1 / 2 + duel(3, 2) / 2)),
        ("dogfights", ("1 ftr", "1 bmb"), {}, duel(3, 1)),
        ("dogfights", ("1 bmb", "1 ftr"), {}, duel(1, 3)),
        # In each round the tank hits on 1 to 3, stays on 4, and leaves on 5 or 6.
        ("soviet-winter", ("1 arm", "1 inf"), {}, 1 / 2 * (1 / 2 + 1 / 6 * 3 / 8)),
        (
            "sea-aa-cruisers",
            ("1 bmb", "1 cru", "", "sea-aa-cruisers"),
            {"sea": True},
            5 / 6 * duel(4, 3),
        ),
        (
            "sea-super-battleships",
            ("1 bb damaged", "1 bb damaged", "sea-super-battleships"),
            {"sea": True},
            (5 / 6) / (1 - 1 / 6 * 1 / 3),
        ),
        ("wolf-packs", ("2 sub", "1 des"), {"sea": True, "rounds": 1}, 3 / 4),
    ],
)
def test_sampled_where_it_changes_more(options, armies, terms, wins):
    odds = under(options, *armies, **terms)
    assert odds.samples == SAMPLES
    assert odds.attacker_wins == near(wins)


def test_what_a_super_battleship_shells_does_not_fire_back():
    odds = under("tech-trees", "1 inf", "1 inf", "sea-super-battleships", bombard="1 bb")
    assert odds.exact
    assert odds.attacker_wins == pytest.approx(5 / 6 + duel(1, 2) / 6)


def test_allies_attack_together_only_under_a_rule_that_lets_them():
    army = "UK 1 ftr, USA 1 ftr"
    odds = under("d-day", army, "1 inf", "USA jet-fighters", rounds=1)
    assert odds.exact
    assert odds.attacker_wins == pytest.approx(1 - 1 / 2 * 1 / 3)
    flak = under("d-day", army, "1 inf, 1 aa", "USA jet-fighters", rounds=1)
    assert not flak.exact
    assert flak.attacker_wins == near(
        1 - (1 - 5 / 12) * (1 - 5 / 9) - 1 / 3 * (1 / 12 + 1 / 9) * 5 / 6
    )
    with pytest.raises(Refusal, match="one power"):
        under("", army, "1 inf")


def east_poland(options, defenders="1 inf", more=()):
    spaces = ["Poland: Germany 1 arm", f"East Poland: USSR {defenders}", *more]
    move = "1 arm from Poland to East Poland"
    return planned("aa50-1941", "Germany", spaces, move, f"Options: {options}")


def test_a_plug_that_does_not_say_what_it_touches_is_never_ignored():
    game = east_poland("low-luck")
    harmless = {
        points.combat_values: (lambda _, fight, hand: dict.fromkeys(fight.sides["defender"], 0),)
    }
    (attack,) = attacks_in(Game(replace(game.rules, plugs=harmless), game.state))
    odds = attack.odds()
    assert (odds.exact, odds.attacker_wins) == (False, 1)


@pytest.mark.parametrize(
    ("options", "more", "caveats"),
    [
        ("soviet-winter", (), ("standing orders",)),
        ("both-retreat", (), ("standing orders",)),
        ("fighter-bombers", ("Belorussia: USSR 1 fb",), ("standing orders",)),
        ("fighter-bombers, russia-restricted", (), ()),
    ],
)
def test_the_board_uses_no_secret_and_says_where_one_could_matter(options, more, caveats):
    attack = attack_on(east_poland(options, more=more), "East Poland")
    assert attack.caveats == caveats
    for odds in (attack.odds(), asked(attack)):
        assert odds.exact
        assert odds.takes == pytest.approx(duel(3, 2))


def test_once_the_winter_is_called_the_board_counts_it():
    game = play(east_poland("soviet-winter"), "End phase\nUSSR invokes Winter")
    attack = attack_on(game, "East Poland")
    assert (attack.caveats, pose(attack)["options"]) == ((), ["soviet-winter"])
    assert attack.odds().takes == near(9 / 32)


def test_an_army_that_is_still_to_be_rolled_has_no_odds():
    spaces, move = ["France: Germany 1 arm"], "1 arm from France to Spain"
    game = planned("aa50-1941", "Germany", spaces, move, "Options: neutral-forces")
    (told,) = forecast(Position.of(game))
    assert "not known" in told.refusal


def test_after_escorts_have_fought_the_gun_fires_only_at_bombers():
    odds = raid_odds(
        "1 bmb, 1 ftr", "1 aa, 1 ftr", value=9, edition="aa50", options="fighter-escorts"
    )
    assert odds.exact
    assert odds.attacker_loss == pytest.approx(10 / 3 + 12 / 6)
    assert odds.defender_loss == pytest.approx(10 / 6)
    assert odds.expected_harm == pytest.approx(5 / 6 * 3.5)


def test_heavy_bombers_against_an_underground_factory():
    odds = raid_odds(
        "1 bmb",
        "nothing",
        value=1,
        cash=2,
        edition="aa50",
        options="tech-trees",
        attacker_technology="air-heavy-bombers",
        defender_technology="land-underground-factories",
    )
    assert odds.harm == pytest.approx([1 / 6, 2 / 6, 3 / 6])
    assert odds.expected_plunder == pytest.approx(11 / 6)


def test_an_atomic_raid_is_sampled():
    head = "Options: air-atomic-bomb\nTechnology: Germany air-atomic-bomb"
    spaces = ["Poland: Germany 1 bmb", "Karelia S.S.R.: USSR 1 ic"]
    move = "1 bmb from Poland to Karelia atomic-bombing"
    odds = attack_on(planned("aa50-1941", "Germany", spaces, move, head), "Karelia S.S.R.").odds()
    assert not odds.exact
    assert odds.harm == [0, near(1 / 6), near(5 / 6)]


def test_luck_reads_research_in_a_tree_and_the_raid_after_it():
    chronicle = Chronicle(rules_for("aa50-1941", ("tech-trees",)))
    happened = [
        events.Researched("Germany", "air research", [6], True, 0),
        events.Bombed("Russia", "USSR", "raid", [2, 5], 2, 5),
    ]
    chronicle.read(1, "Germany turn 1", happened)
    assert (chronicle.strikes[1].scored, chronicle.strikes[1].expected) == (7, pytest.approx(7))
