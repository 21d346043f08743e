"""A battle that is fought one choice at a time, and can rest between any two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import msgspec

from fieldpost.dice import Dice, Hand
from fieldpost.referee import orders, play
from fieldpost.referee.battle.escape import able_to_escape
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.retreat import retreats
from fieldpost.referee.battle.sides import hand_of, plans
from fieldpost.referee.bouts.plan import Plan, staged
from fieldpost.referee.bouts.telling import Line, standing_forces, tell
from fieldpost.referee.game import Game
from fieldpost.referee.live.battle_prompts import combat_prompt
from fieldpost.referee.live.prompts import LossesPrompt
from fieldpost.referee.notation.skirmishes import read_loss_order
from fieldpost.referee.orders import Lot, Order
from fieldpost.referee.standing import default_answer
from fieldpost.referee.state import Battle, Question, State
from fieldpost.referee.units import army_text
from fieldpost.refusal import Refusal

TO_THE_END = "Fight to the end"


@dataclass(frozen=True)
class Answer:
    words: str
    orders: tuple[Order, ...]


@dataclass(frozen=True)
class Ask:
    """The choice that a battle waits for."""

    hand: Hand
    text: str
    answers: list[Answer]
    losses: LossesPrompt | None = None


@dataclass(frozen=True)
class Bout:
    game: Game
    defender_present: bool
    """If not, the attacker's fighting to the end also settles the defender's choices."""

    @classmethod
    def of(cls, plan: Plan, stored: str = "", *, defender_present: bool = False) -> Self:
        game = staged(plan)
        if stored:
            game = Game(game.rules, msgspec.json.decode(stored, type=State))
        return cls(game, defender_present)

    def stored(self) -> str:
        return msgspec.json.encode(self.game.state).decode()

    @property
    def forces(self) -> str:
        return standing_forces(self.game)

    def ask(self) -> Ask | None:
        game, turn = self.game, self.game.turn
        if turn.engagements:
            return Ask("attacker", "The armies are lined up.", list(_openings(game)))
        if not (turn.battle and turn.question):
            return None
        hand = hand_of(game, turn.question.power)
        if isinstance(prompt := combat_prompt(game), LossesPrompt):
            usual = Answer("Cheapest first from now on", (self._loss_order(()),))
            answers = [usual, *([_to_the_end(turn.battle)] if hand == "attacker" else [])]
            text = f"The {hand} loses {prompt.count} unit{'s' * (prompt.count != 1)}."
            return Ask(hand, text, answers, prompt)
        text = f"Round {turn.question.round} is over."
        if not turn.question.round or turn.battle.marked:
            text = f"The {hand}'s submarines may submerge instead of firing."
        return Ask(hand, text, list(_staying_or_going(game, turn.battle, turn.question)))

    def losing(self, prompt: LossesPrompt, counts: Sequence[int]) -> Answer:
        """So many of each of the prompt's groups."""
        picks = [(group, n) for group, n in zip(prompt.units, counts, strict=True) if n]
        if sum(counts) != prompt.count or any(not 0 < n <= len(g.ids) for g, n in picks):
            raise Refusal("combat-losses", f"Choose exactly {prompt.count} of these units.")
        lots = tuple(Lot(n, group.kind, group.power) for group, n in picks)
        pins = tuple(orders.Pin(unit) for group, n in picks for unit in group.ids[:n])
        words = ", ".join(army_text({lot.kind: lot.count}) for lot in lots)
        return Answer(f"Lose {words}", (orders.Lose(prompt.space, lots, pins, self._asked),))

    def losing_in_order(self, text: str) -> Answer:
        mentions = read_loss_order(self.game.rules, text)
        words = ", ".join(mention.kind for mention in mentions) or "cheapest first"
        return Answer(f"From now on lose {words}", (self._loss_order(mentions),))

    def after(self, answer: Answer, dice: Dice) -> tuple["Bout", list[Line]]:
        """Go on until somebody must choose again, and tell what happened."""
        game, happened, due = self.game, [], list(answer.orders)
        while due:
            game = play.apply(game, due.pop(0), dice)
            happened += game.events
            if not due and (unasked := self._unasked(game)):
                due.append(unasked)
        return Bout(game, self.defender_present), tell(game, happened)

    def _unasked(self, game: Game) -> Order | None:
        question = game.turn.question
        if not (question and game.turn.battle):
            return None
        staying = plans(game, question.space, game.mover, orders.FightOn)
        if not self.defender_present and any(order.round is None for _, order in staying):
            return default_answer(game, question)
        if question.kind == "loss-order":
            return orders.LossOrder(question.space, None, question.power)
        return None

    @property
    def _asked(self) -> str | None:
        question = self.game.turn.question
        return question.power if question and question.power != self.game.mover else None

    def _loss_order(self, mentions: tuple[orders.Mention, ...]) -> Order:
        assert self.game.turn.battle
        return orders.LossOrder(self.game.turn.battle.space, mentions, self._asked)


def _to_the_end(battle: Battle) -> Answer:
    return Answer(TO_THE_END, (orders.Fight(battle.space, to_the_end=True),))


def _openings(game: Game) -> Iterator[Answer]:
    battle = line_up(game, game.turn.engagements[0])
    begin = orders.Fight(battle.space)
    yield Answer("Roll the first round", (begin,))
    yield _to_the_end(battle)
    if game.rules.submarines.escape_before_round_1:
        for count in range(len(able_to_escape(game, battle, game.mover)), 0, -1):
            dive = orders.Submerge(battle.space, 0, count)
            yield Answer(f"Submerge {count} sub before any shot", (dive, begin))


def _staying_or_going(game: Game, battle: Battle, question: Question) -> Iterator[Answer]:
    space, after = battle.space, question.round
    power = None if question.power == game.mover else question.power
    yield Answer("Fight on", (orders.FightOn(space, after, power),))
    yield (
        Answer(TO_THE_END, (orders.FightOn(space, None, power),)) if power else _to_the_end(battle)
    )
    for to in retreats(game, battle)[:1] if question.kind == "retreat" else ():
        words = "Retreat" if to else "Withdraw the aircraft"
        yield Answer(words, (orders.Retreat(space, after, to),))
    for count in range(len(able_to_escape(game, battle, question.power)), 0, -1):
        if game.rules.submarines.escape == "submerge":
            yield Answer(f"Submerge {count} sub", (orders.Submerge(space, after, count, power),))
        else:
            leave = orders.Withdraw(space, after, count, None, power)
            yield Answer(f"Withdraw {count} sub", (leave,))
