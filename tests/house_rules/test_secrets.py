"""Orders with a secret part at a live table: who sees what, and what a record proves."""

import re
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256

import msgspec
import pytest

from fieldpost import proof
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee import Refusal, covert, replay
from fieldpost.referee.live.secrets import Secrets
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.past.plans import write_plan
from fieldpost.referee.past.retracing import retrace
from fieldpost.tables import Correction

AXIS, ALLIES = ("Germany", "Japan", "Italy"), ("USSR", "UK", "USA", "China")
CHAIN, SIGNING_KEY = Chain(b"one secret for all, since a chain is slow to make"), bytes(32)
SPIES, COLUMN = ("air-rockets", "sea-shipyards", "spies", "counter-spies"), ("na-fifth-column",)
RAISE = "Declare: / advantage na-fifth-column / fifth column in "


@dataclass
class Game:
    table: RefereedTable
    locked: list = field(default_factory=list)

    @classmethod
    def of(cls, options, seed=0):
        entropy = {"Axis": f"{seed:064}", "Allies": "0" * 64}
        terms = Terms(1, proof.public_key(SIGNING_KEY), CHAIN.end.hex(), entropy)
        return cls(None).keep(RefereedTable.open("aa50-1941", options, terms, CHAIN))

    def keep(self, outcome):
        assert not outcome.refusal
        table = RefereedTable(load(outcome.table.snapshot()))
        return Game(table, [*self.locked, *outcome.locked])

    def play(self, seats, text):
        return self.keep(self.table.play(seats, text.replace(" / ", "\n"), CHAIN))

    def post(self, seats, text):
        return self.keep(self.table.post(seats, text.replace(" / ", "\n"), CHAIN))

    def pass_turn(self):
        return self.play([self.table.game.mover], "Done")

    def take_back(self, words):
        point = next(one for one in self.table.points(self.locked) if words in one.words)
        game = self.keep(self.table.correct(self.locked, Correction(point.entry)).outcome)
        return game.keep(game.table.resume(CHAIN))

    def secrets(self, seats):
        return self.table.view(seats).secrets

    def record(self, over=False):
        return self.table.record(self.locked, over=over)

    def verify(self, over=False):
        assert replay(self.record(over)).game.state == self.table.game.state
        disclosure = CHAIN.disclosure() if over or self.table.winner else ""
        return proof.verify(proof.sign(self.record(over) + disclosure, SIGNING_KEY))

    def seen_by(self, seats):
        """All that the table gives them, without the hashes."""
        table, entries = self.table, [*self.locked, *self.table.open_entries]
        seen = [
            table.view(seats),
            table.last_view(seats, None),
            table.bulletin(seats, [], self.locked, over=False, start=1),
            table.standing_choices(seats, ""),
            table.points(self.locked),
            table.game.state,
            (table.step, table.status, table.waiting_for),
            entries,
            self.record(),
        ]
        if table.game.mover in seats:
            seen.append(table.review(seats, "Research: 1 token for air\nDone"))
        return re.sub("[0-9a-f]{64}", "", msgspec.json.encode(seen).decode())


@cache
def spied_on(purchases="1 spy on USSR air", guard=""):
    """Germany has bought it, and the USSR has just found rockets."""
    for seed in range(100):
        game = Game.of(SPIES, seed).play(AXIS, f"Purchases: {purchases} / Done")
        if guard:
            game = game.play(ALLIES, f"Purchases: {guard} / Done")
            while game.table.game.mover != "USSR":
                game = game.pass_turn()
        after = game.play(ALLIES, "Research: 1 token for air / Purchases:")
        if after.table.game.state.technology["USSR"]:
            return game, after
    raise AssertionError("no die shows a six")


def told(game):
    return " ".join(sentence for entry in game.locked for sentence in entry.report)


@pytest.mark.parametrize(
    ("options", "one", "other"),
    [
        (SPIES, "Purchases: 1 spy on USSR air", "Purchases: 1 spy on UK sea"),
        (SPIES, "Purchases: 1 counter-spy for air", "Purchases: 1 counter-spy for sea"),
        (COLUMN, RAISE + "Spain", RAISE + "Eire"),
    ],
)
def test_others_cannot_tell_one_secret_from_another(options, one, other):
    games = [Game.of(options).post(AXIS, f"Germany turn 1 / {text}") for text in (one, other)]
    for _ in ("while it is Germany's turn", "and after it"):
        for seats in (ALLIES, ("Japan",), ()):
            assert games[0].seen_by(seats) == games[1].seen_by(seats)
        assert games[0].secrets(AXIS) != games[1].secrets(AXIS)
        games = [game.pass_turn() for game in games]


def test_the_owner_reads_its_secrets_in_its_letters():
    game = Game.of(SPIES).play(AXIS, "Purchases: 1 spy on USSR air")
    letter = game.table.bulletin(AXIS, [], game.locked, over=False, start=1)
    assert letter.own_orders == ("Germany has a spy on USSR air.",)
    assert letter.own_orders in [passage.lines for passage in letter.asked]
    assert "  1 spy on an enemy under seal 1" in game.record().splitlines()
    assert game.verify().unopened == 1


def test_a_spy_elsewhere_is_asked_and_stays_hidden():
    _, game = spied_on("1 spy on UK air")
    assert "  Germany passes" in game.record().splitlines()
    assert "spy on UK" not in game.seen_by(())
    assert "spy on UK" in game.seen_by(AXIS)
    assert game.secrets(ALLIES) == []
    assert game.verify().unopened == 1
    assert game.verify(over=True).unopened == 0


def test_a_spy_is_revealed_with_its_seal():
    before, game = spied_on()
    assert "  Germany invokes 1 spy on USSR air from seal 1" in game.record().splitlines()
    face = int(re.search(r"spy rolls (\d)", told(game))[1])
    assert game.table.game.holds("Germany", "air-rockets") == (face >= 4)
    assert (game.secrets(AXIS), game.verify().unopened) == ([], 0)
    assert not retrace(before.table.game, game.locked[len(before.locked) :]).missed


def test_a_counter_spy_is_revealed_too():
    _, game = spied_on(guard="1 counter-spy for air")
    assert "USSR's counter-spy catches Germany's spy" in told(game)
    assert (game.table.game.state.covers, game.verify().unopened) == ((), 0)


@pytest.mark.parametrize("mark", ["", "Openly: "])
def test_a_spy_that_waits_is_not_taken_for_one_held_back(mark):
    waits = f"Special instructions: {mark}Spy on USSR air waits for sea-shipyards"
    _, game = spied_on(f"1 spy on USSR air / {waits}")
    assert game.secrets(AXIS) == ["Germany has a spy on USSR air."]
    assert game.verify(over=True).seals == 2


def test_undoing_a_purchase_frees_the_post():
    game = Game.of(SPIES).play(AXIS, "Purchases: 1 spy on USSR air")
    (form,) = (form for form in game.table.view(AXIS).forms if form.rule == "spies")
    assert {"1 spy on USSR air", "1 spy on USSR sea"} - {*form.plain_lines()} == {
        "1 spy on USSR air"
    }
    with pytest.raises(Refusal, match="no second"):
        game.play(AXIS, "1 spy on USSR air")
    game = game.keep(game.table.undo(AXIS, game.table.view(AXIS).undo[-1].number))
    assert (game.secrets(AXIS), game.table.game.state.cash["Germany"]) == ([], 31)
    game = game.play(AXIS, "Purchases: 1 spy on USSR air / Done")
    assert len(game.secrets(AXIS)) == 1
    assert game.verify(over=True).seals == 2


def test_a_letter_sent_again_replaces_its_spies():
    game = Game.of(SPIES).post(AXIS, "Germany turn 1 / Purchases: 1 spy on USSR air, spy on UK air")
    game = game.post(AXIS, "Germany turn 1 / Purchases: 1 spy on USSR air, 1 inf / Done")
    assert game.secrets(AXIS) == ["Germany has a spy on USSR air."]
    assert game.verify(over=True).seals == 3


def test_a_take_back_brings_a_spy_back_and_takes_one_away():
    game = spied_on()[1].take_back("1 token for air")
    assert game.secrets(AXIS) == ["Germany has a spy on USSR air."]
    game = game.take_back("1 spy on an enemy")
    assert game.secrets(AXIS) == []
    assert game.play(AXIS, "1 spy on USSR air").verify(over=True).seals == 2


def test_a_take_back_to_the_question_leaves_it_to_the_seal():
    game = spied_on()[1].take_back("Germany invokes")
    assert (game.secrets(AXIS), game.table.waiting_for) == ([], ("USSR",))
    assert game.verify().unopened == 0


@pytest.mark.parametrize(
    "text",
    [
        "Purchases: 1 spy on an enemy under seal 1",
        "Germany invokes 1 spy on UK air from seal 1",
        "Special instructions: 1 spy on UK air from seal 1",
    ],
)
def test_a_player_gives_only_the_whole_line(text):
    with pytest.raises(Refusal):
        Game.of(SPIES).play(AXIS, text)


def test_a_plan_has_the_whole_line():
    game = Game.of(SPIES).play(AXIS, "Purchases: 1 spy on USSR air / Done")
    secrets = game.table.secrets_of("Germany")
    assert "1 spy on USSR air" in write_plan(
        game.table.game.rules, "Germany", 1, game.locked, secrets
    )


@pytest.mark.parametrize(("picked", "what"), [("salt", "salt"), ("die_key", "key")])
def test_a_finished_game_shows_a_salt_or_key_that_the_club_picked(monkeypatch, picked, what):
    with monkeypatch.context() as cheating:
        other, honest = Chain(b"tried until the dice were good"), getattr(Chain, picked)
        cheating.setattr(Chain, picked, lambda _, which: honest(other, which))
        game = Game.of(COLUMN).play(AXIS, RAISE + "Spain").play(AXIS, "Resign")
    for ending, fault in (
        (CHAIN.disclosure(), f"This {what} does not follow"),
        (other.disclosure(), "does not hash to the end"),
        ("Chain secret: none", "does not hash to the end"),
        ("", "no `Chain secret:` accounts for"),
    ):
        with pytest.raises(Refusal, match=fault):
            proof.verify(proof.sign(game.record() + ending, SIGNING_KEY))


def test_a_finished_game_shows_a_spy_that_was_held_back(monkeypatch):
    before, _ = spied_on()
    with monkeypatch.context() as cheating:
        cheating.setattr(Secrets, "answer", lambda self, game: None)
        game = before.play(ALLIES, "Research: 1 token for air / Purchases:").play(AXIS, "Resign")
    with pytest.raises(Refusal, match="was due here and is held back") as caught:
        game.verify()
    assert game.record().splitlines()[caught.value.line - 1] == "  Germany passes"
    closed = re.sub("Seal 1 opened.*\n", "", game.record())
    with pytest.raises(Refusal, match="never opened"):
        proof.verify(proof.sign(closed, SIGNING_KEY))


@pytest.mark.parametrize(
    ("written", "forged"),
    [
        ("Seal 1 opened.*\n", ""),
        ("(opened: \\w+ Germany: 1 spy on USSR) air", r"\1 sea"),
        ("invokes 1 spy on USSR air", "invokes spy on USSR air"),
        ("  Germany invokes.*\n  Roll.*\n", "  1 inf\n"),
    ],
)
def test_what_is_revealed_must_be_what_was_sealed(written, forged):
    record = spied_on()[1].record()
    assert re.search(written, record)
    with pytest.raises(Refusal) as caught:
        replay(re.sub(written, forged, record))
    assert caught.value.rule in ("record-secret", "record-roll")


def test_a_sealed_spy_must_fit_the_price_that_was_paid():
    game = Game.of(SPIES).pass_turn().play(ALLIES, "Purchases: 1 spy on Japan air")
    with pytest.raises(Refusal, match="not its public part"):
        replay(game.record(over=True).replace("on an enemy", "on an ally"))


@cache
def column(delay):
    games = (
        Game.of(COLUMN, seed).post(AXIS, f"Germany turn 1 / {RAISE}Spain") for seed in range(100)
    )
    return next(game for game in games if f"rolled {delay}" in game.secrets(AXIS)[0])


def test_the_secret_die_follows_the_published_scheme():
    game = column(2)
    face = int(re.search(r"Roll 1: attacker (\d)", game.record())[1])
    key = re.search(r"Seal 1 opened: .*; key (\w+)", game.record(over=True))[1]
    assert f"Secret dice: Germany {sha256(key.encode()).hexdigest()}" in game.record()
    assert key not in game.seen_by(ALLIES)
    assert (face - 1 + int(sha256(f"{key} 1".encode()).hexdigest(), 16)) % 6 + 1 == 2


def test_a_fifth_column_cannot_be_rolled_again():
    game = column(2)
    assert game.table.view(AXIS).undo == []
    again = game.post(AXIS, f"Germany turn 1 / {RAISE}Spain / Purchases: 1 inf")
    assert (again.secrets(AXIS), again.verify().rolls) == (game.secrets(AXIS), 1)


def test_a_fifth_column_comes_over_in_its_round():
    game = column(2)
    while game.table.game.state.round < 3:
        assert game.table.game.state.owners["Spain"] != "Germany"
        assert "Spain" not in game.record() + told(game)
        game = game.pass_turn()
    assert game.table.game.state.owners["Spain"] == "Germany"
    assert "invokes fifth column in Spain from seal 1 with a die of 2" in game.record()
    assert game.verify().unopened == 0
    with pytest.raises(Refusal, match="not what was sealed"):
        replay(game.record().replace("a die of 2", "a die of 1"))


def test_a_key_that_the_head_did_not_fix_is_found_out(monkeypatch):
    game = Game.of(COLUMN)
    monkeypatch.setattr(Chain, "die_key", lambda self, power: "00" * 16)
    with pytest.raises(Refusal, match="not the one that the head fixed"):
        game.play(AXIS, RAISE + "Spain").verify(over=True)


def test_the_state_alone_knows_no_secret():
    game = column(2).table.game
    assert [cover.seal for cover in game.state.covers] == [1]
    assert list(covert.in_force(game, ())) == []
