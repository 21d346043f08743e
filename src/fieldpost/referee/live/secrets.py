"""A live game's secret orders: sealed in the record when given, and opened once used."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from fieldpost.referee import covert, limits
from fieldpost.referee.covert import Secret
from fieldpost.referee.game import Game
from fieldpost.referee.live.entries import notice
from fieldpost.referee.live.stored import Seal, Stored
from fieldpost.referee.notation.seals import Opened, Sealed, write_contents
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Invoke, Order, Pass
from fieldpost.referee.standing import StandingOrder, amended, answering_for, givers
from fieldpost.referee.state import Question
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry


class Secrets:
    def __init__(self, stored: Stored) -> None:
        self.standing = stored.standing
        self._count, self._this_turn = stored.sealed, dict(stored.sealed_this_turn)
        self._seals, self._secrets = list(stored.seals), stored.secrets

    def stored_in(self, stored: Stored) -> Stored:
        return replace(
            stored,
            standing=self.standing,
            sealed=self._count,
            sealed_this_turn=self._this_turn,
            seals=tuple(self._seals),
            secrets=self._secrets,
        )

    def give(
        self, game: Game, powers: Sequence[str], order: StandingOrder, salt: Callable[[int], bytes]
    ) -> Entry | None:
        """Returns what the others learn of it."""
        powers = givers(game.rules, powers, order)
        if _bears_on_a_secret(game, order):
            order = replace(order, public=False)  # Only a sealed order is in the record.
        if all(self._holds(power, order) for power in powers):
            return None
        before, side = self.standing, game.rules.side_of[powers[0]]
        text = write_contents(powers, write_standing_order(game.rules, order))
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
        self._count_one(side)
        if order.public:
            return notice(game, powers[0], (), f"Standing order of {text}.")
        return self._seal(game, side, text, salt)

    def split(self, game: Game, order: Order) -> tuple[Order, Secret | None]:
        """What the game is given of a player's order, and what is to be kept beside it."""
        if covert.seal_named(game.rules, order):
            raise Refusal("order", "That is all that others see of an order. Give it in full.")
        if isinstance(order, Invoke | Pass) and covert.question_for_secrets(game):
            if order != (self.answer(game) or Pass(order.power)):
                raise Refusal("order", "Only what is sealed answers that.")
            return order, None
        order, secret = covert.split(game, self._secrets, order, self._count + 1)
        if secret:
            self._count_one(game.rules.side_of[secret.power])
        return order, secret

    def keep(
        self, game: Game, secret: Secret, salt: Callable[[int], bytes], key: Callable[[str], str]
    ) -> Entry:
        if game.rules.secret_orders[secret.matter].rolls:
            secret = replace(secret, key=key(secret.power))
        self._secrets += (secret,)
        text = write_contents([secret.power], secret.line, secret.key)
        return self._seal(game, game.rules.side_of[secret.power], text, salt)

    def answer(self, game: Game) -> Invoke | None:
        return covert.revelation(game, self._secrets, self.standing)

    def open_for(self, game: Game, order: Order) -> Entry | None:
        """The seal that an order reveals, unless it is open from before a take-back."""
        due = covert.revelations(game, self._secrets, self.standing)
        secret = due.get(order) if isinstance(order, Invoke) else None
        seal = next((one for one in self._seals if secret and one.number == secret.seal), None)
        if not secret or not seal:
            return None
        self._seals.remove(seal)
        told = f"Secret order {seal.number} was {secret.power}: {secret.line}."
        return notice(game, secret.power, (str(opening(seal)),), told)

    def _count_one(self, side: str) -> None:
        self._this_turn[side] = self._this_turn.get(side, 0) + 1
        if self._this_turn[side] > limits.STANDING_ORDERS:
            raise Refusal(
                "limit", f"A side gives at most {limits.STANDING_ORDERS} standing orders in a turn."
            )

    def _seal(self, game: Game, side: str, text: str, salt: Callable[[int], bytes]) -> Entry:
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


def told_to_owner(game: Game, secrets: Sequence[Secret], powers: Collection[str]) -> list[str]:
    return [
        game.rules.secret_orders[secret.matter].describe(plot)
        for secret, plot in covert.in_force(game, secrets)
        if secret.power in powers
    ]


def _bears_on_a_secret(game: Game, order: StandingOrder) -> bool:
    kinds = game.rules.secret_orders.values()
    topics = tuple(f"{kind.restraint[0].name}/" for kind in kinds if kind.restraint)
    return bool(topics) and (order.kind.startswith("cancel") or order.topic.startswith(topics))
