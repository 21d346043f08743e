import hmac
from collections import Counter
from itertools import pairwise

from scipy.stats import chisquare

from fieldpost.dice.sources import KeyedDice, ScriptedDice


def test_each_hand_follows_its_script_and_the_last_die_repeats():
    dice = ScriptedDice({"attacker": [1, 2, 3], "defender": [6]})
    assert dice.roll("attacker", 2) == [1, 2]
    assert dice.roll("defender", 2) == [6, 6]
    assert dice.roll("attacker", 3) == [3, 3, 3]


def test_a_key_always_gives_the_same_dice_however_they_are_picked_up():
    in_handfuls = KeyedDice(b"seed")
    faces = []
    for count in (1, 0, 40, 59):
        faces += in_handfuls.roll("attacker", count)
        in_handfuls.roll("defender", 3)
    assert faces == KeyedDice(b"seed").roll("attacker", 100)
    assert faces != KeyedDice(b"seed").roll("defender", 100)
    assert faces != KeyedDice(b"Seed").roll("attacker", 100)


def test_a_fork_does_not_use_up_the_dice():
    dice = KeyedDice(b"seed")
    dice.roll("attacker", 5)
    assert dice.fork().roll("attacker", 50) == dice.roll("attacker", 50)


def test_bytes_that_would_favour_low_faces_are_skipped():
    blocks = b"".join(hmac.digest(b"seed", b"defender %d" % n, "sha256") for n in range(40))
    assert {251, 252, 255} <= set(blocks)
    expected = [byte % 6 + 1 for byte in blocks if byte <= 251]
    assert KeyedDice(b"seed").roll("defender", len(expected)) == expected


def test_faces_and_pairs_of_faces_are_uniform():
    faces = KeyedDice(b"uniform").roll("attacker", 600_000)
    singles, pairs = Counter(faces), Counter(list(pairwise(faces))[::2])
    assert sorted(singles) == [1, 2, 3, 4, 5, 6]
    assert len(pairs) == 36
    assert chisquare(list(singles.values())).pvalue > 0.001
    assert chisquare(list(pairs.values())).pvalue > 0.001
