"""Writing orders into a live game: rolling its dice, and locking what can no longer be undone."""

import weakref
from collections.abc import Sequence
from itertools import chain, islice

from msgspec.structs import replace

from fieldpost.dice import Hand
from fieldpost.dice.sources import DiceQueues, KeyedDice
from fieldpost.dice.verifiable import Chain, Roll, digest_after
from fieldpost.referee import limits
from fieldpost.referee.events import BattleBegan
from fieldpost.referee.game import Game
from fieldpost.referee.live.entries import entry_for, lines_for
from fieldpost.referee.live.secrets import Secrets
from fieldpost.referee.live.stored import Stored, Submission, entries_of
from fieldpost.referee.orders import Consult, EndPhase, Fight, Order, Resign
from fieldpost.referee.play import apply, waiting_for
from fieldpost.referee.rules import Rules
from fieldpost.referee.search import Search
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry

PATIENCE = 300
"""Open orders to try again with other units before a new one is refused."""


class Ledger:
    """One submission's changes to a stored game."""

    def __init__(self, rules: Rules, stored: Stored, chain: Chain | None = None) -> None:
        self.game = Game(rules, stored.state)
        self.locked: list[Entry] = []
        self.is_binding = False
        """Whether an order has been locked, so that this submission can no longer be refused."""
        self.secrets, self.waiting = Secrets(stored), stored.waiting
        self._stored, self._chain = stored, chain
        self._checkpoint = Game(rules, stored.checkpoint) if stored.checkpoint else self.game
        self._open = list(stored.submissions)
        self._digest = bytes.fromhex(stored.digest)
        self._rolls = stored.rolls

    @property
    def is_real(self) -> bool:
        """Whether the game has come this far by its own dice."""
        return True

    @property
    def is_settled(self) -> bool:
        """Whether nothing is open to undo."""
        return not self._open

    def stored(self) -> Stored:
        changed = self.is_binding or tuple(self._open) != self._stored.submissions
        return replace(
            self.secrets.stored_in(self._stored),
            state=self.game.state,
            step=self._stored.step + changed,
            rolls=self._rolls,
            digest=self._digest.hex(),
            checkpoint=self._checkpoint.state if self._open else None,
            submissions=tuple(self._open),
            waiting=self.waiting,
        )

    def stand(self, powers: Sequence[str], order: StandingOrder) -> None:
        """It leaves the step alone, so that it makes nobody's orders stale."""
        self._publish(self.secrets.give(self.game, powers, order, self.salt))

    def write(self, order: Order, seat: str) -> None:
        if not self.game.rules.secret_orders:
            self._write_public(order, seat)
            return
        before = self.game
        order, secret = self.secrets.split(before, order)
        self._write_public(order, seat)
        # Afterwards, so that the choice of a salt has no bearing on the order's own dice.
        self._publish(self.secrets.open_for(before, order))
        if secret:
            self._publish(self.secrets.keep(before, secret, self.salt, self.die_key))

    def _write_public(self, order: Order, seat: str) -> None:
        if self.game.state.phase is Phase.INCOME and isinstance(order, EndPhase):
            self.lock()
            self._publish(self.secrets.end_turn(self.game))
            self.waiting = None
        try:
            self._write(order, order, seat)
        except Refusal:
            if not self._open or self.game.state.phase is Phase.COMBAT:
                raise
            self._write(order, self._read_again(self._open, order)[-1], seat)

    def remove(self, submission: Submission) -> None:
        try:
            self._read_again([one for one in self._open if one is not submission])
        except Refusal as refusal:
            raise Refusal(
                "undo", f"A later order depends on it, so undo that first. {refusal.message}"
            ) from None

    def rewind(self, phase: Phase) -> None:
        """Take back the open orders from the start of a phase on."""
        kept = []
        for one in self._open:
            if count := sum(Phase(entry.section).before(phase) for entry in one.entries):
                kept.append(replace(one, orders=one.orders[:count], entries=one.entries[:count]))
        self._read_again(kept)

    def lock(self) -> None:
        entries = entries_of(self._open)
        self.is_binding |= bool(entries)
        self._digest = digest_after(self._digest, _lines(entries))
        self.locked += entries
        self._checkpoint, self._open = self.game, []

    def correct(self, game: Game, entry: Entry) -> None:
        """Orders that were kept, or given for another turn only, answer a position that is gone."""
        self.lock()
        self._publish(entry)
        if (game.mover, game.state.round) != (self.game.mover, self.game.state.round):
            self.secrets.standing = {
                power: tuple(order for order in orders if not order.this_turn)
                for power, orders in self.secrets.standing.items()
            }
        self._checkpoint = self.game = game
        self.waiting, self.is_binding = None, True

    def _publish(self, entry: Entry | None) -> None:
        """It stands in the record before the orders that are still open."""
        if entry:
            self._digest = digest_after(self._digest, entry.lines)
            self.locked.append(entry)

    def _write(self, order: Order, reading: Order, seat: str) -> None:
        before, lines = self.game, lines_for(self.game, reading)
        dice = _NextRoll(self, lines)
        if any(len(line) > limits.ORDER_CHARACTERS for line in lines):
            raise Refusal("limit", "That order is too long for the record. Split it in two.")
        after = apply(before, reading, dice)
        if not dice.drawn:
            _require_brevity(before, after, order)
        self.game = after
        if dice.drawn:
            self._rolls += 1
            lines += (f"  {Roll.of(self._rolls, dice.drawn, dice.link)}",)
        entry = entry_for(before, self.game, seat, lines)
        number = self._stored.step + 1
        if self._open and self._open[-1].number == number:
            last = self._open.pop()
            self._open.append(
                replace(last, orders=(*last.orders, order), entries=(*last.entries, entry))
            )
        else:
            self._open.append(Submission(number, seat, (order,), (entry,)))
        if dice.drawn or _is_final(before, self.game):
            self.lock()

    def _read_again(self, kept: list[Submission], *new: Order) -> list[Order]:
        """Play the open orders afresh, picking their units so that all of them and `new` stand."""
        given = [order for one in kept for order in one.orders]
        search = Search([*given, *new], _rehearse, lambda game: game, PATIENCE)
        attempt = search.run(self._checkpoint)
        if attempt.refusal:
            raise attempt.refusal
        steps = zip(attempt.trail, attempt.trail[1:], attempt.exact, strict=False)
        self._open = [
            replace(
                one,
                entries=tuple(
                    entry_for(before, after, one.seat, lines_for(before, exact))
                    for before, after, exact in islice(steps, len(one.orders))
                ),
            )
            for one in kept
        ]
        self.game = attempt.trail[len(given)]
        return attempt.exact

    def salt(self, number: int) -> bytes:
        assert self._chain, "an undo seals nothing"
        return self._chain.salt(number)

    def die_key(self, power: str) -> str:
        assert self._chain, "an undo seals nothing"
        return self._chain.die_key(power)

    def next_dice(self, lines: Sequence[str]) -> tuple[bytes, DiceQueues]:
        assert self._chain, "an undo rolls nothing"
        link = self._chain.link(self._rolls + 1 - self._stored.renewed_after)
        digest = digest_after(self._digest, [*_lines(entries_of(self._open)), *lines])
        return link, self._stored.terms.dice(link, digest)


class _NextRoll:
    """The dice of the chain's next link, which is used up only if one is rolled."""

    def __init__(self, ledger: Ledger, lines: Sequence[str]) -> None:
        # The ledger's game keeps its dice, and a cycle would leave both to the garbage collector.
        self._ledger: Ledger = weakref.proxy(ledger)
        self._lines = lines
        self.link = b""
        self.drawn: DiceQueues | None = None

    def roll(self, hand: Hand, count: int) -> list[int]:
        if not self.drawn:
            self.link, self.drawn = self._ledger.next_dice(self._lines)
        return self.drawn.roll(hand, count)


def _rehearse(game: Game, order: Order) -> Game:
    """Only the last order can roll, and it is carried out again with the real dice."""
    return apply(game, order, KeyedDice(b"rehearsal"))


def _require_brevity(before: Game, after: Game, order: Order) -> None:
    """A turn that has had its fill of orders takes only those that bring it nearer its end."""
    fighting = before.state.phase is Phase.COMBAT and (
        after.events or before.turn.question != after.turn.question
    )
    onward = fighting or isinstance(order, EndPhase | Fight | Consult | Resign)
    if not onward and before.state.step - before.turn.began_at >= limits.LIVE_ORDERS:
        raise Refusal("limit", f"A turn takes at most {limits.LIVE_ORDERS:,} orders.")


def _is_final(before: Game, after: Game) -> bool:
    """Whether an order has shown something to the other side, or let it act."""
    fighting = before.turn.question or any(isinstance(e, BattleBegan) for e in after.events)
    return (
        bool(fighting)
        or before.state.phase is Phase.INCOME
        or waiting_for(before) != waiting_for(after)
    )


def _lines(entries: Sequence[Entry]) -> list[str]:
    return list(chain.from_iterable(entry.lines for entry in entries))
