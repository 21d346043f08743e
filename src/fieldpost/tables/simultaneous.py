"""What the club needs of a game in which all write their orders at once."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from fieldpost.dice.verifiable import Chain
from fieldpost.tables import Entry, Fault, Passage

Names = Mapping[str, str]
"""The nickname of each seat's holder. Orders may use either, and the table keeps only the seat."""


class Holding(Struct, frozen=True):
    """What stands on one field of the Allied map."""

    owner: str | None = None
    """The seat that holds the province, or whose fleets lie in the sea field. None is neutral."""
    armies: int = 0
    """On land. Those aboard are counted by `manned`."""
    fleets: int = 0
    manned: int = 0
    """How many of the fleets carry an army."""
    farmers: int = 0
    workers: int = 0
    buildings: tuple[str, ...] = ()
    """One entry for each: barracks, harbor, factory, mill or academy."""
    capital: str | None = None
    """The seat whose capital it is, whoever holds it now."""
    bonus: str = ""


class Arrow(Struct, frozen=True):
    seat: str
    route: tuple[str, ...]
    """The code of every field on the way, from first to last."""
    kind: Literal["move", "attack", "bombard"] = "move"
    failed: bool = False
    """Annulled or beaten back."""


class AlliedChart(Struct, frozen=True):
    """What `atlas.draw_allied_png` needs. Seats are named Red, Blue and so on."""

    fields: dict[str, Holding]
    """By code. One that is left out is empty and neutral."""
    arrows: tuple[Arrow, ...] = ()
    caption: str = ""
    players: dict[str, str] = {}
    """Who plays each seat, for the key."""


class Budget(Struct, frozen=True):
    name: str
    available: int
    used: int


class Preview(Struct, frozen=True):
    """What a seat's orders come to, as far as its holder may know. A game may add to it."""

    faults: tuple[Fault, ...]
    reading: str
    """The orders that were understood, as we write them. It is these that are evaluated."""
    budgets: tuple[Budget, ...]


class Briefing(Struct, frozen=True):
    """A round in words, for the holder of one seat or for a spectator."""

    news: tuple[Passage, ...]
    """The report of the round before."""
    position: tuple[Passage, ...]
    """The players' table, and then the map in words."""
    own: tuple[Passage, ...]
    """Their secrets and their budget, with lines to copy."""


class SimultaneousTable(Protocol):
    """The opening of one round. Every seat is a side of its own, and a spectator's is None.

    Orders that have not been evaluated, and who is ready, are the club's to keep.
    """

    @property
    def round(self) -> int:
        """The one that orders are for. At the end, one more than were played."""

    @property
    def status(self) -> str: ...

    @property
    def playing(self) -> tuple[str, ...]:
        """The seats that have not been eliminated."""

    @property
    def is_over(self) -> bool: ...

    @property
    def places(self) -> Mapping[str, int]:
        """Each seat's rank as things stand, from 1. Equals share one."""

    @property
    def entry(self) -> Entry:
        """The public account of the deal, or of the round that led here."""

    def preview(self, seat: str, text: str, names: Names) -> Preview:
        """Nothing that is hidden from the seat has a part in it."""

    def evaluate(self, readings: Mapping[str, str]) -> "SimultaneousTable":
        """A seat that is left out gets the game's default."""

    def renew(self, chain: Chain) -> "SimultaneousTable":
        """The same round, with all chance that is still to come taken from this chain."""

    def view(self, seat: str | None) -> Struct:
        """All that the holder of `seat` may see and do."""

    def briefing(self, seat: str | None, names: Names) -> Briefing: ...

    def chart(self, caption: str, names: Names) -> AlliedChart:
        """It shows only what is public."""

    def record(
        self,
        past: Sequence["SimultaneousTable"],
        opened_by: Sequence[Chain],
        *,
        drawn: bool = False,
    ) -> str:
        """The game, from its tables up to this one. With its chains all secrets are opened."""

    def snapshot(self) -> bytes:
        """Versioned JSON, secrets included."""
