"""What a player can order with a click. The rules' own checks sift the candidates."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec import Struct

from fieldpost.allied import orders, pieces, position
from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.allied.bonuses import MERCENARIES_PRICE, bonus_named
from fieldpost.allied.event_cards import event_named
from fieldpost.allied.notation.writing import written
from fieldpost.allied.orders import Bombard, Create, Move
from fieldpost.allied.state import State
from fieldpost.allied.steps.losses import count
from fieldpost.allied.steps.parts import Task
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.routes import against_move, against_shot
from fieldpost.allied.steps.sites import obstacle

_TWO_STEP_CARDS = ("Year of the Logistician", "Parachute Troops")


class Offer(Struct, frozen=True):
    kind: str
    """move, bombard, create, demolish, retrain, lose, defend, exchange, capital, bonus fleet or
    place."""
    line: str
    """The order, for one piece. A number before it repeats it; ` for Blue` after a move helps."""
    thing: str = ""
    """A piece, such as army or mill, or `manned fleet`."""
    route: tuple[str, ...] = ()
    """Of a move, a shot or a launch. Its last field is the one to click."""
    hostile: bool = False
    price: int = 0
    needs: str = ""
    """A card that must be played with it."""
    obstacle: str = ""
    """Why it would be annulled, unless other orders change that."""


class Offering:
    def __init__(self, known: State, seat: str) -> None:
        self.state, self.seat, self.now = known, seat, Round(known, {})
        self.hand = known.players[seat].hand
        self.own = position.owned(known.provinces, seat)

    def by_field(self) -> dict[str, list[Offer]]:
        offers: dict[str, list[Offer]] = defaultdict(list)
        for code in self.own:
            offers[code] += self._creations(code)
            offers[code] += self._upkeep(code) if self.state.round else self._choices(code)
        for offer in self._movements() if self.state.round else ():
            offers[offer.route[0]].append(offer)
        for code, thing in self._possessions() if self.state.round else ():
            offers[code].append(Offer("lose", written(orders.Lose(thing, code)), thing))
        return dict(offers)

    def _possessions(self) -> Iterator[tuple[str, str]]:
        for code in FIELDS:
            for thing in (*pieces.UNITS, *pieces.CIVILIANS, *pieces.BUILDINGS):
                if count(self.now, self.seat, thing, code):
                    yield code, thing

    def _creations(self, code: str) -> Iterator[Offer]:
        province = self.state.provinces[code]
        cheaper = bonus_named(province.bonus).cheaper if self.state.round else ()
        for thing in (*pieces.UNITS, *pieces.CIVILIANS, *pieces.BUILDINGS):
            reason, works = (
                obstacle(self.now, self.seat, thing, code),
                pieces.PRODUCED_BY.get(thing),
            )
            if self.state.round and works and works not in province.buildings:
                reason = f"{code} has no {works}."
            price = pieces.PRICES[thing] - (thing in cheaper)
            for sea in PROVINCES[code].seas if thing == "fleet" else ("",):
                line, route = written(Create(thing, code, sea)), (code, sea) if sea else ()
                yield Offer("create", line, thing, route, price=price, obstacle=reason)

    def _choices(self, code: str) -> Iterator[Offer]:
        yield Offer("capital", written(orders.Capital(code)))
        if bonus_named(self.state.provinces[code].bonus).gives == "fleet":
            for sea in PROVINCES[code].seas:
                yield Offer("bonus fleet", written(orders.BonusFleet(sea)), "fleet", (code, sea))

    def _upkeep(self, code: str) -> Iterator[Offer]:
        province = self.state.provinces[code]
        for building in dict.fromkeys(province.buildings):
            yield Offer("demolish", written(orders.Demolish(building, code)), building)
        for into, pupils in (("worker", province.farmers), ("farmer", province.workers)):
            if pupils:
                yield Offer("retrain", written(orders.Retrain(into, code)), into)
        if province.bonus == "Mercenaries" and code != self.state.players[self.seat].capital:
            yield Offer("defend", written(orders.Defend(code)), price=MERCENARIES_PRICE)
        if province.bonus == "Trade Center":
            for resource, amount in pieces.EXCHANGE.items():
                yield Offer("exchange", written(orders.Trade(amount, resource, None)))
        if event_named(self.state.event).armies:
            yield Offer("place", written(orders.PlaceArmy(code)), "army")

    def _movements(self) -> Iterator[Offer]:
        """Fleets sail first, so armies board and land wherever one may have got to by then."""
        fleets = {code: sea for code, sea in self.state.seas.items() if sea.owner == self.seat}
        berths, decks = set(fleets), {code for code, sea in fleets.items() if sea.armies}
        for code, sea in fleets.items():
            for route in filter(self._can_sail, _routes(code, self._waters)):
                if sea.fleets > sea.armies:
                    berths.add(route[-1])
                    yield self._offer(Move("fleet", route), route)
                if sea.armies:
                    decks.add(route[-1])
                    yield self._offer(Move("fleet", route, manned=True), route)
            yield from self._shots("fleet", code)
        for code in self.own:
            if "harbor" in self.state.provinces[code].buildings:
                berths.update(PROVINCES[code].seas)
        for code in (code for code in self.own if self.state.provinces[code].armies):
            yield from (o for o in self._marches(code) if o.route[-1] in {*PROVINCES, *berths})
            yield from self._shots("army", code)
        for code in sorted(decks):
            yield from (self._offer(Move("army", (code, to)), (code, to)) for to in SEAS[code].land)

    def _waters(self, code: str) -> list[str]:
        channelled = (s for s in SEAS if position.channels_between(self.state.provinces, code, s))
        return sorted({*SEAS[code].seas, *channelled})

    def _can_sail(self, route: tuple[str, ...]) -> bool:
        return not against_move(self.now, Task(self.seat, 0, Move("fleet", route)))

    def _ways(self, code: str) -> list[str]:
        if code in SEAS:
            return []
        return [*position.neighbours(self.state.provinces, code, self.seat), *FIELDS[code].seas]

    def _marches(self, code: str) -> Iterator[Offer]:
        cards = [card for card in _TWO_STEP_CARDS if card in self.hand]
        for route in _routes(code, self._ways):
            flies = len(route) == 3 and route[1] not in self.own and route[2] in PROVINCES
            for card in ("", *cards):
                task = Task(self.seat, 0, Move("army", route))
                task.permit = card
                if (flies or card != "Parachute Troops") and not against_move(self.now, task):
                    yield self._offer(task.order, route, card)
                    break

    def _shots(self, unit: str, code: str) -> Iterator[Offer]:
        targets = dict.fromkeys(FIELDS[code].land, "")
        if unit == "army" and (card := "Stealth Bomber") in self.hand:
            targets |= dict.fromkeys(position.two_borders_from(self.state.provinces, code), card)
        for target, needs in targets.items():
            if not against_shot(self.now, Task(self.seat, 0, shot := Bombard(unit, code, target))):
                yield self._offer(shot, (code, target), needs)

    def _offer(self, order: Move | Bombard, route: tuple[str, ...], needs: str = "") -> Offer:
        kind = "move" if isinstance(order, Move) else "bombard"
        thing = "manned fleet" if isinstance(order, Move) and order.manned else order.unit
        end = route[-1]
        at_sea = end in SEAS and self.state.seas[end].owner not in (None, self.seat)
        hostile = at_sea or (end in PROVINCES and end not in self.own)
        return Offer(kind, written(order), thing, route, hostile, needs=needs)


def _routes(start: str, onward: Callable[[str], list[str]]) -> Iterator[tuple[str, ...]]:
    """Of one step, and of two to where one does not reach."""
    near = onward(start)
    yield from ((start, end) for end in near)
    for between in near:
        yield from ((start, between, end) for end in onward(between) if end not in (start, *near))
