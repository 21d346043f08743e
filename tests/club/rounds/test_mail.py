from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost.club.talk.models import Remark
from tests.club.correspondence.postbox import Postbox, picture_in, reply
from tests.club.letters import text_of
from tests.club.rounds.table import open_game


@pytest.fixture
def boxes(red, blue, green):
    return [Postbox(one) for one in (red, blue, green)]


def desk(table, player):
    return table.game.player(player.member).desk


def test_guests_report_in_and_decline_by_mail(red, blue, green, boxes):
    game = open_game(red, invited=[blue.member, green.member])
    assert "has not started" in boxes[1].send("A WEU-CEU")
    assert "You have reported in" in boxes[1].send("Dice: mud")
    assert "You do not play" in boxes[2].send("Decline")
    assert [(p.side, p.words) for p in game.players.all()] == [
        ("Red", "first words"),
        ("Blue", "mud"),
    ]


def test_a_round_is_played_by_mail(table, red, boxes):
    first = boxes[0].latest
    assert picture_in(first).decode().startswith(f"Game {table.number} · Round 0")
    home = table.home("Red")
    answer = boxes[0].send(f"Hello, / capital {home} / * Mill {home} / * Castle {home} / Ready")
    assert "one fault, so you are not ready" in answer
    assert "Industry: " in answer
    assert not desk(table, red).ready
    boxes[0].send(f"capital {home} / * Mill {home}")
    assert "You are ready" in boxes[0].send(f"Add / * N {home} / ready.")
    assert desk(table, red).reading.splitlines() == [
        f"capital {home}",
        f"* Mill {home}",
        f"* N {home}",
    ]
    boxes[1].send("Ready")
    report = boxes[2].send("Done")
    assert table.round == 1
    assert f"card: {table.position.players['Green'].hand[0]}" in report
    assert f"* Mill {home}" in text_of(boxes[1].latest)

    late = boxes[0].send("# 1 I to Blue", to=first)
    assert "You answered a letter of round 0" in late
    assert desk(table, red).text == ""


def test_chatter_and_a_check_leave_the_orders_alone(under_way, red, boxes):
    boxes[0].send("# 1 I to Malte")
    assert "No order was found" in boxes[0].send("That suits me, let us do it.")
    assert "# 2 I to Blue" in boxes[0].send("check / # 2 I to Iron Duchess")
    assert "To Blue:" in boxes[0].send("help")
    assert "card: " in boxes[0].send("status")
    assert desk(under_way, red).reading == "# 1 I to Green"
    boxes[0].send("No orders")
    assert desk(under_way, red).reading == ""


def test_players_negotiate_by_mail(under_way, red, blue, boxes):
    boxes[1].collect()
    boxes[0].send("# 1 I to Blue / To iron duchess: A pact? / It is a good one. / To all: Peace!")
    said = [(remark.channel.is_public, remark.text) for remark in Remark.objects.order_by("pk")]
    assert said == [(False, "A pact?\nIt is a good one."), (True, "Peace!")]
    assert desk(under_way, red).reading == "# 1 I to Blue"
    (letter,) = (one for one in boxes[1].collect() if "A pact?" in text_of(one))
    assert "To Jonny:" in text_of(letter)
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert "to Jonny (Red) in private" in boxes[1].send("To Red: Agreed.", to=letter)
    assert "Agreed." in red.get(f"{under_way.address}talk/state").text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("To Blue: A pact? / # 1 I to Green", "looks like your orders"),
        ("To Blue: A pact? / Ready", "looks like your orders"),
        ("To Blue: Yes. / To Pink: No.", "one of Blue (Iron Duchess), Green (Malte)"),
        ("Ready / Not ready / To all: Hm.", "exclude each other"),
    ],
)
def test_a_message_that_might_go_astray_does_nothing(under_way, boxes, text, words):
    assert words in boxes[0].send(text)
    assert not Remark.objects.exists()


def test_a_vote_that_ends_the_round_loses_no_orders(under_way, red, blue, green, boxes):
    for one in (blue, green):
        under_way.do(one, "vote", motion="pause")
    under_way.all_ready()
    under_way.do(blue, "vote", motion="resume")
    answer = boxes[0].send("Resume / # 1 I to Blue / Ready")
    assert "Red sends Blue 1 I" in answer
    assert (under_way.round, desk(under_way, red).ready) == (2, False)


def test_voting_and_resigning_by_mail(under_way, boxes):
    assert "You have voted to pause" in boxes[0].send("Pause")
    assert "taken back" in boxes[0].send("Play on")
    boxes[1].send("Pause / Draw")
    assert "Round 1, paused" in boxes[2].send("pause")
    earlier = boxes[2].latest
    answer = boxes[2].send("I resign.")
    assert "You have resigned" in answer
    assert "card:" not in answer
    assert "Green" not in under_way.game.sitting.names()
    assert boxes[2].post(reply(earlier, "status", boxes[2].address)) == []
