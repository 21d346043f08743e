"""A state under its rules: the questions that every phase asks, and the changes that it makes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from fieldpost.dice import Dice, Hand
from fieldpost.referee import limits
from fieldpost.referee.board import with_annexes
from fieldpost.referee.events import Announced, Event, Paid
from fieldpost.referee.points import economy, movement
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import UNMOVED, Journey, State, Turn
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal


class Game:
    """Only a draft is ever changed, and only while one order is carried out."""

    __slots__ = ("_dice", "_types", "board", "events", "rules", "state")

    def __init__(self, rules: Rules, state: State, dice: Dice | None = None) -> None:
        self.rules = rules
        self.board = with_annexes(rules.board, state.annexes) if state.annexes else rules.board
        self.state = state
        self.events: list[Event] = []
        """What the order that led here caused."""
        self._dice = dice
        self._types = {power: rules.units_with(held) for power, held in state.technology.items()}
        for power in state.perks:
            self._rearm(power)

    def draft(self, dice: Dice | None = None) -> "Game":
        return Game(self.rules, self.state.copy(), dice)

    def seen_by(self, power: str) -> "Game":
        """As if it were that ally's turn, to ask the rules about its units. It is no draft."""
        return self if power == self.mover else Game(self.rules, replace(self.state, power=power))

    # Powers

    @property
    def mover(self) -> str:
        return self.state.power

    @property
    def turn(self) -> Turn:
        return self.state.turn

    def at_war(self, power: str | None, other: str) -> bool:
        return power is not None and (
            self.rules.side_of[power] != self.rules.side_of[other]
            or (power in self.state.feuds and self.state.feuds[power] == other)
        )

    def is_enemy(self, power: str | None) -> bool:
        return self.at_war(power, self.state.power)

    def is_friend(self, power: str | None) -> bool:
        return power is not None and not self.is_enemy(power)

    def original_owner(self, space: str) -> str | None:
        """To whom an ally gives it back: nobody, once that power has left the game."""
        first = self.board[space].original_owner
        return None if first in self.state.departed else first

    def is_capital(self, space: str) -> bool:
        return self.board[space].capital and bool(self.original_owner(space))

    def capital_of(self, power: str) -> str | None:
        return None if power in self.state.departed else self.board.capitals.get(power)

    def holds_capital(self, power: str) -> bool:
        """True too of a power that never had one."""
        if not (capital := self.capital_of(power)):
            return power not in self.state.departed
        owner = self.state.owners.get(capital)
        return owner is not None and not self.at_war(owner, power)

    def has_treasury(self, power: str) -> bool:
        militia = self.rules.militias.get(power)
        return militia.buys if militia else power not in self.rules.without_cash

    def require_capital(self, action: str) -> None:
        if refusal := self.lacks_capital(action):
            raise refusal

    def lacks_capital(self, action: str) -> Refusal | None:
        if self.mover in self.rules.militias and self.has_treasury(self.mover):
            return Refusal("militia", f"{self.mover} only buys units, and cannot {action}.")
        if not self.has_treasury(self.mover):
            return Refusal("militia", f"{self.mover} has no cash, and cannot {action}.")
        if not self.holds_capital(self.mover):
            capital = self.board.capitals[self.mover]
            return Refusal(
                "capital-lost", f"{self.mover} cannot {action} until {capital} is freed."
            )
        return None

    def has_economy(self) -> bool:
        """Whether the mover may research, buy and collect."""
        return self.mover not in self.rules.militias and self.may_buy()

    def may_buy(self) -> bool:
        return self.has_treasury(self.mover) and self.holds_capital(self.mover)

    def income(self, power: str) -> int:
        if power in self.rules.militias:
            return 0
        owned = (space for space, owner in self.state.owners.items() if owner == power)
        return sum(map(self.yield_of, owned))

    def yield_of(self, space: str) -> int:
        """What a space pays its owner."""
        for pays in economy.pays(self):
            if not pays(self, space):
                return 0
        return self.rules.yields(self, space)

    def holds(self, power: str, advance: str) -> bool:
        """Whether a power has a technology or a perk."""
        return advance in self.state.technology[power] or advance in self.state.perks.get(power, ())

    def side_holds(self, side: str, territory: str) -> bool:
        owner = self.state.owners.get(territory)
        return owner in self.rules.sides.get(side, ())

    def ends_round(self) -> bool:
        last = self.rules.powers[-1]
        if last in self.rules.partners:
            return self.mover in self.rules.partners and not self.state.partner_to_come
        return self.mover == last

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
            return any(self.type_of(ship).blocks for ship in self.enemy_ships_in(space))
        if self.state.feuds and self._harbours_foes(space):
            return True
        return self.is_enemy(self.state.owners.get(space))

    def hostile_zones(self) -> tuple[str, ...]:
        return tuple(s for s in self.state.units if self.board[s].sea and self.hostile(s))

    def _harbours_foes(self, territory: str) -> bool:
        """In a feud, the enemy's units may stand in land that is otherwise friendly."""
        foes = (self.type_of(unit).fights for unit in self.enemies_in(territory))
        return self.is_friend(self.state.owners.get(territory)) and any(foes)

    def was_hostile(self, space: str) -> bool:
        """When this power's combat movement began."""
        if self.board[space].sea:
            return space in self.turn.hostile_zones
        return self.is_enemy(self._owner_before(space))

    def was_foreign(self, space: str) -> bool:
        """Hostile, neutral, or the enemy's convoy zone: a place that a combat move is for."""
        owner = self._owner_before(space)
        neutral = owner is None and not self.board[space].sea
        if self.state.feuds and not self.board[space].sea and self._harbours_foes(space):
            return True
        return neutral or self.is_enemy(owner) or self.was_hostile(space)

    def is_neutral(self, space: str) -> bool:
        unowned = not self.board[space].sea and space not in self.state.owners
        return unowned and space not in self.state.contested

    def garrison_of(self, territory: str) -> list[Unit]:
        """The units that hold it, of any side. Attacking aircraft on a sortie do not."""
        return [
            unit
            for unit in self.units_in(territory)
            for traits, journey in [(self.type_of(unit), self.journey(unit))]
            for flies in [traits.domain == "air" and self.is_friend(unit.power)]
            if traits.fights and not (flies and (journey.steps or journey.fought))
        ]

    def closed_skies(self) -> frozenset[str]:
        """Where the mover's aircraft do not fly, unless an order violates a neutral."""
        if militia := self.rules.militias.get(self.mover):
            return frozenset(self.board.spaces) - militia.bounds
        closed = frozenset(filter(self.is_neutral, self.board.neutrals))
        return closed.union(*(hook(self) for hook in movement.closed_skies(self)))

    def no_fly_spaces(self) -> frozenset[str]:
        """The closed skies, and those that only rockets cross."""
        return self.closed_skies().union(*(hook(self) for hook in movement.no_fly(self)))

    def cannot_stay(self, power: str, kind: str, space: str) -> Refusal | None:
        """Why a house rule lets no such unit end a move there, or be placed there."""
        for veto in movement.stay_veto(self):
            if refusal := veto(self, power, self._types[power][kind], space):
                return refusal
        return None

    def first_owner(self, territory: str) -> str | None:
        """When the turn began, or both parts of a shared one."""
        return self.turn.partners_conquests.get(territory, self._owner_before(territory))

    def _owner_before(self, space: str) -> str | None:
        return self.turn.former_owners.get(space, self.state.owners.get(space))

    def side_held(self, power: str, territory: str) -> bool:
        """Whether its side owned it when the turn began. Powers that nobody plays do not count."""
        side = self.rules.sides.get(self.rules.side_of[power], ())
        return self.first_owner(territory) in side

    def held_all_turn(self, territory: str) -> bool:
        return self.first_owner(territory) == self.state.owners.get(territory) == self.mover

    # Units

    def type_of(self, unit: Unit) -> UnitType:
        return self._types[unit.power][unit.kind]

    def movers_type(self, kind: str) -> UnitType:
        return self._types[self.state.power][kind]

    def types_of(self, power: str) -> Mapping[str, UnitType]:
        return self._types[power]

    def units_in(self, space: str) -> tuple[Unit, ...]:
        return self.state.units.get(space, ())

    def own_in(self, space: str) -> list[Unit]:
        """Those that the mover commands, whichever power they belong to."""
        mover = self.state.power
        return [unit for unit in self.units_in(space) if (unit.commander or unit.power) == mover]

    def commands(self, unit: Unit) -> bool:
        return (unit.commander or unit.power) == self.state.power

    def may_order(self, unit: Unit) -> bool:
        """The mover commands it, or will as soon as it gives it an order."""
        return self.commands(unit) or (not unit.commander and unit.power in self.turn.on_call)

    def enemies_in(self, space: str) -> list[Unit]:
        """Submerged submarines do not count."""
        return [u for u in self.units_in(space) if self.is_enemy(u.power) and not u.submerged]

    def enemy_ships_in(self, zone: str) -> list[Unit]:
        return [unit for unit in self.enemies_in(zone) if self.type_of(unit).domain == "sea"]

    def own_units(self) -> Iterator[tuple[str, Unit]]:
        mover = self.state.power
        for space, units in self.state.units.items():
            for unit in units:
                if (unit.commander or unit.power) == mover:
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
        journey = self.journey(unit)
        return max(self.type_of(unit).move + journey.towed + journey.free_steps - journey.steps, 0)

    def require_room_for(self, army: Mapping[str, int]) -> None:
        total = Counter(unit.kind for units in self.state.units.values() for unit in units)
        for more in (army, *self.state.reserves.values()):
            total.update(more)
        ships = sum(total[kind] for kind, t in self.rules.units.items() if t.hold or t.deck)
        if total.total() > limits.UNITS or ships > limits.CARRYING_SHIPS:
            raise Refusal(
                "limit",
                f"A game holds at most {limits.UNITS:,} units, "
                f"of them {limits.CARRYING_SHIPS} transports and carriers.",
            )

    # Changes to a draft

    def roll(self, hand: Hand, count: int) -> list[int]:
        assert self._dice, "this draft was made to check an order, not to roll for it"
        return self._dice.roll(hand, count)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def announce(self, text: str) -> None:
        self.tell(Announced(text))

    def pay(self, cost: int, what: str) -> None:
        cash = self.state.cash[self.mover]
        if cost > cash:
            raise Refusal("cash", f"{what} would cost {cost} IPCs, and {self.mover} has {cash}.")
        self.state.cash[self.mover] = cash - cost

    def transfer(self, power: str, cash: int, reason: str) -> None:
        self.state.cash[power] += cash
        self.tell(Paid(power, cash, reason))

    def pay_for(self, cost: int, what: str) -> None:
        self.pay(cost, what[0].upper() + what[1:])
        self.tell(Paid(self.mover, -cost, what))

    def learn(self, technology: str, power: str | None = None) -> None:
        power = power or self.mover
        self.state.technology[power] += (technology,)
        self._rearm(power)

    def grant(self, power: str, perk: str) -> None:
        perks = self.state.perks
        self.state.perks = {**perks, power: (*perks.get(power, ()), perk)}
        self._rearm(power)

    def _rearm(self, power: str) -> None:
        held = self.state.technology[power] + self.state.perks.get(power, ())
        self._types[power] = self.rules.units_with(held)

    def set_annex(self, name: str, zone: str | None) -> None:
        """Add one of the board's sites to its spaces or, with no zone, take it away."""
        others = [annex for annex in self.state.annexes if annex[0] != name]
        self.state.annexes = tuple(sorted([*others, (name, zone)] if zone else others))
        self.board = with_annexes(self.rules.board, self.state.annexes)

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
