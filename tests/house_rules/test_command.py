"""Allies' units under the mover's orders, and the sections that rules add, at a live table."""

import pytest

from fieldpost.referee import replay
from fieldpost.referee.live.prompts import ConsultPrompt
from fieldpost.referee.live.stored import load
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.past.retracing import retrace
from fieldpost.referee.state import Phase
from tests.referee.sitting import ALLIES, AXIS, Sitting
from tools.random_checks import check_export

CHANNEL = "SZ 7: UK 1 trn (1 inf); USA 1 trn (1 arm) / United Kingdom: UK 1 ic"
D_DAY = (
    "UK turn 2 / Declare: / d-day at France / Purchases: / 1 inf / Combat movement: / "
    "USA 1 arm from SZ 7 to France / Placing: / 1 inf in United Kingdom / Done"
)
# Under low luck two tanks hit once for certain, and a lone bomber seldom hits back.
FRONT = (
    "Poland: Germany 4 arm / East Poland: USSR 1 bmb / Belorussia: USSR 1 inf, 1 bmb / "
    "Advantages: Germany na-blitzkrieg"
)
BREAKTHROUGH = "Combat movement: / 4 arm from Poland to East Poland"
THRUST = "Exploitation: / 3 arm from East Poland to Belorussia"


class Table(Sitting):
    def __init__(self, option, position, turn="Germany"):
        super().__init__(position, turn, "aa50-1941", ("low-luck", *option.split()))
        self.start = self.game

    @property
    def game(self):
        return self.table.game

    def owner(self, space):
        return self.game.state.owners[space]

    def forms(self, seats, rule):
        return [form for form in self.table.view(seats).forms if form.rule == rule]

    def offers_of(self, space, power):
        view = self.table.view([self.game.mover])
        stacks = [s for one in view.spaces[space].stacks for s in (one, *one.cargo)]
        ids = [n for stack in stacks if stack.movable and stack.power == power for n in stack.ids]
        return self.table.offers([self.game.mover], ids).offers

    def reload(self):
        self.player.table = RefereedTable(load(self.table.snapshot()))

    def check(self):
        check_export(self.player)
        assert not retrace(self.start, [*self.player.locked, *self.table.open_entries]).missed


def test_a_commanded_tank_is_clicked_apart_from_its_twin():
    table = Table("italian-command bid-value-5", "Libya: Germany 2 arm", "Italy")
    (form,) = table.forms(AXIS, "italian-command")
    assert form.rows[0][0].budget == 5
    table.play(AXIS, "Declare: command 1 arm in Libya / Combat movement:")
    view = table.table.view(AXIS)
    assert {(s.commander, s.movable) for s in view.spaces["Libya"].stacks} == {
        ("Italy", True),
        (None, False),
    }
    assert [(marker.space, marker.sign) for marker in view.markers] == [("Libya", "commanded")]
    offer = next(o for o in table.offers_of("Libya", "Germany") if o.destination == "Egypt")
    assert offer.orders == "Germany 1 arm from Libya to Egypt"
    table.play(AXIS, offer.orders)
    assert table.table.open_entries[-1].report == ("Germany 1 arm from Libya to Egypt.",)
    table.play(AXIS, "Done")
    assert table.owner("Egypt") == "Italy"
    table.check()


def test_one_player_needs_no_leave_and_is_offered_only_the_target():
    table = Table("d-day", CHANNEL, "UK")
    table.play(ALLIES, "Declare: d-day at France / Combat movement:")
    offers = table.offers_of("SZ 7", "USA")
    assert {o.destination for o in offers if o.tone == "attack"} == {"France"}
    table.play(ALLIES, next(o.orders for o in offers if o.destination == "France") + " / Done")
    assert table.owner("France") == "UK"
    table.check()


def test_a_letter_stops_at_a_declaration_that_is_not_allowed_and_may_be_sent_again():
    table = Table("d-day", CHANNEL, "UK")
    assert not table.review(["UK"], D_DAY).faults
    outcome = table.post(["UK"], D_DAY)
    assert (outcome.refusal.line, outcome.refusal.rule) == (3, "d-day")
    assert "USA has not agreed" in outcome.refusal.message
    assert (table.game.state.phase, table.game.state.cash["UK"]) == (Phase.RESEARCH, 43)
    table.play(["USA"], "Allow d-day at France")
    assert not table.post(["UK"], D_DAY).refusal
    assert (table.owner("France"), table.game.mover) == ("UK", "Italy")
    table.check()


@pytest.mark.parametrize(
    ("answer", "owner"), [("USA invokes Allow d-day", "UK"), ("USA passes", "Germany")]
)
def test_a_partner_who_wants_to_be_asked_is_waited_for(answer, owner):
    table = Table("d-day", CHANNEL, "UK")
    table.play(["USA"], "Contact me for d-day")
    table.post(["UK"], D_DAY)
    table.reload()
    assert table.table.waiting_for == ("USA",)
    assert len(table.table.view(["USA"]).prompt.choices) == 2
    outcome = table.play(["USA"], answer)
    assert table.owner("France") == owner
    if owner == "Germany":
        assert "keeps the right" in outcome.interrupted.stopped_by
        assert table.game.state.cash["UK"] == 43
    table.check()


def test_a_mixed_party_is_offered_with_its_powers_named():
    position = "Libya: Germany 1 inf; Italy 1 inf / Advantages: Germany na-combined-forces"
    table = Table("na-combined-forces", position)
    table.play(AXIS, "Declare: combined forces with Italy / Combat movement:")
    orders = table.offer("Libya", "inf", "Egypt").orders
    assert orders == "1 inf, Italy 1 inf from Libya to Egypt"
    table.play(AXIS, orders)
    table.undo(AXIS)
    table.play(AXIS, "Italy 1 inf from Libya to Egypt / Done")
    assert table.owner("Egypt") == "Italy"
    assert not any(unit.commander for unit in table.game.units_in("Egypt"))
    table.check()


@pytest.mark.parametrize(
    ("heading", "goal", "label"),
    [("Combat movement:", "Belorussia", "Drop"), ("Non-combat moves:", "Libya", "Airlift")],
)
def test_paratroopers_are_clicked_in_both_phases(heading, goal, label):
    position = "Poland: Germany 1 inf, 1 bmb / Advantages: Germany na-paratroopers"
    table = Table("na-paratroopers", position)
    table.play(AXIS, heading)
    assert "bomber and an infantry" in table.table.view(AXIS).prompt.hints[0]
    table.play(AXIS, table.offer("Poland", "inf bmb", goal, label).orders)
    assert table.units(goal) == {"Germany": {"inf": 1, "bmb": 1}}


def test_end_phase_fights_the_battles_and_leaves_the_chance_to_exploit():
    table = Table("na-blitzkrieg", FRONT)
    table.play(AXIS, f"{BREAKTHROUGH} / End phase")
    assert not table.forms(AXIS, "na-blitzkrieg")
    table.play(AXIS, "End phase")
    (form,) = table.forms(AXIS, "na-blitzkrieg")
    for line in ("1 arm from East Poland to Ukraine",) * 2:
        assert line in form.plain_lines()
        table.play(AXIS, form.prefix + line)
    table.undo(AXIS)
    assert table.owner("Ukraine") == "USSR"
    table.play(AXIS, table.table.view(AXIS).prompt.fights[0].choices[0].orders)
    assert table.units("Ukraine") == {"Germany": {"arm": 1}}
    assert (table.owner("Ukraine"), table.forms(AXIS, "na-blitzkrieg")) == ("Germany", [])
    assert table.game.state.phase is Phase.NONCOMBAT
    table.check()


@pytest.mark.parametrize("go", ["End phase", "Belorussia: fight to the end", "Combat:"])
def test_a_defender_is_consulted_once_the_tanks_have_moved(go):
    table = Table("na-blitzkrieg", FRONT)
    table.play(AXIS, f"{BREAKTHROUGH} / {THRUST}")
    assert table.table.waiting_for == ("Germany",)
    table.play(AXIS, go)
    table.reload()
    prompt = table.table.view(ALLIES).prompt
    assert isinstance(prompt, ConsultPrompt)
    assert [attack.space for attack in prompt.attacks] == ["Belorussia"]
    assert not table.table.view(AXIS).undo
    table.post(ALLIES, "OOL Belorussia = bmb, inf")
    table.play(AXIS, "Non-combat moves:")
    assert table.owner("Belorussia") == "Germany"
    table.check()


def test_a_letter_with_a_second_combat_section_waits_for_the_defender_and_goes_on():
    table = Table("na-blitzkrieg", FRONT)
    letter = f"Germany turn 2 / {BREAKTHROUGH} / Combat: / {THRUST.replace('3', '2')} / Combat: / "
    table.post(AXIS, letter + "Belorussia: retreat after round 1 / Done")
    assert table.table.waiting_for == ("USSR",)
    assert not table.post(ALLIES, "Ready").interrupted
    assert table.game.mover == "USSR"
    assert table.units("Belorussia") == {"USSR": {"bmb": 1}}
    table.check()


@pytest.mark.parametrize(("army", "phase"), [("4 arm", Phase.COMBAT), ("6 inf", Phase.NONCOMBAT)])
def test_a_letter_that_ends_with_the_battles_stops_only_if_tanks_can_exploit(army, phase):
    table = Table("na-blitzkrieg", FRONT.replace("4 arm", army))
    letter = f"Germany turn 2 / {BREAKTHROUGH.replace('4 arm', army)} / Combat:"
    table.post(AXIS, letter)
    assert (table.owner("East Poland"), table.game.state.phase) == ("Germany", phase)
    if phase is Phase.COMBAT:
        table.post(AXIS, f"{letter} / Exploitation: / 1 arm from East Poland to Ukraine")
        assert (table.owner("Ukraine"), table.game.state.phase) == ("Germany", Phase.NONCOMBAT)
    table.check()


def test_a_letter_of_redeployments_leaves_the_placing_as_it_stands():
    table = Table("strategic-movement", "Germany: Germany 1 ic")
    table.post(AXIS, "Germany turn 2 / Purchases: 2 inf / Placing: 2 inf in Germany")
    (form,) = table.forms(AXIS, "strategic-movement")
    assert {"Poland", "Italy"} <= {row[2] for row in form.rows}
    table.post(AXIS, "Germany turn 2 / Redeployment: / 1 inf from Germany to Italy / Done")
    assert table.units("Italy") == {"Germany": {"inf": 1}}
    assert table.units("Germany") == {"Germany": {"inf": 1, "ic": 1}}
    table.check()


def test_a_redeployment_ends_placing_until_it_is_undone():
    table = Table("strategic-movement", "Germany: Germany 1 ic, 1 inf")
    table.play(AXIS, "Purchases: 2 inf / Placing:")
    table.play(AXIS, "Redeployment: 1 inf from Germany to Poland")
    assert table.table.view(AXIS).prompt.places == {"inf": {}}
    assert "comes before `Redeployment:`" in table.refusal(AXIS, "2 inf in Germany").message
    table.undo(AXIS)
    table.play(AXIS, "2 inf in Germany / Done")
    table.check()


def test_a_commanded_fighter_is_released_from_its_sunken_deck_by_the_surrender():
    record = """Edition: aa50-1941
    Options: italian-command, italian-surrender
    Start: Italy round 2
    Bid value: 10
    Board: empty
    Position:
      Italy: Germany 1 ftr
      SZ 14: Italy 1 ac
      Balkans: owner UK
    Dice: attacker 1 6; defender 6
    Italy turn 2
    Declare: command 1 ftr in Italy
    Non-combat moves: Germany 1 ftr from Italy to SZ 14
    USA turn 2 / China turn 2 / Germany turn 3 / USSR turn 3 / Japan turn 3 / UK turn 3
    Italy turn 3 / USA turn 3"""
    game = replay(record.replace(" / ", "\n")).game
    units = [(at, u.kind, u.commander) for at, there in game.state.units.items() for u in there]
    assert [(game.board[at].sea, kind, by) for at, kind, by in units] == [(False, "ftr", None)]


def test_a_letter_may_provide_for_a_first_attack_that_fails():
    table = Table("na-blitzkrieg", "Baltic States: USSR 1 bmb / " + FRONT)
    letter = (
        "Germany turn 2 / Combat movement: / 2 arm from Poland to East Poland / "
        "2 arm from Poland to Baltic States / Exploitation: / "
        "1 arm from East Poland to Baltic States / Combat: / Baltic States: retreat after round 1"
    )
    assert not table.post(AXIS, letter + " / Done").refusal
    assert (table.owner("Baltic States"), table.game.mover) == ("Germany", "USSR")
    table.check()
