"""Stored games depend on every byte of the scheme. The vectors are those of docs/dice.md."""

from hashlib import sha256

import pytest

from fieldpost.dice.verifiable import CHAIN_LENGTH, EMPTY_DIGEST, Chain, Roll, Terms, digest_after
from fieldpost.refusal import Refusal, Unreadable

CHAIN = Chain(bytes(32))
ENTROPY = {"Axis": sha256(b"axis words").hexdigest(), "Allies": sha256(b"allied words").hexdigest()}
TERMS = Terms(1, "00" * 32, CHAIN.end.hex(), ENTROPY)
LINES = ["USSR turn 1", "Research: 2 dice for rockets"]
DIGEST = digest_after(EMPTY_DIGEST, LINES)


def test_the_published_vectors():
    link = CHAIN.link(1)
    assert CHAIN.end.hex() == "fbaa67c8721dae798fc3251941eed2828f34d932348152c8bae68c703814b6fe"
    assert link.hex() == "c0ac6c9c4856626d4f0f0998fb6c9ef48355abf26dbd183893beaddc4469c058"
    assert DIGEST.hex() == "7e3fa4b741bf1243e3c5a4ac1db0cd85d036e06fd882245d419a2f5a61d455e4"
    dice = TERMS.dice(link, DIGEST)
    assert dice.roll("attacker", 10) == [2, 3, 5, 1, 3, 3, 5, 3, 5, 4]
    assert dice.roll("defender", 10) == [6, 6, 2, 1, 6, 1, 4, 1, 1, 2]


@pytest.mark.parametrize("number", [1, 2, 255, 256, 257, CHAIN_LENGTH - 1])
def test_a_link_hashes_to_the_one_before(number):
    assert sha256(CHAIN.link(number)).digest() == CHAIN.link(number - 1)


def test_the_secret_itself_is_never_given_out():
    with pytest.raises(Refusal, match="at most 65,535 rolls"):
        CHAIN.link(CHAIN_LENGTH)


def test_the_link_the_orders_and_each_sides_entropy_all_change_the_dice():
    sources = [
        TERMS.dice(CHAIN.link(1), DIGEST),
        TERMS.dice(CHAIN.link(2), DIGEST),
        TERMS.dice(CHAIN.link(1), digest_after(DIGEST, ["Done"])),
        *(
            Terms(1, "", "", ENTROPY | {side: "00" * 32}).dice(CHAIN.link(1), DIGEST)
            for side in ENTROPY
        ),
    ]
    assert len({tuple(dice.roll("attacker", 30)) for dice in sources}) == len(sources)


def test_spacing_and_comments_do_not_count_but_line_breaks_do():
    respaced = ["# Panzer", " USSR\tturn  1 ", "", "Research: 2 dice for rockets # with luck"]
    assert digest_after(EMPTY_DIGEST, respaced) == DIGEST
    assert digest_after(EMPTY_DIGEST, [" ".join(LINES)]) != DIGEST


@pytest.mark.parametrize(("attacker", "defender"), [(3, 2), (1, 0), (0, 4)])
def test_a_roll_survives_being_written_and_read(attacker, defender):
    dice = TERMS.dice(CHAIN.link(1), DIGEST)
    faces = {
        "attacker": dice.roll("attacker", attacker),
        "defender": dice.roll("defender", defender),
    }
    assert Roll.read(str(Roll.of(1, dice, CHAIN.link(1)))) == Roll(1, faces, CHAIN.link(1))


@pytest.mark.parametrize("line", [f"Roll 1: attacker 7; link {'0' * 64}", "Roll 1: attacker 1"])
def test_a_malformed_roll_is_told_the_right_form(line):
    with pytest.raises(Unreadable, match="A roll reads"):
        Roll.read(line)
