"""The games that the club can open a table for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fieldpost.allied.charts import COLOURS
from fieldpost.allied.live import stored as allied
from fieldpost.allied.live.table import AlliedTable
from fieldpost.allied.settings import DEFAULTS, SETS, SETTINGS, Setting, read_options
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee import editions
from fieldpost.referee.house import choosing
from fieldpost.referee.house.rule import HouseRule
from fieldpost.referee.live import stored
from fieldpost.referee.live.table import RefereedTable
from fieldpost.tables import Outcome, Table
from fieldpost.tables.simultaneous import SimultaneousTable

MOST_TITLES = 3
"""With more house rules than this, a list of options only counts them."""


@dataclass(frozen=True)
class House:
    """The house rules that some options put in force."""

    rules: list[HouseRule]
    settings: list[str]
    """As in `Bid value 6`."""


@dataclass(frozen=True)
class OptionInfo:
    name: str
    title: str
    description: str
    group: str
    """Options of one group are alternatives."""
    default: bool
    numbered: bool
    """Written with a number, as `axis-bid-9`."""


@dataclass(frozen=True)
class EditionInfo:
    name: str
    title: str
    board: str
    sides: Mapping[str, tuple[str, ...]]
    options: tuple[OptionInfo, ...]

    @property
    def bids(self) -> dict[str, OptionInfo]:
        """The sides that can be given a bid, each with the option that gives it."""
        named = {option.name: option for option in self.options}
        return {side: named[_bid(side)] for side in self.sides if _bid(side) in named}

    @property
    def house_rules(self) -> dict[str, HouseRule]:
        return choosing.rules_of(self.name)

    @property
    def titles(self) -> dict[str, str]:
        """Of its options and its house rules, by name."""
        own = {option.name: option.title for option in self.options}
        return own | {name: rule.title for name, rule in self.house_rules.items()}

    def house(self, options: Sequence[str]) -> House:
        settings = ((choosing.setting_in(option), option) for option in options)
        return House(
            list(choosing.switched_on(self.name, options).values()),
            [f"{one.heading} {one.value_in(option)}" for one, option in settings if one],
        )

    def own(self, options: Sequence[str]) -> list[str]:
        """Without house rules and their settings."""
        house = self.house_rules
        return [one for one in options if one not in house and not choosing.setting_in(one)]

    def in_brief(self, options: Sequence[str]) -> list[str]:
        """Their titles, in a list that stays short."""
        titles, house = self.titles, self.house(options)
        named = [titles[option] for option in options if option in self.house_rules]
        if len(named) > MOST_TITLES:
            named = [f"{len(house.rules)} house rules"]
        for option in self.own(options):
            name, _, number = option.rpartition("-")
            titles.setdefault(option, f"{titles.get(name, name)} {number}")
        return [*(titles[option] for option in self.own(options)), *named, *house.settings]


EDITIONS = {
    name: EditionInfo(
        name,
        edition.base.title,
        edition.base.board.name,
        edition.base.sides,
        tuple(
            OptionInfo(o.name, o.title, o.description, o.group, o.default, o.numbered)
            for o in edition.options
        ),
    )
    for name, edition in editions.EDITIONS.items()
}


@dataclass(frozen=True)
class SimultaneousInfo(EditionInfo):
    """Each of its sides is one seat. A game has the first few."""

    fewest: int
    settings: tuple[Setting, ...]
    sets: Mapping[str, Mapping[str, int]]


SIMULTANEOUS = {
    "allied": SimultaneousInfo(
        name="allied",
        title="Allied",
        board="allied",
        sides={seat: (seat,) for seat in COLOURS},
        options=(),
        fewest=DEFAULTS.fewest_players,
        settings=tuple(one for name, one in SETTINGS.items() if not name.endswith("-players")),
        sets=SETS,
    )
}
"""They are not among the `EDITIONS`, which ladders, odds and dice take to have two sides."""


def check_options(edition: str, options: Sequence[str]) -> None:
    """Raises a `Refusal` for options that the edition lacks, or that exclude each other."""
    editions.rules_for(edition, tuple(options))


def check_house_rules(edition: str, options: Sequence[str]) -> None:
    """Likewise, but what an auction can settle may be left open."""
    prefixes = _auctioned(edition, options).values()
    unsettled = [p + "0" for p in prefixes if not any(one.startswith(p) for one in options)]
    check_options(edition, [*options, *unsettled])


def bid_prefix(edition: str, options: Sequence[str], side: str) -> str:
    """With the winning bid after it, the option that an auction for a side adds to these."""
    return _auctioned(edition, options).get(side, f"{_bid(side)}-")


def _auctioned(edition: str, options: Sequence[str]) -> dict[str, str]:
    rules = choosing.switched_on(edition, options).values()
    return {one.bid_for: one.prefix for rule in rules for one in rule.settings if one.bid_for}


def _bid(side: str) -> str:
    return f"{side.lower()}-bid"


def open_table(
    edition: str,
    options: Sequence[str],
    terms: Terms,
    chain: Chain,
    renewals: Sequence[Chain] = (),
    step: int = 0,
) -> Outcome:
    return RefereedTable.open(edition, options, terms, chain, renewals, step)


def load_table(edition: str, snapshot: bytes) -> Table:
    editions.edition_named(edition)
    return RefereedTable(stored.load(snapshot))


def changed_settings(edition: str, chosen: Mapping[str, int]) -> dict[str, int]:
    """Those that differ from the standard. Raises a `Refusal` for one that cannot be."""
    read_options(f"{name}-{value}" for name, value in chosen.items())
    offered = (one for one in SIMULTANEOUS[edition].settings if one.name in chosen)
    return {one.name: chosen[one.name] for one in offered if chosen[one.name] != one.default}


def deal(
    settings: Mapping[str, int], terms: Terms, chain: Chain, renewals: Sequence[Chain] = ()
) -> SimultaneousTable:
    options = (f"{name}-{value}" for name, value in settings.items())
    return AlliedTable.deal(read_options(options), terms, chain, renewals)


def load_simultaneous(snapshot: bytes) -> SimultaneousTable:
    return AlliedTable(allied.load(snapshot))
