"""The lines that a rule adds to the notation. One definition serves records, mail and the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct

from fieldpost.referee.game import Game
from fieldpost.referee.house.wording import Values, Wording
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase, Question

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Heading:
    name: str
    phase: Phase
    after_battles: bool = False
    """The battles that are waiting are fought before its first line."""
    closes_phase: bool = False
    """The phase's own section cannot follow it."""

    @property
    def is_new(self) -> bool:
        """A section that only this rule has. Its lines are read under no other heading."""
        return self.name not in ("Declare", self.phase.heading)


DECLARE = Heading("Declare", Phase.RESEARCH)
RESEARCH, PURCHASES, COMBAT_MOVEMENT, COMBAT, NONCOMBAT, PLACING = (
    Heading(phase.heading, phase) for phase in Phase if phase not in (Phase.BID, Phase.INCOME)
)


class Shelf(Struct, frozen=True):
    most: dict[str, int]
    """By kind."""
    prices: dict[str, int] = {}
    power: str | None = None
    spaces: tuple[str, ...] = ()
    """For a `postings` blank, where they are or may go."""


class Basket(Struct, frozen=True):
    """In an offer, a `units` or `postings` blank that the player fills from these shelves."""

    shelves: tuple[Shelf, ...]
    budget: int | None = None


class _Line:
    def __init__(self, wordings: Sequence[str], label: str, carry_out: Callable[..., None]) -> None:
        self.wordings = [Wording(template) for template in wordings]
        self.label, self.carry_out = label, carry_out

    def fits(self, text: str) -> bool:
        return any(wording.fits(text) for wording in self.wordings)

    def read(self, rules: Rules, text: str) -> Values | None:
        readings = (wording.read(rules, text) for wording in self.wordings)
        return next((values for values in readings if values is not None), None)

    def wording_for(self, values: Values) -> Wording:
        return next(wording for wording in self.wordings if wording.holds(values))

    def write(self, values: Values) -> str:
        return self.wording_for(values).write(values)


class OrderLine(_Line):
    """An order of the mover's. `carry_out(game, **values)` does it, or raises a `Refusal`."""

    def __init__(
        self, heading: Heading, wordings: Sequence[str], label: str, carry_out: Callable[..., None]
    ) -> None:
        super().__init__(wordings, label, carry_out)
        self.heading = heading
        self.offers: Callable[[Game], Iterable[Values]] = lambda game: ({},)

    def offered(self, offers: Function) -> Function:
        """`(game)`: values to put before the player. Those that would be refused are left out."""
        self.offers = offers
        return offers


class Reaction(_Line):
    """A standing line, which answers when its rule asks.

    `carry_out(game, question, **values)` does it. If that raises a `Refusal`, the line is skipped.
    """

    def __init__(
        self,
        name: str,
        wordings: Sequence[str],
        label: str,
        carry_out: Callable[..., None],
        *,
        given_by: Sequence[str] = (),
        one_for_each: Sequence[str] = (),
        repeats: bool = False,
        automatic: bool = False,
    ) -> None:
        super().__init__(wordings, label, carry_out)
        self.name = name
        """Stored games rest at it."""
        self.given_by = given_by
        """The only powers that may give it. With a side, any of its powers answers for all."""
        self.one_for_each = one_for_each
        """A line replaces an earlier one that agrees with it in these blanks and its condition."""
        self.repeats = repeats
        """Several lines may answer one question."""
        self.automatic = automatic
        """Nobody is ever waited for."""
        self.default: Callable[[Game, Question], None] = lambda game, question: None
        self.offers: Callable[[Game, str], Iterable[Values]] = lambda game, power: ({},)
        self.answers: Callable[[Game, Question], Iterable[Values]] = self._any_offer
        self.among_own: Callable[[Game, Question], Values] | None = None

    def _any_offer(self, game: Game, question: Question) -> Iterable[Values]:
        return self.offers(game, question.power)

    def ask(
        self, game: Game, power: str, space: str = "", after_round: int = 0, about: str = ""
    ) -> None:
        """Put the question once the present order or step of a battle is done."""
        question = Question(
            "reaction",
            power,
            space,
            after_round,
            matter=self.name,
            step=game.state.step,
            about=about,
        )
        game.turn.reactions += (question,)

    def offered(self, offers: Function) -> Function:
        """`(game, power)`: the lines that it could give beforehand."""
        self.offers = offers
        return offers

    def answered(self, answers: Function) -> Function:
        """`(game, question)`: what to offer a player who is asked, if not the same."""
        self.answers = answers
        return answers

    def otherwise(self, default: Function) -> Function:
        """`(game, question)`: what happens when the power passes."""
        self.default = default
        return default

    def implied(self, values: Function) -> Function:
        """`(game, question)`: the line that is given for a power of the mover's own player."""
        self.among_own = values
        return values

    def givers(self, rules: Rules) -> list[str]:
        wanted = {*self.given_by}
        return [p for p, side in rules.side_of.items() if not wanted or wanted & {p, side}]
