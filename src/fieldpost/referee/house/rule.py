"""A house rule: what it is called, what it goes with, and what it plugs into."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, TypeVar

from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import Function, Heading, OrderLine, Reaction
from fieldpost.referee.orders import Order
from fieldpost.referee.points import Point
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType, list_after
from fieldpost.refusal import Refusal

Plug = TypeVar("Plug")
HeadReader = Callable[[Game, str], Iterable[tuple[str, str]] | None]
ANNIVERSARY = ("aa50-1941", "aa50-1942")


@dataclass(frozen=True)
class Setting:
    """A line of the head that is fixed when a game is made. As an option, `bid-value-6`."""

    heading: str
    pattern: str
    """For its value, in lower case."""
    example: str
    description: str
    default: str | None = None
    choices: tuple[str, ...] = ()
    """Without any, it is a number."""
    bid_for: str = ""
    """A sealed bid for this side settles it, and then gives that side no ordinary bid."""

    @property
    def prefix(self) -> str:
        return self.heading.lower().replace(" ", "-") + "-"

    def value_in(self, option: str) -> str:
        return option.removeprefix(self.prefix).replace("-", " ")

    def of(self, rules: Rules) -> str:
        return rules.settings[self.heading]


@dataclass(frozen=True)
class Reader:
    """For a line that becomes one of the base game's orders."""

    pattern: re.Pattern[str]
    shown: str
    read: Callable[[Rules, re.Match[str]], Order]


@dataclass(eq=False)
class HouseRule:
    name: str
    title: str
    group: str
    description: str
    """A sentence or two, for the list that rules are picked from."""
    details: str = ""
    """The rest of the rule, in Markdown."""
    _: KW_ONLY
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    part_of: str = ""
    """It switches that rule on, which by itself brings all of its parts."""
    editions: tuple[str, ...] = ANNIVERSARY
    settings: tuple[Setting, ...] = ()
    units: tuple[UnitType, ...] = ()
    powers: tuple[str, ...] = ()
    """Those that `changes` adds, so that a line which names one can be told what it needs."""
    spaces: str = ""
    """How the names of the spaces that it adds begin, for the same purpose."""
    nicknames: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Other names for its units and powers."""
    asks: tuple[str, ...] = ()
    """The kinds of the base game's questions that it brings into play, for `Contact me for`."""
    lines: list[OrderLine | Reaction] = field(default_factory=list)
    """Two rules may share one."""
    readers: list[Reader] = field(default_factory=list, init=False)
    heads: dict[str, HeadReader] = field(default_factory=dict, init=False)
    plugs: list[tuple[Point[Any], Any]] = field(default_factory=list, init=False)
    _changes: list[Callable[[Rules], Rules]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        for traits in self.units:
            list_after(traits.kind, traits.counts_as or traits.listed_after)

    def at(self, point: Point[Plug]) -> Callable[[Plug], Plug]:
        def plug(function: Plug) -> Plug:
            self.plugs.append((point, function))
            return function

        return plug

    def changes(self, change: Function) -> Function:
        """`(rules)`: the rules with other data, such as units' traits or the steps of a battle."""
        self._changes.append(change)
        return change

    def order(
        self, heading: Heading, *wordings: str, label: str
    ) -> Callable[[Callable[..., None]], OrderLine]:
        def add(carry_out: Callable[..., None]) -> OrderLine:
            self.lines.append(line := OrderLine(heading, wordings, label, carry_out))
            return line

        return add

    def reaction(
        self,
        *wordings: str,
        label: str,
        name: str = "",
        given_by: Sequence[str] = (),
        one_for_each: Sequence[str] = (),
        repeats: bool = False,
        automatic: bool = False,
    ) -> Callable[[Callable[..., None]], Reaction]:
        def add(carry_out: Callable[..., None]) -> Reaction:
            line = Reaction(
                name or self.name,
                wordings,
                label,
                carry_out,
                given_by=given_by,
                one_for_each=one_for_each,
                repeats=repeats,
                automatic=automatic,
            )
            self.lines.append(line)
            return line

        return add

    def reads(self, pattern: str, *, shown: str) -> Callable[[Function], Function]:
        """`(rules, match)`: the base game's order that a line of this pattern stands for."""

        def add(read: Function) -> Function:
            self.readers.append(Reader(re.compile(pattern, re.I), shown, read))
            return read

        return add

    def head(self, heading: str) -> Callable[[Function], Function]:
        """`(game, text)`: a line of a record's head that belongs to its opening position.

        It may yield secret orders that were given before, each as its power and its line.
        """

        def add(read: Function) -> Function:
            self.heads[heading] = read
            return read

        return add

    def require_held(self, game: Game, power: str | None = None) -> None:
        """For a rule that is a technology or an advantage of the same name."""
        if not game.holds(power := power or game.mover, self.name):
            what = "technology" if self.name in game.rules.technologies else "advantage"
            raise self.refusal(f"{power} does not have the {what} `{self.name}`.")

    def refusal(self, message: str, *, step: int | None = None) -> Refusal:
        return Refusal(self.name, message, step=step)

    def applied_to(self, rules: Rules) -> Rules:
        plugs = dict(rules.plugs)
        for point, function in self.plugs:
            if function not in plugs.get(point, ()):
                plugs[point] = (*plugs.get(point, ()), function)
        orders = [line for line in self.lines if isinstance(line, OrderLine)]
        reactions = {line.name: line for line in self.lines if isinstance(line, Reaction)}
        rules = replace(
            rules,
            plugs=plugs,
            order_lines=tuple(dict.fromkeys((*rules.order_lines, *orders))),
            reactions={**rules.reactions, **reactions},
            units={**rules.units, **{t.kind: t for t in self.units if t.kind not in rules.units}},
            nicknames={**rules.nicknames, **self.nicknames},
        )
        for change in self._changes:
            rules = change(rules)
        return rules
