"""The odds of attacks on real boards, against those of the same battle put in words."""

import pytest

from fieldpost.dice.sources import ScriptedDice
from fieldpost.odds import battle_odds, raid_odds, sampling
from fieldpost.odds.attacks import Raid, attacks_in
from fieldpost.odds.forecasts import Position, forecast
from fieldpost.odds.posing import pose
from fieldpost.referee import replay
from fieldpost.referee.live.trial import after_moves
from fieldpost.referee.notation.body import BodyReader
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import EndPhase
from fieldpost.referee.play import apply
from fieldpost.referee.state import Phase
from tools.random_player import RandomGame

FIGURES = ("attacker_wins", "defender_wins", "both_destroyed", "takes", "swing")


def planned(edition, power, spaces, moves, head=""):
    position = "\n".join(f"  {space}" for space in spaces)
    text = (
        f"Edition: {edition}\n{head}\nStart: {power} round 2\nBoard: empty\nPosition:\n{position}\n"
        f"{power} turn 2\nCombat movement:\nPause\n"
    )
    game = replay(text).game
    game.state.live = True
    return after_moves(game, moves)


def play(game, text, attacker=(6,), defender=(6,)):
    dice = ScriptedDice({"attacker": attacker, "defender": defender})
    for order in text.splitlines():
        if order == "End phase":
            game = apply(game, EndPhase(), dice)
        else:
            (line,) = BodyReader(game.rules, game.state.phase, None).read(clean_lines(order))
            game = apply(game, line.item, dice)
    return game


def attack_on(game, space):
    (attack,) = (one for one in attacks_in(game) if one.space == space)
    return attack


def figures(odds):
    return pytest.approx([getattr(odds, name) for name in FIGURES], abs=1e-9)


def asked(attack):
    """The answer to the question that the calculator is given."""
    terms = pose(attack)
    kind = terms.pop("battle")
    return raid_odds(**terms) if kind == "raid" else battle_odds(sea=kind == "sea", **terms)


def agrees(attack, *armies, **terms):
    found = figures(attack.odds())
    said = battle_odds(*armies, attack.game.rules.edition, **terms)
    assert [getattr(said, name) for name in FIGURES] == found
    assert [getattr(asked(attack), name) for name in FIGURES] == found


def comes_true(attack, battles=500):
    """The referee's own frequencies, within four standard errors."""
    odds, seen = attack.odds(), sampling.sample(attack.game, attack.space, attack.clash, battles)
    assert odds.exact
    for name in FIGURES[:-1]:
        assert getattr(seen, name) == pytest.approx(getattr(odds, name), abs=2 / battles**0.5)


LANDINGS = {
    "classic": ("North Sea SZ", "Western Europe"),
    "europe": ("English Channel", "France"),
    "revised": ("SZ 7", "Western Europe"),
    "aa50-1941": ("SZ 7", "France"),
}


def landing(edition, afloat="", head=""):
    zone, beach = LANDINGS[edition]
    spaces = [
        "United Kingdom: UK 1 bmb",
        f"{zone}: UK 1 trn (2 inf), 1 bb{afloat}",
        f"{beach}: Germany 2 inf, 1 aa",
    ]
    moves = f"2 inf from {zone} to {beach}\n1 bmb from United Kingdom to {beach} via {zone}"
    return planned(edition, "UK", spaces, moves, head), zone, beach


@pytest.mark.parametrize("edition", LANDINGS)
@pytest.mark.parametrize("low_luck", [False, True])
def test_a_landing_has_its_bombardment_and_meets_the_gun(edition, low_luck):
    game, _, beach = landing(edition, head="Options: low-luck" * low_luck)
    attack = attack_on(game, beach)
    armies = "UK 2 inf, 1 bmb", "Germany 2 inf, 1 aa"
    agrees(attack, *armies, bombard="1 bb", low_luck=low_luck)
    comes_true(attack)
    assert attack.caveats == ()


@pytest.mark.parametrize("edition", LANDINGS)
def test_a_sea_battle_comes_first_with_the_cargo_at_stake_and_no_bombardment(edition):
    game, zone, beach = landing(edition, "; Germany 1 bb")
    agrees(attack_on(game, zone), "UK 1 trn (2 inf), 1 bb", "Germany 1 bb", sea=True)
    agrees(attack_on(game, beach), "UK 2 inf, 1 bmb", "Germany 2 inf, 1 aa")
    assert attack_on(game, beach).caveats == ("sea battle first",)


def test_once_the_sea_battle_is_settled_only_what_survived_lands():
    game, zone, beach = landing("classic", "; Germany 1 bb")
    order = f"End phase\n{zone}: OOL = bb, trn\n{zone}: fight to the end"
    won, lost = play(game, order, attacker=[1]), play(game, order, defender=[1])
    agrees(attack_on(won, beach), "UK 2 inf, 1 bmb", "Germany 2 inf, 1 aa")
    agrees(attack_on(lost, beach), "UK 1 bmb", "Germany 2 inf, 1 aa")
    assert attack_on(won, beach).caveats == attack_on(lost, beach).caveats == ()


def test_a_submarine_that_is_ignored_does_not_silence_the_ships():
    game, _, beach = landing("aa50-1941", "; Germany 1 sub")
    (attack,) = attacks_in(game)
    agrees(attack, "UK 2 inf, 1 bmb", "Germany 2 inf, 1 aa", bombard="1 bb")
    assert (attack.space, attack.caveats) == (beach, ())


def test_a_ship_bombards_one_of_two_landings():
    spaces = [
        "SZ 6: UK 2 trn (1 inf), 1 bb",
        "Norway: Germany 1 inf",
        "Western Europe: Germany 1 inf",
    ]
    game = planned(
        "revised", "UK", spaces, "1 inf from SZ 6 to Norway\n1 inf from SZ 6 to Western Europe"
    )
    assert [one.caveats for one in attacks_in(game)] == [("shared bombardment",)] * 2
    game = play(game, "End phase\nNorway: bombard with 1 bb")
    agrees(attack_on(game, "Norway"), "UK 1 inf", "Germany 1 inf", bombard="1 bb")
    agrees(attack_on(game, "Western Europe"), "UK 1 inf", "Germany 1 inf")
    assert [one.caveats for one in attacks_in(game)] == [(), ()]


def test_a_gun_that_was_blitzed_still_fires_at_aircraft_on_their_way():
    spaces = [
        "Eastern Europe: Germany 1 arm, 1 bmb",
        "Karelia S.S.R.: USSR 1 aa",
        "Russia: USSR 1 inf",
    ]
    moves = "\n".join(
        f"1 {kind} from Eastern Europe to Russia via Karelia" for kind in ("arm", "bmb")
    )
    game = planned("classic", "Germany", spaces, moves)
    assert game.state.owners["Karelia S.S.R."] == "Germany"
    attack = attack_on(game, "Russia")
    assert attack.caveats == ("guns on the way",)
    agrees(attack, "Germany 1 arm, 1 bmb", "USSR 1 inf")
    shot_down = attack_on(play(game, "End phase", defender=[1]), "Russia")
    assert shot_down.caveats == ()
    agrees(shot_down, "Germany 1 arm", "USSR 1 inf")


def test_paratroopers_fall_with_their_bomber():
    spaces = ["Poland: Germany 2 inf, 2 bmb", "East Poland: USSR 1 inf, 1 aa"]
    head = "Technology: Germany paratroopers, USSR radar"
    game = planned("aa50-1941", "Germany", spaces, "2 bmb (1 inf) from Poland to East Poland", head)
    attack = attack_on(game, "East Poland")
    assert attack.clash.paratroopers == 2
    comes_true(attack, 1500)
    assert attack.odds().attacker_wins < asked(attack).attacker_wins - 0.05


def test_an_allys_fighters_are_cargo_in_an_attack_and_fight_in_a_defence():
    spaces = ["SZ 8: UK 1 ac (USA 2 ftr), 1 des", "SZ 7: Germany 1 ac (Japan 1 ftr)"]
    attack = attack_on(planned("revised", "UK", spaces, "1 ac, 1 des from SZ 8 to SZ 7"), "SZ 7")
    odds = attack.odds()
    said = battle_odds("UK 1 ac, 1 des", "Germany 1 ac, Japan 1 ftr", sea=True)
    assert odds.attacker_wins == pytest.approx(said.attacker_wins)
    sunk = 1 - odds.attacker_survivors.expected["ac"]
    assert odds.attacker_loss == pytest.approx(said.attacker_loss + 20 * sunk)
    comes_true(attack)


def test_defenders_of_two_powers_keep_their_own_technology():
    spaces = ["West Russia: Germany 4 inf, 2 bmb", "Russia: USSR 2 inf, 1 ftr; UK 1 ftr"]
    head = "Technology: Germany heavy-bombers, UK jet-fighters"
    game = planned("revised", "Germany", spaces, "4 inf, 2 bmb from West Russia to Russia", head)
    agrees(
        attack_on(game, "Russia"),
        "Germany 4 inf, 2 bmb",
        "USSR 2 inf, 1 ftr, UK 1 ftr",
        attacker_technology="heavy-bombers",
        defender_technology="UK jet-fighters",
    )
    (told,) = forecast(Position.of(game))
    assert told.takes_keeping == pytest.approx(
        attacks_in(game, keep_land_unit=True)[0].odds().takes
    )
    assert told.takes_keeping > told.takes
    assert sum(told.outcomes.values()) == pytest.approx(1)


def test_empty_land_is_taken_by_troops_and_not_by_aircraft():
    spaces = ["West Russia: Germany 1 inf, 1 ftr"]
    moves = "1 inf from West Russia to Archangel\n1 ftr from West Russia to Caucasus"
    told = forecast(Position.of(planned("revised", "Germany", spaces, moves)))
    assert {one.space: one.takes for one in told} == {"Archangel": 1, "Caucasus": 0}


def test_a_raid_with_escorts():
    spaces = [
        "Baltic States: owner Germany; Germany 2 bmb, 2 ftr",
        "Leningrad: USSR 1 ic, 1 aa, 2 ftr",
    ]
    escorted = planned(
        "europe",
        "Germany",
        spaces,
        "2 bmb from Baltic States to Leningrad bombing\n"
        "2 ftr from Baltic States to Leningrad escorting",
    )
    raid = attack_on(escorted, "Leningrad")
    assert isinstance(raid, Raid)
    assert raid.caveats == ("interceptors",)
    value, cash = escorted.board["Leningrad"].value, escorted.state.cash["USSR"]
    said = raid_odds(
        "Germany 2 bmb, 2 ftr", "USSR 2 ftr, 1 aa", edition="europe", value=value, cash=cash
    )
    asking = play(escorted, "End phase\nLeningrad: fight")
    assert asking.turn.question.kind == "intercept"
    for odds in (raid.odds(), asked(raid), attack_on(asking, "Leningrad").odds()):
        assert (odds.harm, odds.swing) == (pytest.approx(said.harm), pytest.approx(said.swing))


def test_a_raid_on_a_damaged_factory_can_do_only_what_is_left():
    spaces = ["United Kingdom: UK 1 bmb", "Germany: Germany 1 ic; damage 18"]
    game = planned("aa50-1941", "UK", spaces, "1 bmb from United Kingdom to Germany bombing")
    (told,) = forecast(Position.of(game))
    assert (told.harm, told.harm_in) == (pytest.approx(11 / 6), "damage")
    assert asked(attack_on(game, "Germany")).expected_harm == pytest.approx(11 / 6)


@pytest.mark.parametrize("edition", ["revised", "aa50-1941"])
def test_between_rounds_the_gun_is_silent_and_the_fallen_are_gone(edition):
    spaces = ["Archangel: owner Germany; Germany 3 inf, 1 ftr", "Russia: USSR 3 inf, 1 aa"]
    game = planned(edition, "Germany", spaces, "3 inf, 1 ftr from Archangel to Russia")
    resting = play(game, "End phase\nRussia: fight", attacker=[1, 6, 6, 6])
    assert resting.turn.question.kind == "retreat"
    attack = attack_on(resting, "Russia")
    assert attack.begun
    agrees(attack, "Germany 3 inf, 1 ftr", "USSR 2 inf")
    comes_true(attack)
    choosing = play(game, "End phase\nRussia: fight", defender=[6, 1, 6, 6])
    assert choosing.turn.question.kind == "losses"
    assert attacks_in(choosing) == []


def test_a_battleship_that_was_hit_stays_damaged_between_rounds():
    spaces = ["SZ 8: UK 1 bb", "SZ 7: Germany 1 des"]
    game = planned("revised", "UK", spaces, "1 bb from SZ 8 to SZ 7")
    resting = play(game, "End phase\nSZ 7: fight", defender=[1])
    agrees(attack_on(resting, "SZ 7"), "UK 1 bb damaged", "Germany 1 des", sea=True)


def test_no_odds_while_the_defender_has_yet_to_answer_a_volley_that_missed():
    spaces = ["English Channel: UK 1 des; Germany 1 sub", "United Kingdom: UK 1 ftr"]
    game = planned("europe", "UK", spaces, "1 ftr from United Kingdom to English Channel")
    game = play(game, "End phase\nEnglish Channel: fight\nEnglish Channel: Germany OOL = sub")
    assert game.turn.battle.step == "defenders submerge"
    assert attacks_in(game) == []


@pytest.mark.parametrize("edition", LANDINGS)
def test_every_attack_of_a_random_game_is_the_battle_that_its_link_asks_about(edition):
    compared = 0
    for step in RandomGame(edition, (), seed=3).play(rounds=1):
        game = step.after.game
        if game.state.phase not in (Phase.COMBAT_MOVEMENT, Phase.COMBAT):
            assert attacks_in(game) == []
            continue
        for attack, told in zip(attacks_in(game), forecast(Position.of(game)), strict=True):
            said, compared = asked(attack), compared + 1
            if told.kind == "raid":
                assert told.harm == pytest.approx(said.expected_harm)
            elif not attack.clash.paratroopers:
                assert told.takes == pytest.approx(said.takes, abs=1e-9), pose(attack)
    assert compared > 20
