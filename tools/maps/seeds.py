"""The seed file. Points are longitude and latitude; lengths and areas are canvas units."""

from pathlib import Path

import msgspec

from fieldpost import referee
from fieldpost.atlas.allied.fields import ALLIED

Pair = tuple[float, float]
Box = tuple[float, float, float, float]
"""West, south, east, north."""

_REFEREED = Path(referee.__file__).with_name("boards").glob("*.toml")
BOARDS = sorted([ALLIED, *(path.stem for path in _REFEREED)])
SCENERY = "scenery"
"""Land that is drawn but is no space."""


class Seed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error, not a default."""


class Lens(Seed, frozen=True):
    at: Pair
    sigma: Pair
    zoom: Pair


class WarpSeeds(Seed, frozen=True):
    x_knots: list[Pair]
    y_knots: list[Pair]
    lenses: list[Lens] = []


class Inset(Seed, frozen=True):
    """Whole countries, scaled about `at`, which is then moved `to`."""

    countries: list[str]
    at: Pair
    to: Pair
    scale: Pair


class Island(Seed, frozen=True):
    space: str
    box: Box
    to: Pair
    scale: float = 1
    grow: float = 0
    countries: list[str] = []
    skip: list[Pair] = []


class Strait(Seed, frozen=True):
    name: str
    width: float
    line: list[Pair]


class Coast(Seed, frozen=True):
    coast: Pair


class Cut(Seed, frozen=True):
    change: dict[str, str]
    ring: list[Pair | Coast]


class Pin(Seed, frozen=True):
    pin: tuple[str, str]
    near: Pair


class Tray(Seed, frozen=True):
    """Room offshore for the counters of a space that is too small to hold them."""

    offset: Pair
    size: Pair = (138, 108)


class Seeds(Seed, frozen=True):
    board: str
    """Where scenarios share the map, the one that its labels are measured for."""
    about: str
    size: tuple[int, int]
    wraps: bool
    warp: WarpSeeds
    countries: dict[str, list[str]]
    min_island_area: float
    sea_lines: list[list[Pair | Pin]]
    sea_seeds: dict[str, Pair]
    drop_boxes: list[Box] = []
    insets: list[Inset] = []
    islands: list[Island] = []
    atolls: dict[str, list[tuple[float, float, float, float, float]]] = {}
    straits: list[Strait] = []
    cuts: list[Cut] = []
    canals: dict[str, tuple[Pair, Pair]] = {}
    crossings: list[tuple[Pair, Pair]] = []
    centres: dict[str, Pair] = {}
    label_offsets: dict[str, Pair] = {}
    label_lines: dict[str, list[str]] = {}
    cards: list[str] = []
    trays: dict[str, Tray] = {}
    reach: dict[str, float] = {}


class BadSeeds(Exception):
    """The seeds ask for something that cannot be drawn."""


def load_seeds(map_name: str) -> Seeds:
    path = Path(__file__).with_name("seeds") / f"{map_name}.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=Seeds)
    except (OSError, msgspec.DecodeError) as error:
        raise BadSeeds(f"{path.name}: {error}") from error
