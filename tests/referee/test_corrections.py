"""Taking back, re-rolling and editing at a live table, and the record that shows it."""

import re

import pytest

from fieldpost import proof
from fieldpost.catalogue import load_table
from fieldpost.dice.verifiable import Terms
from fieldpost.referee import Refusal, replay
from fieldpost.referee.live import course
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.notation.edits import write_space
from fieldpost.tables import Correction, undone
from tools.random_player import RandomGame

KEY = bytes(32)
ALLIES, AXIS = ("USSR", "UK", "USA"), ("Germany", "Japan")
BIG_BATTLE = "West Russia: Germany 40 inf\nArchangel: USSR 40 inf"
ATTACK = "Combat movement:\n40 inf from Archangel to West Russia\nCombat:\nWest Russia: "


class StuckError(Exception):
    pass


class Table(RandomGame):
    def __init__(self, edition="revised", options=(), seed=1):
        super().__init__(edition, options, seed)
        entropy = {side: self.random.randbytes(32).hex() for side in ("Axis", "Allies")}
        self.locked = []
        terms = Terms(seed, proof.public_key(KEY), self.chain.end.hex(), entropy)
        self._adopt(RefereedTable.open(edition, options, terms))

    def decide(self, view, seats):
        """A take-back can leave a fault among moves that are locked. Another goes further back."""
        text = super().decide(view, seats)
        if not text and not view.undo:
            raise StuckError
        return text

    def wander(self):
        while True:
            try:
                yield from self.play(rounds=50)
                return
            except StuckError:
                self.correct(**self.point("End of purchases"))

    def order(self, seats, text):
        self._adopt(self.table.play(seats, text, self.chain))

    def correct(self, **wanted):
        amendment = self.table.correct(self.locked, Correction(**wanted))
        self._adopt(amendment.outcome)
        self._adopt(self.table.resume(self.chain))
        return amendment

    def points(self):
        return self.table.points(self.locked)

    def point(self, words):
        point = next(point for point in reversed(self.points()) if words in point.words)
        return {"entry": point.entry, "round": point.round}

    def check(self):
        disclosure = self.chain.disclosure() if self.table.winner else ""
        proven = proof.verify(proof.sign(self.record() + disclosure, KEY))
        assert replay(self.record()).game.state == self.table.game.state
        for entry in self.locked:
            told = [event for event in entry.events if event["event"] != "TurnBegan"]
            assert not entry.correction or len(told) == len(entry.report)
        stored = load_table(self.table.game.rules.edition, self.table.snapshot())
        assert stored.game.state == self.table.game.state
        return proven

    def volleys(self):
        events = (event for _, entry in course.standing(self.locked) for event in entry.events)
        return [event for event in events if event["event"] == "Fired"]


@pytest.fixture
def fought():
    table = Table()
    table.correct(edit=BIG_BATTLE)
    table.order(ALLIES, ATTACK + "fight to the end")
    return table


def random_edit(table):
    game, random = table.table.game, table.random
    free = [
        space
        for space, units in game.state.units.items()
        if not any(unit.id in game.turn.journeys for unit in units)
    ]
    space, power = random.choice(free), random.choice(game.rules.powers[:3])
    more = f"{game.units_in(space)[0].power} 1 {'sub' if game.board[space].sea else 'inf'}"
    lines = [
        f"{space}: {write_space(game, space)}; {more}",
        f"Cash: {power} {random.randrange(60)}",
    ]
    if game.rules.technologies:
        lines.append(f"Technology: {power} {random.choice([*game.rules.technologies, 'none'])}")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("edition", "options"),
    [
        ("revised", ("ladder", "allies-bid-9")),
        ("classic", ("low-luck",)),
        ("europe", ()),
        ("aa50-1941", ("escorts-and-interceptors",)),
    ],
)
def test_random_play_with_random_corrections_verifies_and_replays(edition, options):
    table, made = Table(edition, options, seed=6), {"back": 0, "round": 0, "edit": 0}
    random = table.random
    for _ in table.wander():
        if min(made.values()) >= 4:
            break
        kind = random.choice(list(made))
        if made[kind] >= 5 or random.random() > (0.7 if kind == "edit" else 0.1):
            continue
        points = [point for point in table.points() if bool(point.round) == (kind == "round")]
        step = table.table.step
        if kind == "edit" and table.table.may_be_edited:
            table.correct(edit=random_edit(table))
        elif kind != "edit" and points:
            point = random.choice(points[-random.choice([3, 30]) :])
            table.correct(entry=point.entry, round=point.round)
        else:
            continue
        made[kind] += 1
        assert table.table.step > step
    assert min(made.values()) >= 4
    assert len(table.check().corrections) >= sum(made.values())


def test_a_take_back_restores_the_position_and_erases_nothing(fought):
    before, record = Table(), fought.record().removesuffix("Pause\n")
    before.correct(edit=BIG_BATTLE)
    before.order(ALLIES, "Combat movement:")
    fought.correct(**fought.point("40 inf from Archangel"))
    assert fought.table.game.state == before.table.game.state
    assert fought.record().startswith(record)
    assert not fought.volleys()

    rolls = fought.check().rolls
    fought.order(ALLIES, ATTACK + "fight")
    links = re.findall(r"link (\w+)", fought.record())
    assert fought.check().rolls == len(set(links)) == rolls + 1


def test_a_re_roll_keeps_the_earlier_rounds_of_one_roll_and_asks_anew(fought):
    old = fought.volleys()
    assert fought.check().rolls == 1
    assert old[-1]["round"] > 3
    fought.correct(**fought.point("Round 3 in"))
    new = fought.volleys()
    assert new[:4] == old[:4]
    assert [volley["round"] for volley in new] == [1, 1, 2, 2, 3, 3]
    assert new[4:] != old[4:6]
    question = fought.table.game.turn.question
    assert (question.kind, question.round) == ("retreat", 3)

    fought.correct(**fought.point("Round 2 in"))
    assert fought.volleys()[:2] == old[:2]
    assert len(fought.volleys()) == 4
    assert fought.check().rolls == 3


def test_working_out_a_re_roll_rolls_nothing(fought):
    amendment = fought.table.correct(fought.locked, Correction(**fought.point("Round 1 in")))
    assert not any("Roll" in line for line in amendment.outcome.locked[-1].lines)
    after = {one.subject: one.after for one in amendment.differences}
    assert after["West Russia"] == "owner Germany; USSR 40 inf; Germany 40 inf"


def test_a_correction_can_itself_be_taken_back(fought):
    units, volleys = fought.table.game.state.units, fought.volleys()
    fought.correct(**fought.point("40 inf from Archangel"))
    fought.correct(**fought.point("Correction 2"))
    assert (fought.table.game.state.units, fought.volleys()) == (units, volleys)
    fought.check()


def test_an_order_that_was_taken_back_is_no_longer_a_place_to_go(fought):
    round_ = fought.point("Round 2 in")
    fought.correct(**fought.point("40 inf from Archangel"))
    assert round_["entry"] in undone(fought.locked)
    with pytest.raises(Refusal, match="no such order or round"):
        fought.correct(**round_)


def test_a_take_back_reaches_into_the_bids():
    table = Table("europe")
    opening = table.table.game.state
    table.order(["Germany"], "Bid Germany: 1 inf in Germany\nDone")
    table.order(ALLIES, "Done")
    table.correct(**table.point("1 inf in Germany"))
    assert table.table.game.state == opening
    table.order(["Germany"], "Done")
    table.check()


def test_a_letter_written_before_a_correction_is_stale():
    table, letter = Table(), "USSR turn 1\nPurchases: 8 inf"
    assert table.table.timing(ALLIES, letter, table.locked) == "meant"
    table.correct(edit="Cash: USSR 30")
    assert table.table.timing(ALLIES, letter, table.locked) == "stale"


def test_an_edit_changes_what_it_names_in_our_own_words():
    table = Table("aa50-1941")
    amendment = table.correct(
        edit="Position:\n germny: germany 1 ic, 2 infantry; damage 3 # Done\n"
        "Libya: owner UK\nCash: Japan 5\nTechnology: UK radar, rockets"
    )
    assert {one.subject: one.after for one in amendment.differences} == {
        "Germany": "owner Germany; Germany 2 inf, 1 ic; damage 3",
        "Libya": "owner UK",
        "Cash of Japan": "5",
        "Technology of UK": "radar, rockets",
    }
    assert "germny" not in table.record()
    table.correct(edit="Technology: UK none")
    assert table.table.game.state.technology["UK"] == ()
    table.check()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("Cash: USSR 24", "leaves the position as it is"),
        ("Russia: Germany 1 inf", "cannot stand in Russia"),
        ("Russia: USSR 1 bb", "needs a sea zone"),
        ("Russia: USSR 1 inf\nRussia: USSR 2 inf", "listed twice"),
        ("Done", "not a space and its units"),
        ("Dice chain: 00", "Dice chain"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(edit, cause):
    with pytest.raises(Refusal, match=cause):
        Table().correct(edit=edit)


def test_nothing_is_edited_once_a_unit_has_moved(fought):
    with pytest.raises(Refusal, match="before any unit has moved"):
        fought.correct(edit="Cash: USSR 1")


def test_a_position_is_final_once_the_opponent_has_finished_a_turn_on_it():
    table = Table()
    table.order(ALLIES, "Purchases: 1 inf\nPlacing: 1 inf in Russia\nDone")
    placed = Correction(**table.point("1 inf in Russia"))
    table.order(AXIS, "Purchases: 1 inf\nPlacing: 1 inf in Germany")
    assert not table.table.correct(table.locked, placed).final
    table.order(AXIS, "Done")
    amendment = table.table.correct(table.locked, placed)
    assert amendment.final
    assert amendment.turns == {"USSR": -1, "Germany": -1}
    for wanted, final in [
        (Correction(**table.point("1 inf in Germany")), False),
        (Correction(edit="Germany: Germany 1 ic"), False),
        (Correction(edit="Russia: USSR 1 ic"), True),
    ]:
        assert table.table.correct(table.locked, wanted).final == final


def test_secret_orders_outlast_a_take_back_and_their_seals_still_open():
    table = Table()
    table.order(ALLIES, "Done")
    table.order(AXIS, "Standing orders Germany: OOL West Russia = arm, art, inf")
    table.correct(**table.point("End of the turn"))
    table.order(ALLIES, "USSR resigns")
    assert "Seal 1 opened" in table.record()
    table.check()
    with pytest.raises(Refusal, match="The game is over"):
        table.correct(**table.point("resigns"))


def test_remarks_add_no_line_and_can_be_erased_under_the_signature(fought):
    index = next(n for n, entry in enumerate(fought.locked) if entry.correction)
    plain = fought.locked[index]
    fought.locked[index] = plain.remarked(["x\nDone\rUSSR resigns\u2028Roll 9: \0\ud800"])
    signed = proof.sign(fought.record(), KEY)
    assert "  # x Done USSR resigns Roll 9:" in signed
    proof.verify(signed)
    proof.verify(re.sub("# x .*", "", signed))
    assert fought.locked[index].remarked([]) == plain


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Correction 7: take back 2 lines", "Correction 2 should come next"),
        ("Correction 2: take back 999 lines", "No order stands"),
        ("Correction 2: take back 1 line", "Dice are needed"),
        ("Correction 2: re-roll from round 90, and take back 2 lines", "does not roll round 90"),
        ("Correction 2: forget it", "A correction reads"),
    ],
)
def test_a_record_with_a_false_correction_is_refused(fought, line, cause):
    with pytest.raises(Refusal, match=cause):
        replay(fought.record().replace("Pause", f"{line}\nPause"))
