"""The games that the club can open a table for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fieldpost.allied.charts import COLOURS
from fieldpost.allied.live import stored as allied
from fieldpost.allied.live.table import AlliedTable
from fieldpost.allied.settings import DEFAULTS, SETTINGS, Setting, read_options
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.referee import editions
from fieldpost.referee.live import stored
from fieldpost.referee.live.table import RefereedTable
from fieldpost.tables import Outcome, SimultaneousTable, Table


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


SIMULTANEOUS = {
    "allied": SimultaneousInfo(
        name="allied",
        title="Allied",
        board="allied",
        sides={seat: (seat,) for seat in COLOURS},
        options=(),
        fewest=DEFAULTS.fewest_players,
        settings=tuple(one for name, one in SETTINGS.items() if not name.endswith("-players")),
    )
}
"""They are not among the `EDITIONS`, which ladders, odds and dice take to have two sides."""


def check_options(edition: str, options: Sequence[str]) -> None:
    """Raises a `Refusal` for options that the edition lacks, or that exclude each other."""
    editions.rules_for(edition, tuple(options))


def bid_option(side: str, amount: int) -> str:
    return f"{_bid(side)}-{amount}"


def _bid(side: str) -> str:
    return f"{side.lower()}-bid"


def open_table(edition: str, options: Sequence[str], terms: Terms, chain: Chain) -> Outcome:
    return RefereedTable.open(edition, options, terms, chain)


def load_table(edition: str, snapshot: bytes) -> Table:
    editions.edition_named(edition)
    return RefereedTable(stored.load(snapshot))


def changed_settings(edition: str, chosen: Mapping[str, int]) -> dict[str, int]:
    """Those that differ from the standard. Raises a `Refusal` for one that cannot be."""
    read_options(f"{name}-{value}" for name, value in chosen.items())
    offered = (one for one in SIMULTANEOUS[edition].settings if one.name in chosen)
    return {one.name: chosen[one.name] for one in offered if chosen[one.name] != one.default}


def deal(settings: Mapping[str, int], terms: Terms, chain: Chain) -> SimultaneousTable:
    options = (f"{name}-{value}" for name, value in settings.items())
    return AlliedTable.deal(read_options(options), terms, chain)


def load_simultaneous(snapshot: bytes) -> SimultaneousTable:
    return AlliedTable(allied.load(snapshot))
