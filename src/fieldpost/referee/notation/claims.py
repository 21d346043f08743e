"""What a player says about a turn besides its orders, such as its totals."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from fieldpost.referee.battle.sides import attackers_in, can_defend, raiders_in
from fieldpost.referee.events import Collected, Paid
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Lot, Purchase, Repair
from fieldpost.referee.phases.purchases import repair_cost
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Army, Unit, army_text, in_order, units_text


class Claim(ABC):
    """It changes nothing, and a wrong one refuses nothing: it is only pointed out."""

    due: ClassVar[Phase | None] = None
    """The phase whose orders must all come first. None for a claim that holds where it stands."""

    @abstractmethod
    def mismatch(self, game: Game) -> str | None:
        """How the game differs from it, once the lines above it have been played."""


@dataclass(frozen=True)
class Remark(Claim):
    """A line that says nothing to check. It is there for the sake of its notes."""

    def mismatch(self, game: Game) -> None:
        return None


@dataclass(frozen=True)
class BuyingPower(Claim):
    cash: int

    def mismatch(self, game: Game) -> str | None:
        return _figure(f"{game.mover}'s buying power is", game.state.cash[game.mover], self.cash)


@dataclass(frozen=True)
class Price(Claim):
    due = Phase.PURCHASES
    total: int
    of: tuple[Purchase | Repair, ...] = ()

    def mismatch(self, game: Game) -> str | None:
        cost = sum(
            repair_cost(game, order.points)
            if isinstance(order, Repair)
            else sum(game.movers_type(lot.kind).cost * lot.count for lot in order.units)
            for order in self.of
        )
        return _figure("The total price is", cost, self.total)


@dataclass(frozen=True)
class CashLeft(Claim):
    due = Phase.PURCHASES
    cash: int

    def mismatch(self, game: Game) -> str | None:
        return _figure("The cash left is", game.state.cash[game.mover], self.cash)


@dataclass(frozen=True)
class Attackers(Claim):
    due = Phase.COMBAT_MOVEMENT
    space: str
    units: tuple[Lot, ...]

    def mismatch(self, game: Game) -> str | None:
        landing = [
            unit
            for _, unit in game.own_units()
            if unit.aboard and game.journey(unit).landing == self.space
        ]
        fighting, raiding = attackers_in(game, self.space) + landing, raiders_in(game, self.space)
        # Players may count in the ships that bombard a coast, and the cargo in a sea battle.
        bystanders = "land" if game.board[self.space].sea else "sea"
        stated = _army(lot for lot in self.units if game.movers_type(lot.kind).domain != bystanders)
        readings = (fighting, raiding, fighting + raiding, fighting + _blitzers(game, self.space))
        if any(_fits(game, stated, units) for units in readings if units or not stated):
            return None
        return _armies(game, f"{self.space} is attacked by", fighting + raiding, stated)


@dataclass(frozen=True)
class Defenders(Claim):
    due = Phase.COMBAT_MOVEMENT
    space: str
    units: tuple[Lot, ...]

    def mismatch(self, game: Game) -> str | None:
        stated, there = _army(self.units), game.enemies_in(self.space)
        if self.space in game.turn.former_owners:  # A blitz has taken what stood there.
            stated = {kind: n for kind, n in stated.items() if game.movers_type(kind).fights}
        raid = raiders_in(game, self.space)
        if raid and _fits(game, stated, [unit for unit in there if unit.kind in stated]):
            return None
        there = [u for u in there if can_defend(game, u, self.space) or u.kind in stated]
        return _armies(game, f"{self.space} is defended by", there, stated)


@dataclass(frozen=True)
class Outcome(Claim):
    space: str
    verdict: Literal["taken", "cleared", "held"]

    def mismatch(self, game: Game) -> str | None:
        space = self.space
        enemies = [unit for unit in game.enemies_in(space) if can_defend(game, unit, space)]
        won = not enemies and (self.verdict == "cleared" or not game.hostile(space))
        if won != (self.verdict == "held"):
            return None
        if won:
            return f"{space} was not held: the defenders are gone."
        left = f"{units_text(enemies)} of the enemy's remained" if enemies else "no land unit did"
        return f"{space} was not {self.verdict}: {left}."


@dataclass(frozen=True)
class Survivors(Claim):
    space: str
    units: tuple[Lot, ...]
    attacking: bool

    def mismatch(self, game: Game) -> str | None:
        stated = _army(self.units)
        there = game.own_in(self.space) if self.attacking else game.enemies_in(self.space)
        # Cargo takes no part, and attacking aircraft do not stay: either may go unmentioned.
        leaving = "land" if game.board[self.space].sea else "air" if self.attacking else ""
        staying = [u for u in there if u.kind in stated or game.type_of(u).domain != leaving]
        if self.attacking and _fits(game, stated, staying + _blitzers(game, self.space)):
            return None
        side = "attackers" if self.attacking else "defenders"
        return _armies(game, f"The {side} left in {self.space} are", staying, stated)


@dataclass(frozen=True)
class Collects(Claim):
    due = Phase.INCOME
    power: str | None
    income: int

    def mismatch(self, game: Game) -> str | None:
        power = self.power or _reporter(game)
        return _figure(f"{power} collects", _income(game, power), self.income)


@dataclass(frozen=True)
class Treasury(Claim):
    due = Phase.INCOME
    power: str | None
    production: int | None
    cash: int

    def mismatch(self, game: Game) -> str | None:
        power = self.power or _reporter(game)
        cash = game.state.cash[power]
        if power == game.mover and not _has_collected(game):
            cash += _income(game, power)
        production = game.income(power)
        stated = production if self.production is None else self.production
        faults = (
            _figure(f"{power}'s production is", production, stated),
            _figure(f"{power}'s cash is", cash, self.cash),
        )
        return " ".join(filter(None, faults)) or None


@dataclass(frozen=True)
class OnBoard(Claim):
    due = Phase.INCOME
    space: str
    units: tuple[Lot, ...]

    def mismatch(self, game: Game) -> str | None:
        """A player may list one power's units, or those of all the allies there."""
        stated, there = _army(self.units, with_cargo=True), list(game.units_in(self.space))
        for power in {unit.power for unit in there}:
            if _fits(game, stated, [unit for unit in there if unit.power == power]):
                return None
        return _armies(game, f"{self.space} has", there, stated)


@dataclass(frozen=True)
class Controls(Claim):
    due = Phase.INCOME
    power: str | None
    space: str

    def mismatch(self, game: Game) -> str | None:
        power, owner = self.power or _reporter(game), game.state.owners.get(self.space)
        if owner or not game.board[self.space].sea:
            return None if owner == power else f"{self.space} belongs to {owner or 'nobody'}."
        if any(game.at_war(unit.power, power) for unit in game.units_in(self.space)):
            return f"The enemy still has ships in {self.space}."
        return None


@dataclass(frozen=True)
class NextUp(Claim):
    due = Phase.INCOME
    power: str
    round: int | None

    def mismatch(self, game: Game) -> str | None:
        state = game.state
        if state.winner or (self.power, self.round or state.round) == (state.power, state.round):
            return None
        return f"Next comes {state.power} turn {state.round}."


def _figure(subject: str, actual: int, stated: int) -> str | None:
    return None if actual == stated else f"{subject} {actual}, not {stated}."


def _army(lots: Iterable[Lot], *, with_cargo: bool = False) -> Army:
    army: Counter[str] = Counter()
    for lot in lots:
        army[lot.kind] += lot.count
        for load in (lot.cargo or ()) if with_cargo else ():
            army[load.kind] += load.count * lot.count
    return in_order(army)


def _blitzers(game: Game, space: str) -> list[Unit]:
    """The tanks that took a territory on their way to another."""
    tanks = (unit for _, unit in game.own_units() if game.type_of(unit).blitzes)
    return [tank for tank in tanks if space in game.journey(tank).route[1:-1]]


def _worth_listing(game: Game, stated: Army, units: list[Unit]) -> list[Unit]:
    """Guns and factories count only for a player who mentions them."""
    return [unit for unit in units if game.type_of(unit).fights or unit.kind in stated]


def _fits(game: Game, stated: Army, units: list[Unit]) -> bool:
    return Counter(unit.kind for unit in _worth_listing(game, stated, units)) == Counter(stated)


def _armies(game: Game, subject: str, units: list[Unit], stated: Army) -> str | None:
    if _fits(game, stated, units):
        return None
    return f"{subject} {units_text(_worth_listing(game, stated, units))}, not {army_text(stated)}."


def _has_collected(game: Game) -> bool:
    """A turn's last figures are checked once it is over or, if it never ends, in its last part."""
    return game.state.phase.before(Phase.COMBAT)


def _reporter(game: Game) -> str:
    powers = game.rules.powers
    return powers[powers.index(game.mover) - _has_collected(game)]


def _income(game: Game, power: str) -> int:
    """What it has just been paid, dice for bonds included, or else what it is due."""
    paid = [e for e in game.events if isinstance(e, Collected | Paid) and e.power == power]
    if any(isinstance(event, Collected) for event in paid):
        return sum(e.income if isinstance(e, Collected) else e.cash for e in paid)
    if not game.holds_capital(power):
        return 0
    met = (aim for aim in game.rules.objectives if aim.power == power and aim.is_met(game))
    return game.income(power) + sum(aim.pays for aim in met)
