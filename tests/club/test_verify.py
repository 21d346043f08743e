"""`fieldpost verify` on the record of a real game, as it was exported and tampered with."""

import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from fieldpost import proof
from fieldpost.cli import main
from fieldpost.refusal import Refusal
from tests.club.server import environment

FORGERS_KEY = bytes([7] * 32)
TURN = """
Research: 2 dice for rockets
Purchases: 3 inf
Combat movement:
  3 inf from Archangel to West Russia
  3 inf, 1 art, 2 arm from Russia to West Russia
Non-combat moves:
  2 inf from Novosibirsk to Russia
Placing: 3 inf in Caucasus
Done
"""


@pytest.fixture(scope="module")
def record(club, axis):
    game = club.open_game(axis, axis)
    axis.order(game, TURN)
    return club.visitor().http.get(f"/games/{game}/record.txt").text


@pytest.fixture
def verify(tmp_path):
    def run(text, *flags):
        path = tmp_path / "game.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(main, ["verify", str(path), *flags], catch_exceptions=False)

    return run


def changed(record, old, new):
    assert re.search(old, record)
    return re.sub(old, new, record, count=1)


def line_of(record, text):
    return next(number for number, line in enumerate(record.split("\n"), 1) if text in line)


def signed_again(record):
    return proof.sign(record.partition("Signature:")[0], FORGERS_KEY)


def failure(result):
    assert result.exit_code == 1, result.output
    return result.stderr


def test_an_export_verifies_without_django_or_a_server(record):
    program = "import sys; sys.modules['django'] = None; from fieldpost.cli import main; main()"
    key = proof.read_terms(record).club_key
    command = [sys.executable, "-c", program, "verify", "-", "--key", key.upper()]
    said = subprocess.check_output(command, input=record, text=True, env=environment())
    assert re.search(rf"Links +{record.count('Roll ')} lead back", said)
    assert key in said


def test_line_ends_spacing_encoding_and_nicknames_do_not_matter(record, verify):
    mailed = changed(record, "Panzer", "Erased").replace("\n", "  \r\n").replace(" inf", "\tinf")
    assert verify(mailed.encode("utf-16")).exit_code == 0


def test_every_single_changed_die_is_found_at_its_line(record):
    lines = record.split("\n")
    dice = [
        (index, die)
        for index, line in enumerate(lines)
        if "Roll " in line
        for die in re.finditer(r"(?<= )[1-6](?=[ ;])", line)
    ]
    assert len(dice) == proof.verify(record).dice
    for index, die in dice:
        line = f"{die.string[: die.start()]}{int(die[0]) % 6 + 1}{die.string[die.end() :]}"
        with pytest.raises(Refusal, match="do not follow") as raised:
            proof.verify("\n".join([*lines[:index], line, *lines[index + 1 :]]))
        assert raised.value.line == index + 1


def test_no_line_can_be_left_out_or_repeated(record):
    lines = record.splitlines(keepends=True)
    for index, line in enumerate(lines):
        if line.strip() and not line.startswith("#"):
            for times in (0, 2):
                with pytest.raises(Refusal):
                    proof.verify("".join([*lines[:index], line * times, *lines[index + 1 :]]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("for rockets", "for heavy-bombers", "do not follow"),
        ("3 inf in Caucasus", "3 inf in Russia", "signature does not fit"),
        ("3 inf in Caucasus", "3 inf in Germany", "Germany"),
    ],
)
def test_a_changed_order_fails_however_it_is_signed(record, verify, old, new, cause):
    forged = changed(record, old, new)
    assert cause in failure(verify(forged))
    assert cause in failure(verify(signed_again(forged)))
    own_key = changed(forged, r"Club key: \w+", f"Club key: {proof.public_key(FORGERS_KEY)}")
    assert "do not follow" in failure(verify(signed_again(own_key)))


def test_a_link_that_is_not_of_the_chain_fails(record, verify):
    said = failure(verify(changed(record, r"(Roll 2:.*link )\w+", rf"\g<1>{'a' * 64}")))
    assert f"line {line_of(record, 'Roll 2:')}: The link of roll 2 does not hash" in said


def test_another_clubs_record_fails_against_the_given_key(record, verify):
    said = failure(verify(record, "--key", proof.public_key(FORGERS_KEY)))
    assert f"line {line_of(record, 'Club key')}: The record names another club key" in said
    assert verify(record, "--key", "abc").exit_code == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (r"(?s).*", "", "no proof"),
        (r"(?s).*", "Edition: revised\nUSSR turn 1\nDone\n", "no proof"),
        ("Game:", "Dice: attacker 1; defender 6\nGame:", "no proof"),
        ("Dice chain: ", "Dice chain: x", "64 hexadecimal digits"),
        ("Roll 1: attacker", "Roll 1: attacker 9", "A roll reads"),
        ("Roll 1:", "\N{FULLWIDTH LATIN CAPITAL LETTER R}oll 1:", "no club writes"),
        ("Signature: .*", "", "without the club's signature"),
        ("Signature: ", "Signature: zz", "signature does not fit"),
        (r"\Z", "Done\n", "after the signature"),
    ],
)
def test_a_record_without_sound_proof_fails_with_the_cause(record, verify, old, new, cause):
    assert cause in failure(verify(changed(record, old, new)))


def test_a_file_that_is_no_record_gets_no_traceback(verify, tmp_path):
    assert "FAILED" in failure(verify(bytes(range(256))))
    missing = CliRunner().invoke(main, ["verify", str(tmp_path / "none")], catch_exceptions=False)
    assert (missing.exit_code, "No such file" in missing.stderr) == (2, True)
