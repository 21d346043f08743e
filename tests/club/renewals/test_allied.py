"""A game of Allied in a club that has been restored."""

import json
import re

import pytest
from django.conf import settings

from fieldpost import proof
from fieldpost.club.renewals.renewing import renew_all
from fieldpost.club.rounds import gathering
from fieldpost.refusal import Refusal
from tests.club.correspondence.postbox import Postbox
from tests.club.rounds.table import Table, open_game
from tests.club.rounds.test_proof import record_of, run

pytestmark = pytest.mark.once


@pytest.fixture
def table(german, soviet, onlooker):
    return Table(german, soviet, onlooker, settings={"last-round": 3})


def test_what_is_undrawn_is_shuffled_again_and_the_record_proves_it(table, german, lost):
    renew_all()
    table.all_ready()
    before = table.position
    with lost():
        renew_all()
        other = table.position
    renew_all()
    after = table.position
    for secret in ("seed", "deck", "event_deck"):
        assert len({getattr(state, secret) for state in (before, other, after)}) == 3
    assert (after.players, after.event) == (before.players, before.event)
    assert sorted(after.deck + after.event_deck) == sorted(before.deck + before.event_deck)

    running = record_of(table)
    assert f"Renewal 2: chain {table.game.dice.end}\n" in running
    assert "Renewal 2: chain" in run("verify", running).output
    pages = [german.get(table.address + route).text for route in ("dice", "history/", "about")]
    assert (table.game.dice.end in pages[0], "restored" in pages[1]) == (True, True)
    assert after.seed not in running + "".join(pages) + str(table.state(german))

    table.all_ready()
    table.all_ready()
    renew_all()
    table.all_ready()
    final = record_of(table)
    assert len(proof.verify_shuffles(final).renewals) == 3
    assert json.loads(run("referee", final, "--json").output)["deck"] == list(table.position.deck)
    for pattern, forged, rule in (
        ("Renewal 3: .*\n", "", "proof-seal"),
        ("Renewal 1: .*\n", "", "proof-link"),
        (r"(Renewal 2: chain )\w+", rf"\g<1>{'0' * 64}", "proof-link"),
        (r"(Renewal 2: .*; seed )\w+", rf"\g<1>{'0' * 64}", "proof-seed"),
        (r"(Renewal 2: chain \w+).*", r"\1", "proof-seed"),
        (r"(Renewal 3: .*\n)\n(Round 3\n)", r"\2\1", "game-over"),
        (r"(?s)(Renewal 1(: [^\n]*).*Renewal 2)[^\n]*", r"\1\2", "proof-link"),
    ):
        changed = re.sub(pattern, forged, final.partition("Signature:")[0])
        with pytest.raises(Refusal) as refused:
            proof.verify_shuffles(proof.sign(changed, settings.SIGNING_KEY))
        assert refused.value.rule == rule, pattern


def test_a_game_that_had_not_started_is_dealt_from_the_new_chain(german, soviet, onlooker, lost):
    table = Table.__new__(Table)
    game = open_game(german)
    table.number, table.address = game.number, game.get_absolute_url()
    table.players = (german, soviet, onlooker)

    def deal():
        for one in table.players[1:]:
            gathering.join(game.number, one.member, "more words")
        return table.position.seed

    shown = game.dice.end
    with lost():
        seen = deal()
    renew_all()
    assert deal() != seen
    table.all_ready()
    renew_all()
    for one in table.players:
        table.do(one, "vote", motion="draw")
    proven = proof.verify_shuffles(record_of(table))
    assert (proven.is_open, proven.terms.chain_end, len(proven.renewals)) == (
        True,
        shown,
        2,
    )


def test_a_lost_page_or_letter_does_not_answer_a_round_of_the_same_number(table, german, lost):
    box = Postbox(german)
    before = box.latest
    with lost():
        table.all_ready()
        lost_letter, lost_step = box.latest, table.game.step
    renew_all()
    assert [letter["Reply-To"] for letter in box.collect()] == [before["Reply-To"]]
    assert "You are ready" in box.send("Ready", to=before)
    table.all_ready()
    assert "play that was lost" in box.send("Ready", to=lost_letter)
    assert table.post(german, "orders", ready=True, step=lost_step).status_code == 409
    assert table.post(german, "vote", motion="draw", step=lost_step).status_code == 409
    form = {"round": 1, "step": lost_step, "text": "", "ready": "yes"}
    assert "restored" in german.post(f"{table.address}write", form).text
    assert not table.state(german)["draft"]["ready"]
    assert table.do(german, ready=True, step=table.game.step)["draft"]["ready"]
