"""Fitting land units into the transports of a zone."""

from collections.abc import Iterator, Mapping
from itertools import islice

from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import likeness
from fieldpost.referee.movement.readiness import cannot_load
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal


def room_in(game: Game, ship: Unit, zone: str) -> int:
    cargo = game.cargo_of(ship, zone)
    return game.type_of(ship).hold - sum(game.type_of(unit).bulk for unit in cargo)


def stowages(
    game: Game, units: list[Unit], zone: str, pinned: Mapping[int, int | None]
) -> Iterator[dict[int, Unit]]:
    """Ways to give each unit a transport, the tightest packing first."""
    assault = game.state.phase is Phase.COMBAT_MOVEMENT
    if game.hostile(zone) and not (assault and game.rules.transports.load_in_hostile_zones):
        raise Refusal("transport-hostile", f"{zone} is hostile, and no transport loads there.")
    afloat = [u for u in game.units_in(zone) if game.type_of(u).hold and game.is_friend(u.power)]
    if not afloat:
        raise Refusal("transport-room", f"There is no friendly transport in {zone} to board.")
    ships = [ship for ship in afloat if not cannot_load(game, ship)]
    room = {ship.id: room_in(game, ship, zone) for ship in ships}
    power = units[0].power
    ships.sort(
        key=lambda s: (not game.may_order(s), s.power != power, room[s.id], game.range_left(s))
    )
    units = sorted(units, key=lambda u: (not pinned.get(u.id), -game.type_of(u).bulk, u.kind))
    packings = _Packer(game, zone, units, ships, room, pinned).packings()
    first = list(islice(packings, 1))
    if not first:
        raise _no_room(game, units, zone, afloat)
    yield from first
    yield from packings


def _no_room(game: Game, units: list[Unit], zone: str, afloat: list[Unit]) -> Refusal:
    smallest = min(game.type_of(unit).bulk for unit in units)
    for ship in afloat:
        if room_in(game, ship, zone) >= smallest and (refusal := cannot_load(game, ship)):
            return refusal
    holds = ", ".join(f"({units_text(game.cargo_of(ship, zone))})" for ship in afloat[:8])
    return Refusal(
        "transport-room",
        f"There is no room for {units_text(units)} in {zone}, whose transports carry {holds}. "
        f"Each takes {game.rules.transports.holds}.",
    )


class _Packer:
    """Walks through the packings like an odometer, skipping those that only swap like for like."""

    PATIENCE = 20_000

    def __init__(
        self,
        game: Game,
        zone: str,
        units: list[Unit],
        ships: list[Unit],
        room: dict[int, int],
        pinned: Mapping[int, int | None],
    ) -> None:
        self.units, self.ships, self.pinned = units, ships, pinned
        self.bulk = [game.type_of(unit).bulk for unit in units]
        self.room = [room[ship.id] for ship in ships]
        self.looks = [likeness(game, ship, zone) for ship in ships]
        self.added: list[tuple[str, ...]] = [()] * len(ships)
        self.chosen: list[int] = []

    def packings(self) -> Iterator[dict[int, Unit]]:
        untried = [self._berths()]
        for _ in range(self.PATIENCE):
            if untried[-1]:
                self._stow(untried[-1].pop())
                if len(self.chosen) < len(self.units):
                    untried.append(self._berths())
                    continue
                yield {u.id: self.ships[n] for u, n in zip(self.units, self.chosen, strict=True)}
            elif not self.chosen:
                return
            else:
                untried.pop()
            self._unstow()

    def _berths(self) -> list[int]:
        """The ships worth trying for the next unit, the best last."""
        index = len(self.chosen)
        unit, bulk = self.units[index], self.bulk[index]
        if wanted := self.pinned.get(unit.id):
            return [n for n, s in enumerate(self.ships) if s.id == wanted and self.room[n] >= bulk]
        before = self.units[index - 1]
        twin = index and before.kind == unit.kind and not self.pinned.get(before.id)
        start = self.chosen[-1] if twin else 0
        to_come = sum(other.kind == unit.kind for other in self.units[index:])
        places = sum(room // bulk for room in self.room[start:])
        berths: dict[object, int] = {}
        for n in range(start, len(self.ships)):
            if places < to_come:
                break
            if self.room[n] >= bulk:
                berths.setdefault((self.looks[n], self.added[n]), n)
            places -= self.room[n] // bulk
        return list(reversed(berths.values()))

    def _stow(self, ship: int) -> None:
        index = len(self.chosen)
        self.room[ship] -= self.bulk[index]
        self.added[ship] += (self.units[index].kind,)
        self.chosen.append(ship)

    def _unstow(self) -> None:
        ship = self.chosen.pop()
        self.room[ship] += self.bulk[len(self.chosen)]
        self.added[ship] = self.added[ship][:-1]
