"""Standing orders in a live game: sealed in the record when given, and opened once used."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.game import Game
from fieldpost.referee.live.entries import notice
from fieldpost.referee.live.stored import Seal, Stored
from fieldpost.referee.notation.seals import Opened, Sealed
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Invoke, Order
from fieldpost.referee.standing import StandingOrder, amended, answering_for, givers
from fieldpost.referee.state import Question
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry


class Secrets:
    def __init__(self, stored: Stored) -> None:
        self.standing = stored.standing
        self._count, self._this_turn = stored.sealed, dict(stored.sealed_this_turn)
        self._seals = list(stored.seals)

    def stored_in(self, stored: Stored) -> Stored:
        return replace(
            stored,
            standing=self.standing,
            sealed=self._count,
            sealed_this_turn=self._this_turn,
            seals=tuple(self._seals),
        )

    def give(
        self, game: Game, powers: Sequence[str], order: StandingOrder, salt: Callable[[int], bytes]
    ) -> Entry | None:
        """Returns what the others learn of it."""
        powers = givers(game.rules, powers, order)
        if all(self._holds(power, order) for power in powers):
            return None
        before, side = self.standing, game.rules.side_of[powers[0]]
        text = f"{', '.join(powers)}: {write_standing_order(game.rules, order)}"
        # A wish to be asked decides nothing, so there is nothing to prove about it.
        sealed = not order.public and not order.is_a_wish
        for power in powers:
            self.standing = amended(
                self.standing, power, replace(order, seal=sealed * (self._count + 1))
            )
        if self.standing == {power: before.get(power, ()) for power in self.standing}:
            return None
        if not sealed and not order.public:
            return None
        self._this_turn[side] = self._this_turn.get(side, 0) + 1
        if self._this_turn[side] > limits.STANDING_ORDERS:
            raise Refusal(
                "limit", f"A side gives at most {limits.STANDING_ORDERS} standing orders in a turn."
            )
        if order.public:
            return notice(game, powers[0], (), f"Standing order of {text}.")
        self._count += 1
        seal = Seal(self._count, salt(self._count).hex(), text)
        self._seals.append(seal)
        line = Sealed(seal.number, side, opening(seal).digest)
        # Which of the side's powers it is for would hint at where it holds.
        seat = game.rules.sides[side][0]
        return notice(game, seat, (str(line),), f"The {side} seal secret order {seal.number}.")

    def _holds(self, power: str, order: StandingOrder) -> bool:
        """Letters repeat their special instructions, which needs no new seal."""
        return any(replace(held, seal=0) == order for held in self.standing.get(power, ()))

    def note_use(self, game: Game, question: Question, answer: Order) -> None:
        """Defaults stay sealed until the game ends, since they go on being used."""
        if question.kind == "reaction":
            side = answering_for(game, question)
            orders = (order for power in side for order in self.standing.get(power, ()))
            used = {one.seal for one in orders if answer == Invoke(question.power, one.line)}
        else:
            own = self.standing.get(question.power, ())
            used = {one.seal for one in own if one.space == question.space and not one.topic}
        self._seals = [replace(s, used=True) if s.number in used else s for s in self._seals]

    def end_turn(self, game: Game) -> Entry | None:
        opened = {seal.number: seal for seal in self._seals if seal.used}
        self._seals, self._this_turn = [seal for seal in self._seals if not seal.used], {}
        self.standing = {
            power: tuple(
                replace(order, public=True, seal=0) if order.seal in opened else order
                for order in orders
                if not order.this_turn
            )
            for power, orders in self.standing.items()
        }
        if not opened:
            return None
        lines = tuple(str(opening(seal)) for seal in opened.values())
        told = (f"Secret order {seal.number} was {seal.text}." for seal in opened.values())
        return notice(game, game.mover, lines, *told)


def opening(seal: Seal) -> Opened:
    return Opened(seal.number, seal.salt, seal.text)
