"""What a round is worked out with: single orders, single units, and the players' purses."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeGuard, TypeVar

from fieldpost.allied.cards import CARDS, Card
from fieldpost.allied.events import Fed
from fieldpost.allied.orders import Line, Move, Order, Play
from fieldpost.allied.pieces import Resource
from fieldpost.allied.state import Laid

OrderT = TypeVar("OrderT", bound=Order)
OrderT_co = TypeVar("OrderT_co", bound=Order, covariant=True)


@dataclass(eq=False, slots=True)
class Task(Generic[OrderT_co]):
    """A single order on its way through the round."""

    player: str
    rank: int
    """Its place in the written order."""
    order: OrderT_co
    status: Literal["open", "done", "annulled", "dropped"] = "open"
    reason: str = ""
    lapsed: bool = False
    """It failed only for want of something that another player might have done."""
    actions: int = 0
    industry: int = 0
    permit: str = ""
    """The card by which an army moves as it does."""

    @property
    def open(self) -> bool:
        return self.status == "open"

    def done(self, remark: str = "") -> None:
        self.status, self.reason = "done", remark

    def annul(self, reason: str) -> None:
        self.status, self.reason = "annulled", reason

    def lapse(self, reason: str) -> None:
        self.annul(reason)
        self.lapsed = True


def gives(task: Task[Order], kind: type[OrderT]) -> TypeGuard[Task[OrderT]]:
    return isinstance(task.order, kind)


def card_of(task: Task[Play]) -> Card:
    return CARDS[task.order.card]


@dataclass(eq=False, slots=True)
class Unit:
    kind: str
    player: str | None
    field: str
    """While it moves, its home."""
    new: bool = False
    manned: bool = False
    busy: bool = False
    """It has been given to an order, or waits for an army to board."""
    move: Task[Move] | None = None
    route: tuple[str, ...] = ()
    """Only while it is under way."""
    fleet: "Unit | None" = None
    """The one that an army boards, or lands from."""
    extra: int = 0
    """Strength that it has beyond its own."""

    @property
    def approach(self) -> str:
        """Where its last step starts. A jump is one step."""
        return self.route[0 if self.parachuting else -2]

    @property
    def target(self) -> str:
        return self.route[-1]

    @property
    def helping(self) -> str | None:
        return self.move.order.helping if self.move else None

    @property
    def parachuting(self) -> bool:
        return bool(self.move and self.move.permit == "Parachute Troops")


@dataclass(eq=False, slots=True)
class Actor:
    """A player who is still in the game."""

    capital: str | None
    held: dict[Resource, int]
    points: int
    marked: bool
    hand: list[str]
    facing: list[Laid]
    budget: int
    fed: Fed
    lines: list[tuple[Line, list[Task[Order]]]] = field(default_factory=list)
    tasks: list[Task[Order]] = field(default_factory=list)
    spent: int = 0
    armies_lost: int = 0

    def pay(self, task: Task[Order], actions: int) -> bool:
        """An order that cannot be paid for is dropped."""
        if actions > self.budget - self.spent:
            if task.open:  # A `lose` line may have been used before it is paid for.
                task.status, task.reason = "dropped", "No action was left for it."
            return False
        self.spent += actions
        task.actions = actions
        return True

    def spend(self, task: Task[Order], amount: int, resource: Resource = "I") -> bool:
        """An order that cannot be paid for in full is annulled."""
        if amount > max(0, self.held[resource]):
            have = max(0, self.held[resource])
            task.annul(f"It takes {amount} {resource}, with only {have} {resource} at hand.")
            return False
        self.held[resource] -= amount
        task.industry += amount if resource == "I" else 0
        return True
