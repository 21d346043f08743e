"""A state under its rules: the questions that every phase asks, and the changes that it makes."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from fieldpost.dice import Dice, Hand
from fieldpost.referee import limits
from fieldpost.referee.events import Event
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import UNMOVED, Journey, State, Turn
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal


class Game:
    """Only a draft is ever changed, and only while one order is carried out."""

    __slots__ = ("_dice", "_types", "board", "events", "rules", "state")

    def __init__(self, rules: Rules, state: State, dice: Dice | None = None) -> None:
        self.rules = rules
        self.board = rules.board
        self.state = state
        self.events: list[Event] = []
        """What the order that led here caused."""
        self._dice = dice
        self._types = {power: rules.units_with(held) for power, held in state.technology.items()}

    def draft(self, dice: Dice | None = None) -> "Game":
        return Game(self.rules, self.state.copy(), dice)

    # Powers

    @property
    def mover(self) -> str:
        return self.state.power

    @property
    def turn(self) -> Turn:
        return self.state.turn

    def at_war(self, power: str | None, other: str) -> bool:
        return power is not None and self.rules.side_of[power] != self.rules.side_of[other]

    def is_enemy(self, power: str | None) -> bool:
        return self.at_war(power, self.state.power)

    def is_friend(self, power: str | None) -> bool:
        return power is not None and not self.is_enemy(power)

    def holds_capital(self, power: str) -> bool:
        return not self.at_war(self.state.owners.get(self.board.capitals[power]), power)

    def require_capital(self, action: str) -> None:
        if not self.holds_capital(self.mover):
            capital = self.board.capitals[self.mover]
            raise Refusal("capital-lost", f"{self.mover} cannot {action} until {capital} is freed.")

    def income(self, power: str) -> int:
        owners = self.state.owners
        return sum(self.board[name].value for name in owners if owners[name] == power)

    def cities(self, side: str) -> list[str]:
        """The territories with a victory city that a side holds."""
        return [
            name
            for name, owner in self.state.owners.items()
            if self.board[name].city and self.rules.side_of[owner] == side
        ]

    # Spaces, as the mover sees them

    def hostile(self, space: str) -> bool:
        if self.board[space].sea:
            return any(self.type_of(unit).domain == "sea" for unit in self.enemies_in(space))
        return self.is_enemy(self.state.owners.get(space))

    def was_hostile(self, space: str) -> bool:
        """When the turn began."""
        if self.board[space].sea:
            return space in self.turn.hostile_zones
        return self.is_enemy(self.first_owner(space))

    def first_owner(self, territory: str) -> str | None:
        """When the turn began."""
        return self.turn.former_owners.get(territory, self.state.owners.get(territory))

    def held_all_turn(self, territory: str) -> bool:
        return self.first_owner(territory) == self.state.owners.get(territory) == self.mover

    # Units

    def type_of(self, unit: Unit) -> UnitType:
        return self._types[unit.power][unit.kind]

    def movers_type(self, kind: str) -> UnitType:
        return self._types[self.state.power][kind]

    def units_in(self, space: str) -> tuple[Unit, ...]:
        return self.state.units.get(space, ())

    def own_in(self, space: str) -> list[Unit]:
        return [unit for unit in self.units_in(space) if unit.power == self.state.power]

    def enemies_in(self, space: str) -> list[Unit]:
        """Submerged submarines do not count."""
        return [u for u in self.units_in(space) if self.is_enemy(u.power) and not u.submerged]

    def own_units(self) -> Iterator[tuple[str, Unit]]:
        mover = self.state.power
        for space, units in self.state.units.items():
            for unit in units:
                if unit.power == mover:
                    yield space, unit

    def find(self, space: str, ids: Collection[int]) -> list[Unit]:
        wanted = set(ids)
        return [unit for unit in self.units_in(space) if unit.id in wanted]

    def cargo_of(self, ship: Unit, zone: str) -> list[Unit]:
        traits = self.type_of(ship)
        if not traits.hold and not traits.deck:
            return []
        return [unit for unit in self.units_in(zone) if unit.aboard == ship.id]

    def journey(self, unit: Unit) -> Journey:
        return self.state.turn.journeys.get(unit.id, UNMOVED)

    def range_left(self, unit: Unit) -> int:
        return self.type_of(unit).move - self.journey(unit).steps

    def require_room_for(self, count: int) -> None:
        waiting = sum(sum(army.values()) for army in self.state.reserves.values())
        if sum(map(len, self.state.units.values())) + waiting + count > limits.UNITS:
            raise Refusal("limit", f"A game holds at most {limits.UNITS:,} units.")

    # Changes to a draft

    def roll(self, hand: Hand, count: int) -> list[int]:
        assert self._dice, "this draft was made to check an order, not to roll for it"
        return self._dice.roll(hand, count)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def pay(self, cost: int, what: str) -> None:
        cash = self.state.cash[self.mover]
        if cost > cash:
            raise Refusal("cash", f"{what} would cost {cost} IPCs, and {self.mover} has {cash}.")
        self.state.cash[self.mover] = cash - cost

    def learn(self, technology: str) -> None:
        held = self.state.technology[self.mover] = (*self.state.technology[self.mover], technology)
        self._types[self.mover] = self.rules.units_with(held)

    def create(self, space: str, power: str, kind: str, **marks: Any) -> Unit:
        self.state.units_made += 1
        unit = Unit(self.state.units_made, kind, power, **marks)
        self.state.units[space] = (*self.units_in(space), unit)
        return unit

    def remove(self, space: str, units: Iterable[Unit]) -> None:
        gone = {unit.id for unit in units}
        if rest := tuple(unit for unit in self.units_in(space) if unit.id not in gone):
            self.state.units[space] = rest
        else:
            self.state.units.pop(space, None)

    def carry(self, units: list[Unit], origin: str, destination: str) -> None:
        """Shift units, and whatever is aboard them."""
        ids = {unit.id for unit in units}
        moving = [u for u in self.units_in(origin) if u.id in ids or u.aboard in ids]
        if moving:
            self.remove(origin, moving)
            self.state.units[destination] = (*self.units_in(destination), *moving)

    def alter(self, space: str, units: Iterable[Unit], **changes: Any) -> None:
        if ids := {unit.id for unit in units}:
            self.state.units[space] = tuple(
                replace(unit, **changes) if unit.id in ids else unit
                for unit in self.units_in(space)
            )

    def note(self, units: Iterable[Unit], **changes: Any) -> None:
        """Add to what is remembered of these units' turn."""
        for unit in units:
            self.turn.journeys[unit.id] = replace(self.journey(unit), **changes)
