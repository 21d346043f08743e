"""Who fights with whom in a field, and who of them falls first."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.events import Boost
from fieldpost.allied.steps.parts import Unit
from fieldpost.allied.steps.round import Round


@dataclass(eq=False)
class Party:
    """A side, while it fights."""

    leader: str | None
    units: list[Unit]
    defending: bool = False
    boosts: list[Boost] = field(default_factory=list)

    @property
    def strength(self) -> int:
        return len(self.units) + sum(boost.strength for boost in self.boosts)

    @property
    def has_helpers(self) -> bool:
        return any(unit.player != self.leader for unit in self.units)


def by_player(units: Iterable[Unit]) -> dict[str | None, list[Unit]]:
    groups: dict[str | None, list[Unit]] = defaultdict(list)
    for unit in units:
        groups[unit.player].append(unit)
    return groups


def targets(now: Round) -> list[str]:
    return sorted({unit.target for unit in now.moving})


def form(now: Round, code: str) -> list[Party]:
    """The defence, if there is one, comes first. Helpers of someone who leads none are left out."""
    standing = now.units[code]
    arriving = by_player(unit for unit in now.moving if unit.target == code)
    sides: dict[str | None, Party] = {}
    if code in PROVINCES or standing:
        defender = now.provinces[code].owner if code in PROVINCES else standing[0].player
        sides[defender] = Party(defender, [*standing, *arriving.pop(defender, ())], defending=True)
    helpers = {}
    for player, units in arriving.items():
        helped = {unit.helping for unit in units}
        if len(helped) == 1 and helped.isdisjoint((None, player)):
            helpers[player] = helped.pop()
        else:
            sides[player] = Party(player, list(units))
    for player, leader in helpers.items():
        if leader in sides:
            sides[leader].units += arriving[player]
    return list(sides.values())


def casualties(
    now: Round, units: Iterable[Unit], count: int, leaders: Collection[str | None] = ()
) -> list[Unit]:
    """Each is taken from whoever has most left; then from helpers, then by capital."""
    left = {player: sorted(own, key=_expendable) for player, own in by_player(units).items()}
    turn: list[str | None] = [*now.players, None]
    fallen = []
    for _ in range(min(count, sum(map(len, left.values())))):
        player = min(left, key=lambda one: (-len(left[one]), one in leaders, turn.index(one)))
        fallen.append(left[player].pop(0))
    return fallen


def _expendable(unit: Unit) -> tuple[int, bool, int, bool]:
    last_written_first = -unit.move.rank if unit.move else 1
    return unit.extra, unit.manned, last_written_first, not unit.new
