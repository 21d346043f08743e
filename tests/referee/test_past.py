"""Earlier positions are the ones that the live table had."""

from dataclasses import dataclass
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from fieldpost.referee.editions import EDITIONS
from fieldpost.referee.live import ledger
from fieldpost.referee.past.outline import Glimpse, outline_of
from fieldpost.referee.past.plans import write_plan
from fieldpost.referee.past.retracing import is_notice, retrace, settled_in
from fieldpost.referee.past.tables import PRACTICE_CHAIN, bare_table
from fieldpost.referee.state import Phase
from fieldpost.tables import Corrected
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tools.random_player import RandomGame

GAMES = [(edition, ()) for edition in EDITIONS] + [
    ("revised", ("ladder", "low-luck", "allies-bid-12", "axis-bid-12"))
]


@dataclass
class Played:
    start: object
    first: int
    entries: list
    states: list
    """What the live table had just after it wrote each entry. None for a notice."""

    @property
    def outline(self):
        return outline_of(self.first, glimpses(self.entries))

    def at(self, name):
        stop = self.outline.named(name)
        return retrace(self.start, self.entries[: stop.entry - self.first]).game


def glimpses(entries):
    return msgspec.json.decode(msgspec.json.encode(entries), type=list[Glimpse])


@cache
def played(edition, options=()):
    written, entry_for = {}, ledger.entry_for

    def watched(before, after, seat, lines):
        entry = entry_for(before, after, seat, lines)
        written[id(entry)] = (entry, after.state)
        return entry

    game = RandomGame(edition, options, seed=5)
    start, first = settled_in(game.table.snapshot()), len(game.locked)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ledger, "entry_for", watched)
        list(game.play(rounds=2))
    entries = game.locked[first:]
    return Played(start, first, entries, [written.get(id(e), (e, None))[1] for e in entries])


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
def test_each_entry_leads_to_the_position_that_the_live_table_had(edition, options):
    past = played(edition, options)
    game = past.start
    for entry, state in zip(past.entries, past.states, strict=True):
        found = retrace(game, [entry])
        assert not found.missed, entry
        assert is_notice(entry.lines, entry.events) == (state is None)
        assert found.game.state == (state or game.state), entry
        game = found.game
    assert sum("Roll " in line for entry in past.entries for line in entry.lines) > 10


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
def test_every_turn_has_the_clubs_four_positions(edition, options):
    past = played(edition, options)
    outline = past.outline
    letters = {"Germany": "G", "USSR": "R", "UK": "UK", "USA": "US", "Japan": "J", "Italy": "I"}
    for power in past.start.rules.powers:
        turn = letters.get(power, "C") + "1"
        moved, fought = past.at(f"{turn}CMS"), past.at(f"{turn}RES")
        assert (moved.mover, moved.state.phase) == (power, Phase.COMBAT_MOVEMENT)
        assert (fought.mover, fought.turn.engagements, fought.turn.battle) == (power, (), None)
        assert not past.at(f"{turn}NCMS").turn.placements
        assert past.at(f"{turn}F").mover != power
        assert outline.named(turn).entry == outline.named(f"{turn}F").entry
        moves = outline.named(f"{turn}CMS")
        told = past.entries[moves.after - past.first : moves.entry - past.first]
        assert not any("Roll " in line for entry in told for line in entry.lines)
    assert outline.named("usa1f") == outline.named("A1F") == outline.named("US1F")
    assert outline.named("U1F") is None


def test_what_is_taken_back_loses_its_name_to_what_stands():
    game = Sitting("Germany: Germany 1 ic, 2 inf / Balkans: Germany 1 inf / Cash: Germany 10")
    game.play(AXIS, "Non-combat moves: / 1 inf from Germany to Balkans / Done")
    locked = game.player.locked
    move = next(n for n, entry in enumerate(locked, 1) if " to Balkans" in "".join(entry.lines))
    back = replace(locked[move - 1], lines=("Correction 1",), correction=Corrected(1, move))
    outline = outline_of(0, glimpses([*locked, back]))
    assert outline.named("G2NCMS").entry == outline.named("G2").entry == len(locked) + 1
    assert (outline.named("G2F"), outline.finished) == (None, [])
    assert outline.named("G2CMS").entry < move
    assert outline.turns[0].title == "Germany turn 2 (taken back)"


def test_since_a_players_last_turn():
    past = played("europe")

    def since(upto, powers):
        entries = past.entries[: past.outline.named(upto).entry - past.first]
        return outline_of(past.first, glimpses(entries)).since_turn_of(powers)

    end = {turn.name: turn.entry for turn in past.outline.turns}
    assert since("G2CMS", AXIS) == since("UK1CMS", AXIS) == end["G1"]
    assert since("G2CMS", ALLIES) == since("UK2CMS", ALLIES) == end["US1"]
    assert since("G1CMS", ["USA"]) == past.first


@pytest.mark.parametrize(
    "spoil",
    [
        lambda entry: replace(entry, lines=("  99 inf from Russia to Japan",)),
        lambda entry: replace(entry, lines=("  words that are no longer an order",)),
        lambda entry: replace(entry, events=({"event": "Announced", "text": "Otherwise."},)),
        lambda entry: replace(entry, events=({"event": "Forgotten"},)),
    ],
)
def test_an_order_that_now_plays_otherwise_leaves_the_position_before_it(spoil):
    past = played("revised")
    index = next(i for i, entry in enumerate(past.entries) if " from " in "".join(entry.lines))
    before = past.entries[:index]
    found = retrace(past.start, [*before, spoil(past.entries[index]), past.entries[index + 1]])
    assert found.missed == 2
    assert found.game.state == retrace(past.start, before).game.state


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
def test_the_moves_of_any_turn_fit_as_a_plan(edition, options):
    past = played(edition, options)
    for turn in past.outline.turns:
        before = retrace(past.start, past.entries[: turn.after - past.first]).game
        moves = past.outline.named(f"{turn.name}CMS")
        if not moves or any(
            "Researched" in str(e) for e in past.entries if e.chapter == turn.title
        ):
            continue
        power, _, number = turn.title.split()
        plan = write_plan(
            before.rules, power, int(number), past.entries[: moves.entry - past.first]
        )
        assert "using" not in plan
        assert bare_table(before).review([power], plan).faults == (), plan


def test_a_plan_fits_other_units_and_leaves_out_the_defenders_part():
    turn = (
        "Germany turn 2 / Purchases: 1 inf / Combat movement: / "
        "3 arm from Germany to Balkans / Combat: / Non-combat moves: / "
        "1 inf from Germany to Eastern Europe / Placing: / 1 inf in Germany / Done"
    )
    position = (
        "Germany: Germany 1 ic, {} inf, 3 arm / Eastern Europe: Germany 1 inf / "
        "Balkans: owner USSR; USSR 1 inf, 1 art / Cash: Germany 10"
    )
    trial, real = Sitting(position.format(1)), Sitting(position.format(4))
    trial.post(AXIS + ALLIES, turn.partition(" / Non-combat")[0])
    while "Balkans" in trial.table.view(()).fights:
        trial.play(AXIS + ALLIES, trial.table.view(AXIS + ALLIES).prompt.choices[0].orders)
    trial.play(AXIS, turn.partition("Combat: / ")[2])
    plan = write_plan(trial.table.game.rules, "Germany", 2, trial.player.locked)
    assert plan.split() == turn.replace(" / ", " ").split()
    outcome = bare_table(real.table.game).post(AXIS, plan, PRACTICE_CHAIN)
    assert outcome.refusal is None
