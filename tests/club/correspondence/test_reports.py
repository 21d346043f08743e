"""Who is sent what, and when."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from fieldpost import atlas
from fieldpost.club.correspondence import desk, reports
from fieldpost.club.mail.models import Letter
from tests.club.correspondence.postbox import picture_in, reply
from tests.club.correspondence.turns import END, PRE_COMBAT, SECRET, TURN
from tests.club.letters import html_of, text_of


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def test_each_part_is_passed_on_and_the_last_has_the_whole_turn(europe, axis, allies):
    allies.send("Openly: OOL Moscow = arm, inf")
    axis.send("OOL Poland = arm, inf")
    parts = []
    for part in (PRE_COMBAT, "Combat:", END):
        axis.send(part)
        (letter,) = allies.collect()
        assert f"cid:{next(p for p in letter.walk() if p['Content-ID'])['Content-ID'][1:-1]}" in (
            html_of(letter)
        )
        parts.append(text_of(letter))
    before, combat, end = parts
    assert "may still change" in before
    assert "Battle in" not in before
    assert "Battle in Bessarabia: Germany 3 inf, 1 arm against USSR 1 inf, 1 arm" in combat
    assert "Round 1: attackers fire (3 inf at 1: " in combat
    assert "attackers fire" not in end
    for told in (
        *("Germany buys 5 inf", "from Hungary to Bessarabia", "The battle in Bessarabia ends"),
        *("2 inf from Germany to Poland", "places 5 inf", "USA          40    40"),
        *("Holds Algeria", "Germany: 7 inf", "OOL Moscow = arm, inf", "It is your move"),
    ):
        assert told in end
    assert "OOL Poland" not in end


def test_with_standing_orders_a_turn_is_one_message_and_one_letter_each(europe, axis, allies):
    allies.send(SECRET)
    assert axis.collect() == []
    (own,) = axis.post(reply(axis.latest, TURN, axis.address))
    (theirs,) = allies.collect()
    assert text_of(theirs).count("The battle in") == 2
    assert f"Secret order 1 was USSR, UK, USA: {SECRET}" in text_of(own)
    assert own["Subject"] == theirs["Subject"] == f"{europe}: Panzer against Katyusha"
    roots = {letter["References"].split()[0] for letter in axis.letters + allies.letters}
    assert len(roots) == 1


def test_one_drawing_serves_all_and_none_is_made_while_orders_are_played(europe, axis, monkeypatch):
    drawings, message = [], reply(axis.latest, TURN, axis.address)
    monkeypatch.setattr(atlas, "draw_png", lambda *chart, **_: drawings.append(chart) or b"a map")
    desk.receive([], message.as_bytes())
    assert drawings == []
    while reports.write_next():
        pass
    reports._drawn.cache_clear()
    assert (len(drawings), Letter.objects.count()) == (1, 2)


def test_in_a_rush_only_answers_have_a_map(europe, axis, allies, monkeypatch):
    monkeypatch.setattr(reports, "GAMES_IN_A_RUSH", 1)
    axis.send(PRE_COMBAT)
    assert picture_in(axis.latest)
    (report,) = allies.collect()
    assert "too busy to draw the map. Reply `map`" in text_of(report)
    assert not any(part["Content-ID"] for part in report.walk())
    allies.send("map")
    assert picture_in(allies.latest)


def test_a_letter_that_is_overtaken_while_it_is_drawn_is_written_afresh(
    europe, axis, allies, monkeypatch
):
    second = reply(axis.latest, "Combat: / " + END, axis.address)
    desk.receive([], reply(axis.latest, PRE_COMBAT, axis.address).as_bytes())
    monkeypatch.setattr(
        atlas, "draw_png", lambda *_, **__: desk.receive([], second.as_bytes()) or b"map"
    )
    assert reports.write_next()
    assert not Letter.objects.exists()
    assert (len(axis.collect()), len(allies.collect())) == (2, 1)


def test_whoever_reported_in_on_the_site_gets_a_letter_to_reply_to(arranged, axis, allies):
    arranged(started=True)
    with later(minutes=6):
        assert "Russia: 3 inf" in text_of(axis.latest)
        assert allies.send("Done").startswith("Your orders were played")


def test_play_in_the_browser_is_gathered(europe, axis, allies, german, soviet):
    allies.collect()
    for orders in (PRE_COMBAT, "Combat:", "Bessarabia: fight to the end"):
        german.order(europe, orders.replace(" / ", "\n"))
    assert axis.collect() == allies.collect() == []
    with later(minutes=6):
        for box in (axis, allies):
            (letter,) = box.collect()
            assert "The battle in Bessarabia ends" in text_of(letter)
        german.order(europe, END.replace(" / ", "\n"))
        (call,) = allies.collect()
        assert "It is your move" in text_of(call)

        # Both are at the board now, so neither is called.
        for browser in (soviet, soviet, soviet, german):
            browser.order(europe, "Done")
        assert axis.collect() == allies.collect() == []
    with later(minutes=12):
        (letter,) = axis.collect()
        assert "The battle in Baltic States" in text_of(letter)
        assert "Germany turn 2: end of turn" in text_of(letter)


@pytest.mark.parametrize(
    ("unwanted", "letters"),
    [([], [1, 1]), (["reports"], [0, 1]), (["moves"], [1, 1]), (["moves", "reports"], [0, 0])],
)
def test_mail_choices_apply_but_not_to_answers(europe, axis, allies, soviet, unwanted, letters):
    soviet.member.unwanted_mail = unwanted
    soviet.member.save()
    counts = []
    for part in (f"{PRE_COMBAT} / Combat:", END):
        axis.send(part)
        counts.append(len(allies.collect()))
    assert counts == letters
    allies.send("help")
    assert "attackers fire" in "".join(map(text_of, allies.letters))


def test_a_club_that_takes_no_mail_still_reports(europe, allies, german, settings):
    settings.REPLY_ADDRESS = ""
    german.order(europe, "Done")
    letter = allies.latest
    assert (letter["Reply-To"], bool(picture_in(letter))) == (None, True)
    assert "It is your move" in text_of(letter)
    assert "Reply" not in text_of(letter)
    assert "Play by mail" not in german.get(f"/games/{europe.number}/about").text


def test_seals_stand_under_a_heading_of_their_own(europe, axis):
    report = axis.send(TURN.replace("Done", "Special instructions: OOL Poland = arm, inf / Done"))
    assert "Special instructions:\n    The Axis seal secret order 1." in report
    assert report.count("  Placing:") == 1
