"""Trying orders out on a copy of the game."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import lots_of
from fieldpost.referee.movement.likeness import likeness
from fieldpost.referee.movement.routes import Route
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Lot, Mission, Move, Pin
from fieldpost.referee.play import apply
from fieldpost.referee.units import Unit


@dataclass(frozen=True)
class Trip:
    """Moves that follow each other, and the game after them."""

    game: Game
    moves: tuple[Move, ...] = ()
    route: Route = ()

    @property
    def orders(self) -> str:
        return "\n".join(map(write_order, self.moves))

    def then(
        self,
        units: list[Unit],
        stops: Route,
        mission: Mission = "",
        drops: str = "",
        payload: str = "",
    ) -> "Trip":
        """With one more order, written plainly unless that could mean other units."""
        cargo = (Lot(1, drops),) if drops else None
        lots = tuple(replace(lot, cargo=cargo) for lot in lots_of(self.game, units))
        pins = () if self._go_without_saying(units, stops[0]) else tuple(Pin(u.id) for u in units)
        move = Move(lots, stops[0], stops[-1], stops[1:-1], mission, pins, payload)
        after = apply(self.game, move)
        leg = after.turn.legs[len(self.game.turn.legs)]
        onward = self.route[:-1] if self.route[-1:] == stops[:1] else ()
        return Trip(after, (*self.moves, move), onward + leg.route)

    def _go_without_saying(self, units: list[Unit], space: str) -> bool:
        """Whether the referee would pick just these: all of a kind, or the first of like ones."""
        own = sorted(filter(self.game.may_order, self.game.units_in(space)), key=lambda u: u.id)
        for (power, kind), count in Counter((unit.power, unit.kind) for unit in units).items():
            there = [unit for unit in own if unit.kind == kind and unit.power == power]
            looks = {(likeness(self.game, unit, space), unit.aboard) for unit in there}
            if len(there) > count and (len(looks) > 1 or not {*there[:count]} <= {*units}):
                return False
        return True
