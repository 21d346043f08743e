"""An order with a secret part, as a rule defines it. `referee.covert` keeps the secret.

It is three lines: the whole, which a player gives; the public part, which stands for it in the
game; and the answer that reveals it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from fieldpost.referee.covert import Plot, put_under_cover
from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import Function, Heading, OrderLine, Reaction
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.house.wording import Values
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Cover, Question


class SecretOrder:
    public_part: Callable[..., Values]
    is_due: Callable[[Game, Question, Plot], bool]
    describe: Callable[[Plot], str]
    _place: Callable[..., None]
    _reveal: Callable[[Game, Question, Plot], None]

    def __init__(
        self,
        rule: HouseRule,
        heading: Heading,
        wordings: Sequence[str],
        *,
        public: str,
        label: str,
        rolls: bool = False,
    ) -> None:
        """If it `rolls`, it has a die that only its owner knows."""
        self.name, self.rolls, self._rule = rule.name, rolls, rule
        self.whole = OrderLine(heading, wordings, label, self._try)
        self.public = OrderLine(
            heading,
            [f"{public} under seal {{seal:number}}"],
            f"{label}, as others see it",
            self._give,
        )
        source = " from seal {seal:number}" + " with a die of {die:1|2|3|4|5|6}" * rolls
        self.revealing = Reaction(
            self.name,
            [wording + source for wording in wordings],
            f"{label}, once it is revealed",
            self._answer,
            automatic=True,
        )
        self.public.offered(lambda game: ())
        self.revealing.offered(lambda game, power: ())
        self.restraint: tuple[Reaction, Callable[..., bool]] | None = None
        rule.lines += (self.whole, self.public, self.revealing)
        rule.changes(self._added_to)

    def checked(self, public_part: Function) -> Function:
        """`(game, power, others, **values)`: the public part's values, or a `Refusal`.

        `others` are the values of the power's other such orders that are still secret.
        """
        self.public_part = public_part
        return public_part

    def placed(self, place: Function) -> Function:
        """`(game, **public values)`: what happens for all to see, such as paying."""
        self._place = place
        return place

    def due(self, is_due: Function) -> Function:
        """`(game, question, plot)`: whether it answers this question."""
        self.is_due = is_due
        return is_due

    def revealed(self, reveal: Function) -> Function:
        """`(game, question, plot)`: what it does then. It is used up."""
        self._reveal = reveal
        return reveal

    def described(self, describe: Function) -> Function:
        """`(plot)`: a sentence for its owner."""
        self.describe = describe
        return describe

    def restrained(
        self, wording: str, *, label: str, one_for_each: Sequence[str]
    ) -> Callable[[Callable[..., bool]], Reaction]:
        """A standing line. `(question, plot, **values)`: whether it holds back what is due."""

        def add(holds_back: Callable[..., bool]) -> Reaction:
            line = self._rule.reaction(
                wording,
                label=label,
                name=f"{self.name} restraint",
                one_for_each=one_for_each,
                automatic=True,
            )(lambda game, question, **values: None)  # It is never asked for.
            self.restraint = line, holds_back
            return line

        return add

    def covers(self, game: Game, power: str) -> list[Cover]:
        return [c for c in game.state.covers if (c.power, c.matter) == (power, self.name)]

    def ask(self, game: Game, power: str, about: str = "") -> bool:
        """If the power has any such secret, which is public. Call it whatever the secret may be."""
        if asked := bool(self.covers(game, power)):
            self.revealing.ask(game, power, about=about)
        return asked

    def _added_to(self, rules: Rules) -> Rules:
        return replace(rules, secret_orders={**rules.secret_orders, self.name: self})

    def _try(self, game: Game, **values: Any) -> None:
        """Only a trial carries out the whole line: a game is given its public part."""
        self._give(game, 0, **self.public_part(game, game.mover, [], **values))

    def _give(self, game: Game, seal: int, **values: Any) -> None:
        self._place(game, **values)
        (face,) = game.roll("attacker", 1) if self.rolls else (0,)
        if face:
            hidden = " Its secret die is that, shifted by a sealed number." * game.state.live
            game.announce(f"{game.mover} rolls {face}.{hidden}")
        put_under_cover(game, seal, game.mover, self.name, face)

    def _answer(
        self, game: Game, question: Question, seal: int, die: str = "0", **values: Any
    ) -> None:
        cover = next((one for one in self.covers(game, question.power) if one.seal == seal), None)
        plot = Plot(question.power, cover.round if cover else 0, int(die), values)
        if not cover or not self.is_due(game, question, plot):
            raise self._rule.refusal(f"{question.power} has no such secret to reveal now.")
        game.state.covers = tuple(one for one in game.state.covers if one != cover)
        self._reveal(game, question, plot)
