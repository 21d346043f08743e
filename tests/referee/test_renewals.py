"""A live table that goes on with a new chain, and the record that proves it."""

import re
from functools import cache
from itertools import islice

import pytest

from fieldpost import proof
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee import Refusal, replay
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.past.retracing import retrace
from tests.referee.test_corrections import ALLIES, ATTACK, AXIS, BIG_BATTLE, KEY, Table

COLUMN = "Declare:\nadvantage na-fifth-column\nfifth column in Spain"
ZEROS = "0" * 64


class Restored(Table):
    def __init__(self, edition="revised", options=(), seed=1):
        super().__init__(edition, options, seed)
        entropy = dict.fromkeys(("Axis", "Allies"), f"{seed:064}")
        terms = Terms(seed, proof.public_key(KEY), self.chain.end.hex(), entropy)
        self.locked, self.chains = [], [self.chain]
        self._adopt(RefereedTable.open(edition, options, terms, self.chain))

    def renew(self):
        self.chain = Chain(bytes([len(self.chains)]))
        self.chains.append(self.chain)
        self._adopt(self.table.renew(self.chain, self.table.step + 1000))

    def final(self):
        return self.record(over=True) + "".join(f"{one.disclosure()}\n" for one in self.chains)


def verify(record):
    return proof.verify(proof.sign(record, KEY))


@cache
def with_secrets():
    table = Restored("aa50-1941", ("na-fifth-column",))
    table.order(["UK"], "Standing orders UK: OOL Egypt = art, inf")
    table.renew()
    table.order(AXIS, COLUMN)
    table.renew()
    table.order(["USSR"], "Standing orders USSR: OOL Russia = arm, inf")
    return table


def test_seals_and_secret_dice_follow_from_the_chain_of_their_time():
    table = with_secrets()
    assert (verify(table.record()).unopened, len(verify(table.record()).renewals)) == (3, 2)
    assert verify(table.final()).is_disclosed
    salts = re.findall(r"opened: (\w+)", table.final())
    assert salts == [chain.salt(n).hex() for n, chain in enumerate(table.chains, 1)]
    assert f"; key {table.chains[1].die_key('Germany')}" in table.final()


@pytest.mark.parametrize(
    ("pattern", "forged", "cause"),
    [
        ("Renewal 1: .*\n", "", "does not hash to the end"),
        ("Renewal 2: .*\n", "", "once for each chain"),
        ("Renewal 2:", "Renewal 3:", "Renewal 2 should come next"),
        ("after roll 1", "after roll 0", "stands after roll 1"),
        ("after roll 1", "after roll one", "A renewal reads"),
        (r"(Renewal 1: .*?chain )\w+", rf"\g<1>{ZEROS}", "chain's end in renewal 1"),
        (r"(Renewal 2: .*?chain )\w+", rf"\g<1>{ZEROS}", "secret does not hash"),
        (r"(?s)(link (\w+).*Renewal 2: .*?chain )\w+", r"\1\2", "used before"),
        (r"(Renewal 1: .*?Japan )\w+", rf"\g<1>{ZEROS}", "do not follow"),
        (r"(Renewal 2: .*?Japan )\w+", rf"\g<1>{ZEROS}", "key does not follow"),
        (r"(Renewal 2: .*?); secret dice Japan \w+", r"\1", "every key"),
        ("(Renewal 2: .*\n)(Seal 3: .*\n)", r"\2\1", "salt does not follow"),
        ("Chain secret: 01\n", "", "once for each chain"),
        ("(Chain secret: 01\n)(.*\n)", r"\2\1", "secret does not hash"),
    ],
)
def test_not_even_the_club_can_alter_a_renewal(pattern, forged, cause):
    changed, count = re.subn(pattern, forged, with_secrets().final(), count=1)
    assert count
    with pytest.raises(Refusal, match=cause):
        verify(changed)


def test_a_chain_cannot_be_chosen_once_the_order_is_locked():
    table = Restored()
    table.renew()
    table.order(ALLIES, "Research: 2 dice for rockets")
    with pytest.raises(Refusal, match="no `Roll` line gives them"):
        replay(re.sub("(Renewal .*\n)(Research.*\n)", r"\2\1", table.record()))


def test_only_the_club_writes_a_renewal():
    line = f"Renewal 1: after roll 0; chain {ZEROS}"
    with pytest.raises(Refusal, match="belongs in an exported record"):
        Restored().order(ALLIES, line)
    with pytest.raises(Refusal, match="needs the `Dice chain:`"):
        replay(f"Edition: revised\n{line}\nUSSR turn 1\n")


def test_open_orders_can_still_be_undone_and_a_battle_goes_on():
    table = Restored()
    table.correct(edit=BIG_BATTLE)
    table.order(ALLIES, "Purchases: 1 inf")
    table.renew()
    table._adopt(table.table.undo(ALLIES, table.table.view(ALLIES).undo[-1].number))
    assert table.table.game.state.cash["USSR"] == 24
    table.order(ALLIES, ATTACK + "fight")
    assert table.table.game.turn.battle
    table.renew()
    table.order(ALLIES, "West Russia: fight to the end")
    assert len(table.check().renewals) == 2
    assert not any("Renewal" in point.words for point in table.points())
    table.correct(**table.point("Round 1 in West Russia"))
    table.correct(**table.point("End of purchases"))
    assert len(table.check().corrections) == 3


@pytest.mark.parametrize(
    ("edition", "options"),
    [("europe", ()), pytest.param("aa50-1941", ("tech-trees", "spies"), marks=pytest.mark.slow)],
)
def test_a_game_may_be_renewed_at_any_moment(edition, options):
    table = Restored(edition, options)
    start, opening = table.table.game, len(table.locked)
    table.renew()
    for _ in islice(table.play(rounds=2), 120):
        if table.random.random() < 0.06:
            table.renew()
    assert len(table.check().renewals) == len(table.chains) - 1 > 3
    assert verify(table.final()).rolls
    assert not retrace(start, table.locked[opening:]).missed
