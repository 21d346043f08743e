"""Misspelt names: one plausible reading is taken and reported, and nothing else is."""

import random
from string import ascii_lowercase

import pytest

from fieldpost.referee import Refusal, limits, replay
from fieldpost.referee.editions import EDITIONS, rules_for
from fieldpost.referee.notation import spelling
from fieldpost.referee.notation.body import BodyReader
from fieldpost.referee.notation.names import is_space, read_space
from fieldpost.referee.notation.spelling import Forgiving
from fieldpost.referee.state import Phase

TURN = """\
Edition: revised
Position: Libya: Germany 1 inf
USSR turn 1
Purchases: 3 infantry
Non-combat moves: 1 inf from Russia to Caucasus
"""


def space(edition, text):
    with Forgiving():
        try:
            return read_space(rules_for(edition, ()), text)
        except Refusal:
            return None


@pytest.mark.parametrize(
    ("right", "wrong", "line", "meaning"),
    [
        ("Libya", "Lybia", 2, "Libya"),
        ("Germany", "Germny", 2, "Germany"),
        ("USSR", "Rusia", 3, "USSR"),
        ("Purchases", "Purchses", 4, "Purchases"),
        ("infantry", "infnatry", 4, "inf"),
        ("Non-combat moves", "Non-comabt moves", 5, "Non-combat moves"),
        ("Caucasus", "Caucassus", 5, "Caucasus"),
    ],
)
def test_a_slip_is_read_and_reported(right, wrong, line, meaning):
    replayed = replay(TURN.replace(right, wrong))
    assert replayed.position == replay(TURN).position
    assert [(note.line, note.message) for note in replayed.notes] == [
        (line, f"`{wrong}` was read as {meaning}.")
    ]


@pytest.mark.parametrize(
    ("edition", "text", "meaning"),
    [
        ("europe", "Byelorusia", "Belorussia"),
        ("europe", "Baltik States", "Baltic States"),
        ("europe", "E Polnd", "East Poland"),
        ("europe", "Britsh Convoy 2", "British Convoy 2"),
        ("revised", "Ukriane", "Ukraine S.S.R."),
        ("revised", "Eastern Eurpe", "Eastern Europe"),
        ("classic", "Carribean SZ", "Caribbean SZ"),
        ("aa50-1941", "Phillipines", "Philippine Islands"),
    ],
)
def test_misspelt_spaces(edition, text, meaning):
    assert space(edition, text) == meaning


@pytest.mark.parametrize(
    ("edition", "names"),
    [
        ("europe", "Irak, Ieland, Baltc, Baltic Sta Sea, Sicilia Sae x, Wast Poland, Prussia"),
        ("europe", "West Poland, W Poland, Western France, West Russia, Australia, Australa"),
        ("europe", "British Convoy 5, Britsh Convoy, SZ 6, Persia, Eastern Europe, Liberia"),
        (
            "revised",
            "SZ 65, SZ 611, SZ 6 2, sea zone 99, East Russia, Wastern Europe, Northern Europe",
        ),
        ("revised", "North Africa, Austria, Okinawa SZ, Eastern Ukraine, Iceland"),
    ],
)
def test_ambiguous_names_and_those_of_other_places_are_refused(edition, names):
    assert {name: space(edition, name) for name in names.split(", ")} == dict.fromkeys(
        names.split(", ")
    )


def test_an_export_is_read_strictly():
    reader = BodyReader(rules_for("revised", ()), Phase.PURCHASES)
    (line,) = reader.read([(1, "3 infnatry")], exported=True)
    assert line.item.rule == "unknown-unit"
    with pytest.raises(Refusal, match="no space `Lybia`"):
        replay("Edition: revised\nDice chain: 00\nPosition: Lybia: Germany 1 inf")


def with_a_slip(name, chance):
    at, letter = chance.randrange(len(name)), chance.choice(ascii_lowercase)
    before, here, following, after = name[:at], name[at], name[at + 1 : at + 2], name[at + 2 :]
    slips = (following, letter + following, letter + here + following, following + here)
    return before + chance.choice(slips) + after


def typos(edition, slips, each):
    """Pairs of a name and a misspelling of it. What is a name, or the start of one, is none."""
    chance, rules = random.Random(slips), rules_for(edition, ())
    for name in [name for name in rules.board.spaces if not name.startswith("SZ ")] * each:
        typo = name
        for _ in range(slips):
            typo = with_a_slip(typo, chance)
        if not is_space(rules, typo):
            yield name, typo


@pytest.mark.parametrize(("slips", "share"), [(1, 0.85), (2, 0.5)])
@pytest.mark.parametrize("edition", EDITIONS)
def test_most_typos_are_read_and_none_is_misread(edition, slips, share):
    read = [(name, space(edition, typo)) for name, typo in typos(edition, slips, each=5)]
    assert [pair for pair in read if pair[1] not in (None, pair[0])] == []
    assert sum(name == reading for name, reading in read) > share * len(read)


def test_the_search_for_readings_grows_no_faster_than_the_text(monkeypatch):
    compared, near = [], spelling.Speller._near
    monkeypatch.setattr(
        spelling.Speller, "_near", lambda self, key: compared.append(len(key)) or near(self, key)
    )

    def work(count):
        compared.clear()
        lines = ["Norwey", ", ".join(["1 infnatry"] * count) + " f/ Germny", "x" * 40 * count]
        reader = BodyReader(rules_for("revised", ()), Phase.COMBAT_MOVEMENT)
        list(reader.read(enumerate(lines * 3), onward=True))
        assert max(compared) <= spelling.LONGEST
        return len(compared)

    assert 20 < work(40) <= 2 * work(20)


def test_a_line_of_brackets_is_held_to_the_length_of_an_order():
    remark = "(" * limits.ORDER_CHARACTERS
    assert not replay(TURN + remark).notes
    with pytest.raises(Refusal, match="at most 5,000"):
        replay(TURN + remark + "(")
