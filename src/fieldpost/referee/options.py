"""Editions and their options. An option is a named change to the rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fieldpost.referee import limits
from fieldpost.referee.game import Game
from fieldpost.referee.notation.names import no_such
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType
from fieldpost.referee.victory import by_cities
from fieldpost.refusal import Refusal


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    description: str
    change: Callable[[Rules, int], Rules] = lambda rules, number: rules
    """Given the rules so far, and the number that the option was written with."""
    numbered: bool = False
    group: str = ""
    """Options of one group are alternatives."""
    default: bool = False
    includes: tuple[str, ...] = ()
    """A preset's options. One that is named itself overrides them."""
    excludes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Edition:
    base: Rules
    options: tuple[Option, ...]

    def rules(self, names: Sequence[str]) -> Rules:
        others = [name for name in names if not self.has(name)]
        rules = self._with_own_options([name for name in names if name not in others])
        if not others:
            return rules
        from fieldpost.referee.house import choosing  # A game without house rules loads none.

        house = choosing.rules_of(rules.edition)
        for name in others:
            if name not in house and not choosing.setting_in(name):
                raise self._no_option(name, list(house))
        return choosing.with_house_rules(rules, others)

    def has(self, name: str) -> bool:
        """Whether it is an option of the edition's own, and so no house rule."""
        try:
            return bool(self._find(name))
        except Refusal:
            return True

    def _with_own_options(self, names: Sequence[str]) -> Rules:
        named: dict[str, tuple[str, Option, int]] = {}
        for name in names:
            option, number = self._option(name)
            earlier = named.setdefault(option.group or option.name, (name, option, number))
            if earlier[0] != name:
                raise Refusal("options", f"`{earlier[0]}` and `{name}` exclude each other.")
        for name, option, _ in named.values():
            if rival := next(
                (named[other][0] for other in option.excludes if other in named), None
            ):
                raise Refusal("options", f"`{name}` and `{rival}` exclude each other.")
        included = [self._option(name) for _, o, _ in named.values() for name in o.includes]
        rules = self.base
        for option, number in [*included, *(choice[1:] for choice in named.values())]:
            rules = option.change(rules, number)
        return replace(rules, options=tuple(name for name, _, _ in named.values()))

    def _option(self, name: str) -> tuple[Option, int]:
        found = self._find(name)
        assert found, name
        return found

    def _find(self, name: str) -> tuple[Option, int] | None:
        numbered = re.fullmatch(r"(.+)-([0-9]+)", name)
        for option in self.options:
            if option.name == name and not option.numbered:
                return option, 0
            if option.numbered and numbered and numbered[1] == option.name:
                if len(numbered[2]) > 9 or int(numbered[2]) > limits.COUNT:
                    raise Refusal("limit", f"`{option.name}` goes up to {limits.COUNT}.")
                return option, int(numbered[2])
        return None

    def _no_option(self, name: str, house_rules: list[str]) -> Refusal:
        numbered = re.fullmatch(r"(.+)-([0-9]+)", name)
        known = [option.name + "-N" * option.numbered for option in self.options]
        elsewhere = self.base.names_elsewhere() - {o.name for o in self.options}
        if name in elsewhere or (numbered and numbered[1] in elsewhere):
            return Refusal(
                "edition", f"{self.base.title} has no option `{name}`. It has {', '.join(known)}."
            )
        return no_such("option", name, known + house_rules)


def victory(cities: int, *, default: bool = False) -> Option:
    return Option(
        f"victory-{cities}",
        f"{cities} victory cities",
        f"A side wins by holding {cities} cities when a round ends.",
        lambda rules, _: replace(rules, victory=by_cities(cities)),
        group="victory",
        default=default,
    )


def bid(side: str) -> Option:
    return Option(
        f"{side.lower()}-bid",
        f"{side} bid",
        f"Before play, the {side} may spend this many IPCs on units, or keep them as cash.",
        lambda rules, cash: replace(rules, bids={**rules.bids, side: cash}),
        numbered=True,
    )


def _capital_truce(game: Game, traits: UnitType, _: str, name: str) -> Refusal | None:
    space, powers = game.board[name], game.rules.powers
    if traits.domain != "land" or not space.capital or game.state.round > 1:
        return None
    if (
        space.owner in powers[powers.index(game.mover) :]
        and game.is_enemy(space.owner)
        and game.hostile(name)
    ):
        return Refusal(
            "capital-truce", f"No land unit enters {name} until {space.owner} has had a turn."
        )
    return None


CAPITAL_TRUCE = Option(
    "capital-truce",
    "Capital truce",
    "No land unit may enter an enemy capital before that power's first turn.",
    lambda rules, _: replace(rules, entry_vetoes=(*rules.entry_vetoes, _capital_truce)),
)
LOW_LUCK = Option(
    "low-luck",
    "Low luck",
    "Combat values are added up: each full 6 is a hit, and one die decides the remainder.",
    lambda rules, _: replace(rules, low_luck=True),
)
NO_TECHNOLOGY = Option(
    "no-technology",
    "No technology",
    "Nobody may research.",
    lambda rules, _: rules.amend(science={"method": "none"}),
)
TERRITORY_TURN_LIMIT = Option(
    "territory-turn-limit",
    "Territory turn limit",
    "In one turn, raids and rockets together cost a territory's owner no more than its value.",
    lambda rules, _: rules.amend(raids={"cap": "whole turn"}),
)
