import hmac
import json
import re
from hashlib import sha256

import pytest
from click.testing import CliRunner
from django.conf import settings

from fieldpost import proof
from fieldpost.cli import main
from fieldpost.refusal import Refusal
from tests.club.rounds.table import Table


def run(command, record, *flags):
    return CliRunner().invoke(main, [command, "-", *flags], input=record)


def record_of(table):
    return table.players[0].get(f"{table.address}record.txt").text


@pytest.fixture
def records(red, blue, green):
    """Of a game in its last round, and at its end."""
    table = Table(red, blue, green, settings={"last-round": 2})
    table.all_ready()
    table.do(red, text="# 2 I to Iron Duchess // a bribe\nnonsense")
    table.all_ready()
    running = record_of(table)
    table.all_ready()
    return running, record_of(table), table


def test_a_finished_game_verifies_and_replays(records):
    running, final, table = records
    assert "Seals      4 fit" in run("verify", final).output
    replayed = json.loads(run("referee", final, "--json").output)
    assert replayed["winner"] == table.position.winner
    assert not re.search("bribe|nonsense", final)
    assert set(re.findall("Seal .*", running)) < set(re.findall("Seal .*", final))

    link = bytes.fromhex(re.search("Link: (.*)", final)[1])
    shares = b"".join(sha256(words).digest() for words in (b"first words", *[b"more words"] * 2))
    seed = hmac.new(link, b"fieldpost shuffle 1" + shares, "sha256").hexdigest()
    assert (sha256(link).hexdigest(), seed) == (table.game.dice.end, table.position.seed)

    assert "still running, so only its signature" in run("verify", running).output
    assert "seed is withheld" in run("referee", running).output
    assert run("verify", running.replace("trade 2", "trade 3")).exit_code == 1


def test_not_even_the_club_can_change_a_record_unnoticed(records):
    final = records[1]
    for pattern, forged, rule in (
        ("trade 2", "trade 3", "proof-seal"),
        ("Seal of round 1: .*\n", "", "proof-seal"),
        ("Link: .*", f"Link: {'0' * 64}", "proof-link"),
        ("Seed: .*", "Seed: lucky", "proof-seed"),
        ("Entropy: Red .*", f"Entropy: Red {'0' * 64}", "proof-seed"),
        ("Link: ", "Events: West Wind, Blank\nLink: ", "proof-seed"),
        ("Round 2\n", "Round 2\nEvent: West Wind\n", "proof-seed"),
        ("  trade 2", "  # 0 I to Blue\n  trade 2", "proof-text"),
    ):
        changed = re.sub(pattern, forged, final.partition("Signature:")[0])
        with pytest.raises(Refusal) as refused:
            proof.verify_shuffles(proof.sign(changed, settings.SIGNING_KEY))
        assert refused.value.rule == rule, pattern


def test_a_draw_opens_the_seed_but_not_the_unevaluated_orders(under_way, red):
    under_way.do(red, text="# 17 I to Green")
    for one in under_way.players:
        under_way.do(one, "vote", motion="draw")
    record = record_of(under_way)
    assert proof.verify_shuffles(record).is_open
    assert ("Draw agreed" in record, "17 I" in record) == (True, False)
