"""The battle roller."""

import random
from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine

from fieldpost import catalogue
from fieldpost.battles import Bout, Plan
from fieldpost.club.games import results
from fieldpost.club.games.models import Game
from fieldpost.club.rolls import books, letters
from fieldpost.club.rolls.models import Battle, Book, Roll
from fieldpost.dice.audit import audit
from fieldpost.dice.sources import KeyedDice, ScriptedDice
from fieldpost.refusal import Refusal
from tests.club.letters import letters_to, text_of

# So large that with any likely dice (all but 1 in 10**9) both sides choose losses and live on.
ARMIES = {"attackers": "60 inf, 40 arm", "defenders": "60 inf, 40 arm"}


@pytest.fixture
def set_up(german, reported):
    def send(**fields):
        form = {"game": reported.number, "turn": "G1", "place": "Karelia", "key": uuid4().hex}
        form |= {"edition": "europe", "ground": "land"} | ARMIES | fields
        return german.post("/dice/battles/new/", form)

    return send


def answer(browser, words="", **fields):
    battle = Battle.objects.latest("pk")
    form = {"step": battle.step, "answer": words} | fields
    return browser.post(f"{battle.get_absolute_url()}answer", form, follow=True)


def suggested(page):
    return [count for _, count in page.context["casualties"]]


def test_a_battle_is_fought_step_by_step_and_mailed_once(set_up, german, soviet):
    set_up()
    assert not Roll.objects.exists()
    page = answer(german, "Roll the first round", entropy="mine")
    assert page.context["ask"].hand == "defender"
    page = answer(german, lose=suggested(page))
    assert "Choose exactly" in answer(german, lose=[0, 0]).text
    assert "Round 1 is over" in answer(german, lose=suggested(page)).text
    assert not letters_to(soviet.member.email, "battle")
    assert "The attacker retreats with" in answer(german, "Retreat").text

    first, second = Roll.objects.all()
    assert [len(row) for row in first.rows + second.rows] == [100, 0, 0, 100]
    assert (first.entropy, first.forces) == ("mine", "60 inf, 40 arm against 60 inf, 40 arm")
    assert second.orders.startswith("Defender: Lose ")
    assert audit(books.signed_book(Book.objects.get())).dice == 200
    assert "Checked" in german.get(second.get_absolute_url()).text
    for player in (german, soviet):
        [letter] = letters_to(player.member.email, "G1: battle in Karelia")
        assert "60 inf, 40 arm against 60 inf, 40 arm" in text_of(letter)
        assert f"60 inf at 1: {str(first.rows[0][:60])[1:-1]}\n" in text_of(letter)
    with time_machine.travel(timedelta(days=1)):
        assert not letters.mail_due_rolls()


def test_fighting_to_the_end_is_one_roll_however_often_it_is_sent(set_up, soviet):
    assert set_up(to_the_end="on", key="once").url == set_up(to_the_end="on", key="once").url
    assert (Roll.objects.count(), Battle.objects.get().waits_for) == (1, "")
    assert len(letters_to(soviet.member.email, "battle")) == 1
    assert "already set up another" in set_up(place="Libya", key="once").text


def test_a_step_is_never_played_twice(set_up, german):
    set_up()
    answer(german, "Roll the first round")
    assert "made already" in answer(german, "Roll the first round", step=0).text
    assert Roll.objects.count() == 1


def test_the_opponent_can_make_the_defenders_choices(set_up, german, soviet, onlooker):
    set_up(ask_defender="on", to_the_end="on")
    assert letters_to(soviet.member.email, "your choice")
    assert "This choice is the defender" in answer(german, "Cheapest first from now on").text
    assert answer(onlooker, "Cheapest first from now on").status_code == 403
    page = answer(soviet, lose=["", ""], loss_order="arm, inf")
    assert not Battle.objects.get().waits_for
    assert next(x.text for x in page.context["report"] if "defender loses" in x.text).endswith(
        "arm."
    )
    assert not letters_to(soviet.member.email, "your choice")


def test_a_battle_that_is_walked_away_from_is_mailed_and_counts_first(set_up, german, soviet):
    set_up()
    answer(german, "Roll the first round")
    with time_machine.travel(timedelta(minutes=61)):
        assert letters.mail_due_rolls()
    assert letters_to(soviet.member.email, "unfinished")
    assert "Battles under way" in soviet.get(Book.objects.get().get_absolute_url()).text

    set_up(attackers="90 arm")
    answer(german, lose=suggested(answer(german, "Roll the first round")))
    first, *again = Roll.objects.all()
    assert [roll.repeats for roll in again] == [first, first]


def test_a_battle_stops_with_its_game(set_up, german, reported):
    set_up()
    results.finish(reported, "Axis", Game.Ending.REPORTED)
    assert "is over" in answer(german, "Roll the first round").text
    assert not Roll.objects.exists()


def test_a_games_own_options_hold(set_up, report_game):
    set_up(game=report_game(options=["low-luck"]).number, attackers="6 inf", to_the_end="on")
    assert Battle.objects.get().report[1]["throws"][0]["who"] == "1 certain"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"attackers": "2 cru"}, "Europe"),
        ({"attackers": "1 bb"}, "cannot fight on land"),
        ({"attackers": "301 inf"}, "at most 300"),
        ({"defenders": "nothing"}, "Nobody defends"),
        ({"edition": "revised"}, "is played under"),
        ({"options": "lhtr"}, "lhtr"),
        ({"game": "", "ask_defender": "on"}, "someone to ask"),
        ({"turn": ""}, "which turn"),
    ],
)
def test_a_faulty_battle_is_refused_before_any_die(set_up, fault, cause):
    assert cause in set_up(**fault, to_the_end="on").context["form"].errors.as_text()
    assert not Book.objects.exists()


@pytest.mark.parametrize(
    ("edition", "leaves"), [("revised", "submerges"), ("classic", "withdraws")]
)
def test_a_submarine_leaves_in_its_editions_way(edition, leaves):
    misses = ScriptedDice({"attacker": [6], "defender": [6]})
    bout = Bout.of(Plan(edition, "1 bb", "1 sub", ground="sea"))
    while (ask := bout.ask()).hand == "attacker":
        bout, _ = bout.after(ask.answers[0], misses)
    bout, told = bout.after(ask.answers[-1], misses)
    assert [line.text for line in told] == [
        f"The defender {leaves} 1 sub.",
        "The attacker is left in the sea zone with 1 bb.",
    ]


@pytest.mark.parametrize("edition", catalogue.EDITIONS)
@pytest.mark.parametrize(
    "armies",
    [
        {
            "attackers": "3 inf, 2 arm, 2 ftr, 1 bmb",
            "defenders": "UK 3 inf, 1 aa, USA 2 inf, 1 ftr",
        },
        {"attackers": "4 inf, 2 ftr", "defenders": "3 inf, 1 bmb", "bombarding": "1 bb"},
        {
            "attackers": "2 sub, 1 bb, 1 trn (2 inf), 1 ftr",
            "defenders": "UK 2 sub, 1 ac (2 ftr), 1 trn (1 arm), 1 trn, USA 1 sub",
            "ground": "sea",
        },
    ],
    ids=["land", "landing", "sea"],
)
def test_any_offered_answer_is_accepted_and_leads_to_an_end(edition, armies):
    plan = Plan(edition, **armies)
    for seed in range(12):
        chance, dice, stored, told = random.Random(seed), KeyedDice(bytes([seed])), "", []
        while ask := (bout := Bout.of(plan, stored, defender_present=seed % 2 == 0)).ask():
            answers = list(ask.answers)
            if ask.losses:
                answers += [bout.losing(ask.losses, [g.suggested for g in ask.losses.units])] * 6
            elif seed > 3:
                answers += answers[:1] * 6
            assert bout.forces
            bout, told = bout.after(chance.choice(answers), dice)
            stored = bout.stored()
        assert told[-1].kind == "outcome"


def test_losses_must_be_units_that_are_there():
    bout = Bout.of(Plan("europe", "2 arm", "1 inf, 3 arm"))
    bout, _ = bout.after(bout.ask().answers[0], ScriptedDice({"attacker": [1], "defender": [6]}))
    with pytest.raises(Refusal, match="exactly 2"):
        bout.losing(bout.ask().losses, [2, 0])
