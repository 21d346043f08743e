"""What a message does to a game, and what its writer is told."""

import pytest

from fieldpost import catalogue
from fieldpost.club.correspondence import desk, orders
from fieldpost.club.correspondence.models import Receipt
from fieldpost.club.games.models import Game, LogEntry, Snapshot, Submission
from fieldpost.club.lobby import arranging
from fieldpost.dice.verifiable import Chain
from tests.club.correspondence.postbox import Postbox, lines_under, picture_in, reply
from tests.club.correspondence.turns import END, PRE_COMBAT, SECRET, TURN
from tests.club.letters import text_of

PLAYED, STALE = "Your orders were played.", "the game has moved on"


def stored():
    return [list(model.objects.values()) for model in (Submission, LogEntry, Snapshot)]


def status():
    return Game.objects.get().status


def test_sealed_bids_and_shares_in_the_dice(arranged, axis, allies):
    game = arranged(edition="europe", bid_for="Allies")
    assert game.dice.end in text_of(axis.latest)
    assert game.draw.seal in text_of(axis.latest)
    assert "Bid what you would need" in axis.send("Report in")
    assert "Line 2" in axis.send("Bid 3 / Bid 4")
    assert "Bid 371" in axis.send("check / Bid 371")
    assert not game.bids.exists()

    assert "It is sealed" in axis.send("Bid 371 / Dice: mud and  frost")
    axis.send("My bid is 373")
    assert not any("373" in text_of(letter).split() for letter in allies.collect())
    allies.send("bid: 9")
    game = Game.objects.get()
    assert (game.bid, game.entropy_words["Axis"]) == (9, "mud and frost")
    assert "no more sealed bids" in allies.send("Bid 8")
    assert axis.send(lines_under(axis.latest, "end with Done:")).startswith(PLAYED)
    assert status() == "Allies cash advance"


def test_a_fault_changes_nothing_and_its_correction_is_not_stale(europe, axis, allies):
    report, before = axis.latest, stored()
    wrong = TURN.replace("3 inf,", "9 inf,").replace("inf in Germany", "inf in Narnia")
    answer = axis.send(wrong.replace("States", "Stated"))
    assert "2 faults" in answer
    assert "struck out. Mend it, or leave it out.\n\n  9 inf, 1 arm from Hungary" in answer
    assert "Line 8: " in answer
    assert "Line 4: `Baltic Stated` was read as Baltic States" in answer
    assert (stored(), allies.collect(), picture_in(axis.latest)) == (before, [], None)
    assert axis.send(TURN, to=report).startswith(PLAYED)


def test_check_shows_the_reading_and_plays_nothing(europe, axis):
    before = stored()
    answer = axis.send(f"Check: / {TURN.replace('3 inf', '3 infantry')}")
    assert "no fault" in answer
    assert "3 inf, 1 arm from Hungary to Bessarabia" in answer
    assert "Round 1: " not in answer
    assert "Line 3: " in axis.send("check / Germany turn 1 / Purchases: 99 bb")
    assert stored() == before


def test_help_and_status(europe, axis, allies):
    allies.send(SECRET)
    assert "Standing orders settle" in axis.send("help")
    assert SECRET in allies.send("STATUS")
    answer = axis.send("map / Done")
    assert "was not played" in answer
    assert "Poland: 6 inf" in answer
    assert SECRET not in answer
    assert picture_in(axis.latest)


def test_the_example_in_the_help_can_be_played(europe, axis):
    axis.send("help")
    turn = lines_under(axis.latest, "one part of it at a time:").replace("turn 2", "turn 1")
    assert axis.send(turn).startswith(PLAYED)


def test_the_same_message_twice_plays_once(europe, allies, axis):
    axis.send("Done")
    message = reply(allies.latest, "Done", allies.address, **{"In-Reply-To": "", "References": ""})
    assert len(allies.post(message)) == 1
    assert allies.post(message) == []
    assert status() == "Round 1, UK: purchases"


def test_a_message_that_cannot_be_filed_leaves_nothing_behind(europe, axis, monkeypatch):
    before, message = stored(), reply(axis.latest, TURN, axis.address)
    with monkeypatch.context() as broken:
        broken.setattr(Receipt, "save", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            desk.receive([], message.as_bytes())
    assert stored() == before
    assert text_of(axis.post(message)[0]).startswith(PLAYED)


def test_a_failure_of_the_club_is_answered_and_undone(europe, axis, monkeypatch):
    before = stored()
    monkeypatch.setattr(orders, "_played", lambda *_, **__: 1 / 0)
    assert "The club failed" in axis.send(TURN)
    assert stored() == before


def test_a_turn_in_three_replies_to_one_letter(europe, axis):
    report = axis.latest
    for part in (PRE_COMBAT, "Combat:", END):
        assert axis.send(part, to=report).startswith(PLAYED)
    assert status() == "Round 1, USSR: purchases"


def test_a_stale_reply_is_told_what_has_happened(europe, axis, allies):
    axis.send(TURN)
    first = allies.latest
    allies.send("Purchases: 2 art / Placing: 2 art in Moscow / Done")
    before = stored()
    for late in ("Done", "USSR turn 1 / Done"):
        answer = allies.send(late, to=first)
        assert STALE in answer
        assert "USSR places 2 art in Moscow" in answer
    assert stored() == before
    assert "Your standing orders" in allies.send("OOL Moscow = art, inf", to=first)
    assert "one fault" in allies.send("OOL Narnia = art, inf", to=first)
    assert allies.send("UK turn 1 / Done", to=first).startswith(PLAYED)


def test_the_defender_is_shown_all_attacks_and_answers_with_the_lines_given(europe, axis, allies):
    allies.send("Contact me for OOL")
    earlier = allies.latest
    assert "2 inf from Germany to Poland" in axis.send(TURN)
    question = allies.latest
    assert "Baltic States: Germany 4 inf, 1 art against USSR 3 inf" in text_of(question)
    assert "Germany to Poland" not in text_of(question)

    # Written without knowing of the attacks, these are no answer to them.
    allies.send("OOL Moscow = inf", to=earlier)
    assert STALE in allies.send("Ready", to=earlier)
    assert status() == "Round 1, Germany: combat"
    allies.send(lines_under(question, "what is lost first."), to=question)
    assert status() == "Round 1, USSR: purchases"


@pytest.mark.parametrize("asked", [False, True])
def test_orders_that_stop_at_the_dice_say_what_is_left(begun, axis, allies, asked, monkeypatch):
    # Fixed dice, with which one infantry does not take West Russia.
    chain = {"secret": b"fixed", "end": Chain(b"fixed").end.hex()}
    monkeypatch.setattr(arranging, "new_chain", lambda: chain)
    game = begun(edition="revised")
    if asked:
        axis.send("Contact me for OOL")
        allies.browser.member.unwanted_mail = ["moves", "reports"]
        allies.browser.member.save()
    allies.send(
        "Combat movement: 1 inf from Russia to West Russia / Non-combat moves: / "
        "1 inf from Archangel to West Russia / Done"
    )
    if asked:
        axis.browser.order(game, "Germany is ready")
    left = lines_under(allies.latest, "This is what is left:")
    assert left == "  Non-combat moves:\n    1 inf from Archangel to West Russia\n  Done\n"
    assert allies.send(left.replace("to West Russia", "to Russia")).startswith(PLAYED)


@pytest.mark.costly
@pytest.mark.parametrize("edition", catalogue.EDITIONS)
def test_the_headings_that_a_letter_gives_can_be_sent_as_they_stand(begun, axis, allies, edition):
    game = begun(edition=edition)
    for _ in range(4):
        step = Game.objects.get().step
        waited_for = game.players.get(waiting_since__isnull=False).member
        box = axis if waited_for == axis.browser.member else allies
        words = "end with Done:" if "end with Done:" in box.send("status") else "after any part:"
        assert box.send(lines_under(box.latest, words)).startswith(PLAYED)
        assert Game.objects.get().step > step


def test_a_battle_can_be_fought_by_copying_lines(begun, axis, allies):
    begun(edition="revised", options=["low-luck"])
    axis.send("Ask me in each battle")
    allies.send(
        "Combat movement: / 3 inf from Archangel to West Russia / "
        "3 inf from Russia to West Russia / Combat: / West Russia: fight"
    )
    for _ in range(40):
        if "The battle in West Russia ends" in text_of(allies.latest):
            return
        box = axis if Game.objects.get().seats.get(to_move=True).side == "Axis" else allies
        asked = text_of(box.latest).split("== Your move ==")[1]
        lines = (line for line in asked.splitlines() if line.startswith("  "))
        line = next(line for line in lines if " against " not in line)
        assert box.send(line).startswith("Your orders were played"), asked
    pytest.fail("The battle never ended.")


def test_resigning(europe, axis, allies):
    old = allies.latest
    axis.send(TURN)
    assert "Won by the Axis" in allies.send("I resign.", to=old)
    assert "is over" in allies.send("Done", to=old)
    assert allies.latest["Reply-To"] is None


def test_a_team_resigns_together(arranged, axis, allies, new_member):
    partner = Postbox(new_member("Stuka"))
    arranged((axis.browser, partner.browser), edition="europe", started=True)
    assert "waits for Stuka" in axis.send("Resign")
    assert "one word Resign" in text_of(partner.latest)
    axis.send("Play on")
    assert "waits for Panzer" in partner.send("Resign")
    axis.send("Resign")
    assert Game.objects.get().winner == "Allies"


def test_a_turn_may_come_between_friendly_words(europe, axis):
    answer = axis.send(f"Hi Kat, / Here is my turn, at last. / {TURN} / That was a bloody one.")
    assert answer.startswith("Your orders were played.")
    assert answer.count("was skipped") == 2
    assert "Round 1, USSR: purchases" in answer
