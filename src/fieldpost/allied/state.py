"""A game between two rounds, as plain data. It holds secrets: see `secrecy`."""

from msgspec import Struct

from fieldpost.allied.settings import Settings


class Province(Struct, frozen=True, omit_defaults=True):
    owner: str | None = None
    armies: int = 0
    farmers: int = 0
    workers: int = 0
    buildings: tuple[str, ...] = ()
    bonus: str | None = None


class Sea(Struct, frozen=True, omit_defaults=True):
    owner: str | None = None
    """Whose fleets lie here."""
    fleets: int = 0
    armies: int = 0
    """Aboard, one to a fleet."""


class Laid(Struct, frozen=True, omit_defaults=True):
    """A negative card that lies before its target."""

    card: str
    user: str
    field: str = ""


class Player(Struct, frozen=True, omit_defaults=True):
    capital: str | None = None
    """Chosen in round 0. It stays theirs when it is lost."""
    stock: int = 0
    """Industry."""
    points: int = 0
    marked: bool = False
    """As out of supply."""
    hand: tuple[str, ...] = ()
    facing: tuple[Laid, ...] = ()
    eliminated: bool = False


class State(Struct, frozen=True):
    settings: Settings
    seed: str
    players: dict[str, Player]
    """By name, in seating order, which never matters."""
    provinces: dict[str, Province]
    seas: dict[str, Sea]
    round: int = 0
    """The one to be evaluated next or, once the game is over, the last."""
    opened: bool = True
    """Its event has been revealed and its cards drawn."""
    event: str | None = None
    level: int = 0
    reckonings: int = 0
    deck: tuple[str, ...] = ()
    """From the top down."""
    discards: tuple[str, ...] = ()
    event_deck: tuple[str, ...] = ()
    over: bool = False
    winners: tuple[str, ...] = ()
    """None in a draw, and several if the win is shared."""

    @property
    def winner(self) -> str | None:
        return self.winners[0] if len(self.winners) == 1 else None
