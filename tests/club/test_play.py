"""Orders through the game page's routes."""

import re

import pytest
from django.test import Client

from fieldpost.club.correspondence.models import Correspondent
from fieldpost.club.games import state
from fieldpost.club.games.models import LogEntry, Snapshot, Submission
from fieldpost.club.mail.models import Letter
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS
from tests.club.openings import ATTACK, FIGHT

CAPITALS = {"USSR": "Russia", "Germany": "Germany", "UK": "United Kingdom"}
RESEARCH = "Research: 2 dice for rockets"
MOVE = "Combat movement: 1 inf from Russia to West Russia"


def stored():
    models = (Submission, LogEntry, Snapshot, Letter, Correspondent)
    return [list(model.objects.values()) for model in models]


def undo_number(told):
    return told["view"]["undo"][-1]["number"]


def refused(answer, status):
    assert answer.status_code == status, answer.text
    return answer.json()["refusal"]


def test_an_order_is_seen_by_everyone_and_can_be_undone(game, soviet, german):
    start = soviet.state(game)
    assert start["players"]["Japan"] == "Panzer"
    bought = soviet.order(game, "Purchases: 8 inf")
    assert bought["step"] > start["step"]
    assert bought["open_entries"]
    assert german.state(game)["open_entries"] == bought["open_entries"]

    undone = soviet.send(game, "undo", number=undo_number(bought)).json()
    assert undone["step"] > bought["step"]
    assert undone["open_entries"] == start["open_entries"]


def test_nobody_can_order_anothers_units_or_undo_their_orders(
    game, soviet, german, onlooker, new_member
):
    number = undo_number(soviet.order(game, MOVE))
    signed_out = new_member("Gone")
    signed_out.logout()
    before = stored()
    for browser, status in [(german, 422), (onlooker, 403), (signed_out, 401)]:
        for text in ("1 inf from Russia to West Russia", "End phase", "Done"):
            refused(browser.send(game, text=text), status)
        refused(browser.send(game, "undo", number=number), status)
    refused(onlooker.send(game, text="Resign"), 403)
    assert stored() == before


def test_orders_need_the_pages_csrf_token(game, soviet):
    soviet.handler.enforce_csrf_checks = True
    assert refused(soviet.send(game, text="Done"), 403)["rule"] == "csrf"
    soviet.defaults["HTTP_X_CSRFTOKEN"] = (
        soviet.get(game.get_absolute_url()).cookies["csrftoken"].value
    )
    soviet.order(game, "Done")


def test_a_refusal_names_its_line_and_changes_nothing(game, soviet):
    before = stored()
    text = "Purchases: 8 inf\nCombat movement:\n1 inf from Russia to Germany"
    refusal = refused(soviet.send(game, text=text), 422)
    assert (refusal["kind"], refusal["line"]) == ("illegal", 3)
    assert stored() == before


def test_a_stale_submission_is_refused(game, soviet):
    step = soviet.state(game)["step"]
    soviet.order(game, "Purchases: 1 inf")
    before = stored()
    assert refused(soviet.send(game, step=step, text="Done"), 409)["rule"] == "stale"
    assert stored() == before


def test_dice_once_rolled_stand_and_a_repeat_gets_the_first_answer(game, soviet):
    sent = {"step": game.step, "key": "once", "text": f"{RESEARCH}\nPurchases: 9 bb"}
    first = soviet.send(game, **sent)
    assert (first.status_code, first.json()["refusal"]["line"]) == (200, 2)
    assert "Roll 1: attacker" in first.text

    before = stored()
    assert soviet.send(game, **sent).json() == first.json()
    assert refused(soviet.send(game, **sent | {"text": "Done"}), 422)["rule"] == "key-reused"
    assert stored() == before


def test_one_members_key_does_not_fetch_anothers_answer(game, soviet, german):
    soviet.send(game, key="1", text="Done")
    assert german.send(game, key="1", text="Done").json()["waiting_for"] == ["UK"]


def test_an_order_its_dice_and_its_mail_are_stored_together_or_not_at_all(game, soviet, settings):
    before = stored()
    settings.DEFAULT_FROM_EMAIL = "a sender\nthat no letter can carry"
    with pytest.raises(ValueError, match="newlines"):
        soviet.send(game, text=f"{RESEARCH}\nDone\nResign")
    assert stored() == before


def test_resigning_ends_the_game_and_tells_both(game, soviet, german):
    assert german.order(game, "Resign")["winner"] == "Allies"
    told = Letter.objects.values_list("recipient", "subject")
    assert set(told) == {(player.member.email, f"{game} is over") for player in (soviet, german)}
    game.refresh_from_db()
    assert game.ending == "conceded"
    refused(soviet.send(game, text="Done"), 422)


def test_the_table_is_kept_as_it_stood_at_the_start_of_each_turn(game, soviet, german):
    starts = {}
    for browser, power in [(soviet, "USSR"), (german, "Germany"), (soviet, "UK")]:
        starts[f"{power} turn 1"] = browser.state(game)["step"]
        browser.order(game, "Purchases: 1 inf")
        browser.order(game, f"Placing: 1 inf in {CAPITALS[power]}\nDone")
    kept = game.snapshots.exclude(chapter=Snapshot.LATEST)
    assert {snapshot.chapter: snapshot.table.step for snapshot in kept} == starts


def test_the_dice_page_checks_every_roll_and_owns_up_to_one_that_was_altered(game, soviet):
    soviet.order(game, f"{RESEARCH}\n{ATTACK}{FIGHT}")
    page = Client().get(f"/games/{game.number}/dice").text
    assert page.count(">Checked<") == 2
    assert page.index(game.dice.chain.link(2).hex()) < page.index(game.dice.chain.link(1).hex())

    row = game.log.get(body__contains="Roll 2:")
    row.body = re.sub(r"(?<=Roll 2: attacker )\d", lambda die: str(7 - int(die[0])), row.body)
    row.save()
    page = Client().get(f"/games/{game.number}/dice").text
    assert page.count(">Checked<") == 1
    assert "The dice of roll 2 do not follow" in page


def test_only_the_mover_is_offered_moves(game, soviet, german):
    stacks = soviet.order(game, "Combat movement:")["view"]["spaces"]["Archangel"]["stacks"]
    route = f"/games/{game.number}/offers?units={stacks[0]['ids'][0]}"
    assert "from Archangel to West Russia" in soviet.get(route).text
    assert "West Russia" not in german.get(route).text


def test_history_comes_in_windows_that_fit_together(game, soviet, monkeypatch):
    monkeypatch.setattr(state, "WINDOW", 2)
    soviet.order(game, ATTACK)
    last = soviet.order(game, FIGHT)["last_entry"]

    def numbers(route):
        entries = Client().get(f"/games/{game.number}/{route}").json()["entries"]
        return [entry["number"] for entry in entries]

    assert numbers("state?after=0") == list(range(1, last + 1))
    assert numbers(f"state?after={last}") == []
    assert numbers("state") == [last - 1, last]
    assert numbers(f"history?before={last - 1}") == [last - 3, last - 2]
    assert numbers("history?before=2") == [1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b"[" * 100_000, "Expected `object`"),
        (b'{"step": 0, "text": "Done"}', "missing required field `key`"),
        (b'{"step": -1, "key": "k", "text": "Done"}', "$.step"),
        (b'{"step": 0, "key": "k", "text": "\xff"}', "UTF-8"),
        (b'{"other": ' + b"[" * 100_000, "recursion"),
    ],
    ids=range(6),
)
def test_a_malformed_request_is_told_its_fault(game, soviet, body, cause):
    answer = soviet.post(f"/games/{game.number}/orders", body, content_type="application/json")
    assert cause in refused(answer, 400)["message"]


def test_limits_and_wrong_addresses_are_named(game, soviet):
    too_long = "#" * (MAX_SUBMISSION_CHARACTERS + 1)
    assert "20,000 characters" in refused(soviet.send(game, text=too_long), 422)["message"]
    assert "key" in refused(soviet.send(game, key="", text="Done"), 422)["message"]
    for route, name in [
        ("state?after=x", "after"),
        ("history", "before"),
        ("offers?units=", "units"),
    ]:
        assert name in refused(soviet.get(f"/games/{game.number}/{route}"), 400)["message"]
    assert refused(soviet.get(f"/games/{'9' * 30}/state"), 404)["rule"] == "no-game"
    assert soviet.get("/maps/atlantis.svg").status_code == 404
