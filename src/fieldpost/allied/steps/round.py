"""A round while it is evaluated: a working copy of the state, and everyone's orders."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from fieldpost.allied import position
from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.allied.bonuses import Bonus, bonus_named
from fieldpost.allied.cards import CARDS
from fieldpost.allied.event_cards import event_named
from fieldpost.allied.events import Event, Fed, Fired, Gained, Lost, Moved
from fieldpost.allied.orders import Bombard, Line, Play
from fieldpost.allied.pieces import BUILDINGS, UNITS
from fieldpost.allied.state import Laid, Player, Sea, State
from fieldpost.allied.steps.parts import Actor, OrderT, Task, Unit, gives


class Round:
    def __init__(self, state: State, orders: Mapping[str, Sequence[Line]]) -> None:
        self.state = state
        """As it was at the opening."""
        self.settings = state.settings
        self.event = event_named(state.event)
        self.players = {
            name: _actor(state, name, orders.get(name, ()))
            for name in position.capital_order(state)
        }
        """In capital order."""
        self.provinces = dict(state.provinces)
        """Their armies are not kept up: `units` has those."""
        self.units = {code: _units(state, code) for code in FIELDS}
        """Those that stand in each field."""
        self.moving: list[Unit] = []
        self.gunners: list[Task[Bombard]] = []
        self.attacked: set[str] = set()
        self.cards: dict[str, list[Task[Play]]] = defaultdict(list)
        """Those that were paid for, by their effect."""
        self.hazards: list[tuple[str, Laid]] = []
        """The negative cards that act in this round, each with its target."""
        self.struck: dict[str, set[str]] = defaultdict(set)
        """The fields that each player's own nuclear strike has closed to them."""
        self.level, self.reckonings = state.level, state.reckonings
        self.discards = list(state.discards)
        self.eliminated: set[str] = set()
        self.winners: tuple[str, ...] = ()
        self.events: list[Event] = []
        self.step = ""

    def run(self, steps: Iterable[tuple[str, Callable[["Round"], None]]]) -> None:
        for self.step, act in steps:
            act(self)

    def note(self, event: Event) -> None:
        """One that only repeats the last is added to its count."""
        event, last = replace(event, step=self.step), self.events[-1] if self.events else None
        if (
            isinstance(event, Gained | Lost | Moved | Fired)
            and isinstance(last, type(event))
            and replace(last, count=event.count) == event
        ):
            self.events[-1] = replace(last, count=last.count + event.count)
        else:
            self.events.append(event)

    def written(self, kind: type[OrderT], player: str) -> list[Task[OrderT]]:
        """A player's orders of a kind, whatever has become of them."""
        return [task for task in self.players[player].tasks if gives(task, kind)]

    def pending(self, kind: type[OrderT], player: str | None = None) -> Iterator[Task[OrderT]]:
        """The orders of a kind that are still open: one player's, or else everyone's."""
        for name in [player] if player else self.players:
            yield from (task for task in self.written(kind, name) if task.open)

    def played(self, effect: str, player: str | None = None) -> list[Task[Play]]:
        """The cards with an effect that have yet to act: one player's, or else everyone's."""
        cards = self.cards.get(effect, ())
        return [card for card in cards if card.open and player in (None, card.player)]

    def suffers(self, player: str | None, effect: str) -> list[Laid]:
        """The negative cards with an effect that act on a player, or else on anyone."""
        return [
            laid
            for target, laid in self.hazards
            if CARDS[laid.card].effect == effect and player in (None, target)
        ]

    def owns(self, player: str, code: str | None) -> bool:
        return code in self.provinces and self.provinces[code].owner == player

    def foreign(self, player: str, code: str) -> bool:
        """Whether a field is a province, and not the player's."""
        return code in self.provinces and self.provinces[code].owner != player

    def owned(self, player: str) -> list[str]:
        return position.owned(self.provinces, player)

    def seat(self, player: str) -> str:
        """Their capital if they hold it, or else their first province, if they have any."""
        capital, own = self.players[player].capital, self.owned(player)
        return capital if capital and capital in own else next(iter(own), "")

    def bonus(self, player: str, code: str) -> Bonus:
        """A province's, which serves only its owner."""
        return bonus_named(self.provinces[code].bonus if self.owns(player, code) else None)

    def own_units(self, player: str, code: str) -> list[Unit]:
        return [unit for unit in self.units[code] if unit.player == player]

    def foreign_fleets(self, player: str, sea: str) -> bool:
        return any(fleet.player != player for fleet in self.units[sea])

    def change(self, code: str, **changes: Any) -> None:
        self.provinces[code] = replace(self.provinces[code], **changes)

    def gain(self, player: str | None, thing: str, code: str, cause: str = "") -> None:
        if thing in UNITS:
            self.units[code].append(Unit(thing, player, code, new=True))
        else:
            self._adjust(thing, code, +1)
        self.note(Gained(player, thing, code, cause=cause))

    def destroy(self, thing: str, code: str, cause: str) -> None:
        """A building or a civilian."""
        self._adjust(thing, code, -1)
        self.note(Lost(self.provinces[code].owner, thing, code, cause=cause))

    def kill(self, unit: Unit, cause: str = "", where: str = "") -> None:
        """Without a cause, it is left to a battle's event to tell of it."""
        (self.moving if unit.route else self.units[unit.field]).remove(unit)
        if unit.player and (unit.kind == "army" or unit.manned):
            self.players[unit.player].armies_lost += 1
        if cause:
            for thing in (unit.kind, "army") if unit.manned else (unit.kind,):
                self.note(Lost(unit.player, thing, where or unit.field, cause=cause))

    def halt(self, unit: Unit, code: str) -> None:
        """A moving unit comes to stand in a field. An army at sea goes aboard its fleet."""
        self.moving.remove(unit)
        unit.field, unit.route = code, ()
        if unit.fleet and code in SEAS:
            unit.fleet.manned = True
        else:
            self.units[code].append(unit)

    def _adjust(self, thing: str, code: str, by: int) -> None:
        province = self.provinces[code]
        if thing == "farmer":
            self.change(code, farmers=province.farmers + by)
        elif thing == "worker":
            self.change(code, workers=province.workers + by)
        else:
            counts = {kind: province.buildings.count(kind) for kind in BUILDINGS}
            counts[thing] += by
            self.change(code, buildings=tuple(k for k in BUILDINGS for _ in range(counts[k])))

    def closed(self) -> State:
        """The state that the round leaves."""
        over = bool(self.winners)
        return replace(
            self.state,
            players={name: self._player(name) for name in self.state.players},
            provinces={
                code: replace(self.provinces[code], armies=len(self.units[code]))
                for code in PROVINCES
            },
            seas={code: _sea(self.units[code]) for code in SEAS},
            round=self.state.round + (not over),
            opened=False,
            event=None,
            level=self.level,
            reckonings=self.reckonings,
            discards=tuple(sorted(self.discards)),
            over=over,
            winners=self.winners,
        )

    def _player(self, name: str) -> Player:
        if (one := self.players.get(name)) is None:
            return self.state.players[name]
        if name in self.eliminated:
            return Player(one.capital, points=one.points, eliminated=True)
        facing = sorted(one.facing, key=lambda laid: (laid.card, laid.user, laid.field))
        hand = tuple(sorted(one.hand))
        return Player(one.capital, one.held["I"], one.points, one.marked, hand, tuple(facing))


def _actor(state: State, name: str, lines: Sequence[Line]) -> Actor:
    player = state.players[name]
    actor = Actor(
        player.capital,
        {"I": player.stock, "N": 0},
        player.points,
        player.marked,
        list(player.hand),
        list(player.facing),
        position.budget(state, name),
        Fed(name, 0, 0, player.marked),
    )
    for line in lines:
        order, first = line.order, len(actor.tasks)
        tasks = [Task(name, first + n, order) for n in range(order.count)] if order else []
        actor.lines.append((line, tasks))
        actor.tasks += tasks
    return actor


def _units(state: State, code: str) -> list[Unit]:
    if province := state.provinces.get(code):
        return [Unit("army", province.owner, code) for _ in range(province.armies)]
    sea = state.seas[code]
    return [Unit("fleet", sea.owner, code, manned=n < sea.armies) for n in range(sea.fleets)]


def _sea(fleets: list[Unit]) -> Sea:
    if not fleets:
        return Sea()
    return Sea(fleets[0].player, len(fleets), sum(fleet.manned for fleet in fleets))
