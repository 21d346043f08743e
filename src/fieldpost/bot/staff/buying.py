"""Purchases: first for a keep in danger, then for the way to the front, then for the front."""

from collections import Counter
from collections.abc import Callable

from fieldpost.bot.staff.forces import Piece, piece_of
from fieldpost.bot.staff.keeps import is_besieged, is_safe
from fieldpost.bot.staff.sheet import Sheet
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.factories import cannot_found_factory
from fieldpost.referee.orders import Lot, Order, Purchase, Repair
from fieldpost.referee.phases.purchases import left_for_sale, repair_cost, unit_price
from fieldpost.referee.units import UnitType, in_order

MOST_TRANSPORTS = 22
MOST_OUTPUT = 30
"""What a factory without a limit is counted as."""


def purchases(survey: Survey) -> list[Order]:
    sheet, game = Sheet(survey.game), survey.game
    for name, damage in game.state.damage.items():
        if damage and game.state.owners.get(name) == game.mover:
            half = sheet.game.state.cash[game.mover] // 2
            points = [n for n in range(damage, 0, -1) if repair_cost(game, n) <= half]
            any(sheet.give(Repair(n, name)) for n in points)
    basket = _Basket(Survey(sheet.game, survey.temper, survey.random))
    basket.fill()
    lots = tuple(Lot(count, kind) for kind, count in in_order(basket.army).items())
    if lots and not sheet.give(Purchase(lots)):
        for lot in lots:
            sheet.give(Purchase((lot,)))
    return sheet.finished()


def factory_sites(survey: Survey) -> list[str]:
    """Safe places for a new factory, the best first."""
    game = survey.game
    sites = [
        name
        for name in survey.friendly_land
        if game.held_all_turn(name) and not cannot_found_factory(game, name)
        if is_safe(survey, name, survey.garrison(name)) and survey.peril(name) < 0.3
    ]
    return sorted(
        sites,
        key=lambda t: (
            t not in survey.to_the_front,
            -game.board[t].value * (8 - survey.to_the_front.get(t, 0)),
        ),
    )


class _Basket:
    def __init__(self, survey: Survey) -> None:
        self._survey, game = survey, survey.game
        self._game, self.army = game, Counter[str]()
        self._cash = game.state.cash[game.mover]
        self._outputs = {name: min(n, MOST_OUTPUT) for name, n in survey.outputs.items()}
        self._room = sum(self._outputs.values()) - sum(
            game.state.reserves.get(game.mover, {}).values()
        )
        if game.mover in game.rules.militias:
            self._room = MOST_OUTPUT
        self._goods = [
            t for t in game.types_of(game.mover).values() if left_for_sale(game, t.kind) is None
        ]
        troops = sorted(
            (t for t in self._goods if t.domain == "land" and t.attack), key=lambda t: t.cost
        )
        self._infantry = troops[0] if troops else None
        self._tank = next((t for t in troops if t.blitzes), None)
        self._artillery = next((t for t in troops if t.supports), None)

    def fill(self) -> None:
        if not self._infantry:
            return
        self._on_a_whim()
        self._defend()
        self._found_factory()
        if self._survey.boldness > 2 and self._survey.to_the_front.keys().isdisjoint(self._outputs):
            self._add(self._kind(lambda traits: traits.raids))
        if self._build_navy():
            return
        stranded = self._waiting() > 2 * (self._survey.lift + self.army.total()) + 10
        if stranded and self._survey.to_the_front.keys().isdisjoint(self._outputs):
            while self._add(self._kind(lambda traits: traits.raids)):
                pass
        else:
            self._raise_army(self._infantry)

    def _kind(self, wanted: Callable[[UnitType], object]) -> UnitType | None:
        return min(filter(wanted, self._goods), key=lambda traits: traits.cost, default=None)

    def _add(self, traits: UnitType | None) -> bool:
        price = unit_price(self._game, traits.kind) if traits else 0
        if not traits or price > self._cash or (self._room <= 0 and not traits.factory):
            return False
        self.army[traits.kind] += 1
        self._cash, self._room = self._cash - price, self._room - (not traits.factory)
        return True

    def _on_a_whim(self) -> None:
        random = self._survey.random
        coastal = any(map(self._survey.world.shores.get, self._outputs))
        toys = [t for t in self._goods if t.domain == "air" or (t.warship and coastal)]
        for _ in range(2):
            if random.random() < self._survey.temper.splurges:
                self._add(random.choice(toys))

    def _defend(self) -> None:
        """A capital gets all that it can, and another factory what makes it safe, if any does."""
        survey = self._survey
        for name in sorted(self._outputs, key=survey.worth, reverse=True):
            capital, infantry = self._game.board[name].capital, self._infantry
            if not infantry or not (capital or survey.temper.looks_ahead):
                continue
            defenders, recruit = survey.garrison(name), piece_of(infantry)
            most = min(self._outputs[name], self._cash // infantry.cost)
            if capital or is_safe(survey, name, defenders + [recruit] * most):
                for _ in range(most):
                    if is_safe(survey, name, defenders) or not self._add(infantry):
                        break
                    defenders.append(recruit)

    def _found_factory(self) -> None:
        survey, game = self._survey, self._game
        factory = self._kind(lambda traits: traits.factory)
        if not factory or game.state.reserves.get(game.mover, {}).get(factory.kind):
            return
        at_the_front = sum(
            n for name, n in self._outputs.items() if survey.to_the_front.get(name, 9) <= 3
        )
        if self._cash < factory.cost + 12 or at_the_front * 6 + factory.cost > game.income(
            game.mover
        ):
            return
        site = next(iter(factory_sites(survey)), "")
        if survey.to_the_front.get(site, 9) <= 3 and game.board[site].value >= 2:
            self._add(factory)

    def _build_navy(self) -> bool:
        """True if the cash is being saved for a fleet that can survive its launch."""
        survey, game = self._survey, self._game
        yards = [
            t for t in self._outputs if t not in survey.to_the_front and survey.world.shores[t]
        ]
        transport = self._kind(lambda traits: traits.hold)
        if not yards or not transport:
            return False
        waiting = self._waiting()
        at_the_front = sum(n for name, n in self._outputs.items() if name in survey.to_the_front)
        spare = max(game.income(game.mover) - 5 * at_the_front, 0)
        wanted = min(round(waiting / 2 + spare / 12), MOST_TRANSPORTS) - survey.lift
        fleet = self._fleet_near(zone := self._anchorage(yards))
        if wanted <= 0 and not survey.lift:
            return False
        before = self.army.copy(), self._cash, self._room
        while survey.risk(zone, [*fleet, piece_of(transport)]) > 2:
            if not (escort := self._escort(fleet)) or not self._add(escort):
                if survey.lift or self._cash + 1 < before[1] > 2 * game.income(game.mover):
                    return False
                self.army, self._cash, self._room = before
                return at_the_front == 0 and waiting > 3
            fleet.append(piece_of(escort))
        held_up = self._clear_the_way()
        for _ in range(min(wanted, 1) if held_up else wanted):
            self._add(transport)
        return False

    def _clear_the_way(self) -> bool:
        """Buy escorts for a convoy that dare not sail on. True if it is so."""
        survey, game = self._survey, self._game
        convoys = Counter(zone for zone, unit in game.own_units() if game.type_of(unit).hold)
        if (zone := max(convoys, key=convoys.__getitem__, default="")) not in survey.sea_pull:
            return False
        ahead = max(survey.world.within(zone, 2), key=survey.sea_pull.__getitem__)
        fleet = self._fleet_near(ahead) + [
            piece_of(game.movers_type(k))
            for k in self.army.elements()
            if game.movers_type(k).domain == "sea"
        ]
        held_up, least = survey.risk(ahead, fleet) > 2, self._cash / 3
        while survey.risk(ahead, fleet) > 2 and self._cash > least:
            if not (escort := self._escort(fleet)) or not self._add(escort):
                break
            fleet.append(piece_of(escort))
        return held_up

    def _fleet_near(self, zone: str) -> list[Piece]:
        """What could be gathered there."""
        survey, game = self._survey, self._game
        near = [u for at in survey.world.within(zone, 2) if at != zone for u in game.own_in(at)]
        return survey.garrison(zone) + [p for p in survey.pieces(near) if p.domain != "land"]

    def _waiting(self) -> int:
        """Troops that need ships, and are aboard or joined by land to a factory."""
        survey, game = self._survey, self._game
        near = {name for yard in self._outputs for name in survey.world.steps.get(yard, ())}
        return sum(
            game.type_of(unit).domain == "land" and game.type_of(unit).fights
            for space, unit in game.own_units()
            if unit.aboard or (space in near and space not in survey.to_the_front)
        )

    def _anchorage(self, yards: list[str]) -> str:
        survey = self._survey
        zones = [zone for yard in yards for zone in survey.world.shores[yard]]
        return max(zones, key=lambda z: survey.sea_pull[z] / (2 + len(survey.threats.against(z))))

    def _escort(self, fleet: list[Piece]) -> UnitType | None:
        """Carriers and fighters in step with each other, or else the stoutest ship to be had."""
        game = self._game
        types = [game.type_of(unit) for _, unit in game.own_units()]
        types += [game.movers_type(kind) for kind in self.army.elements()]
        homeless = sum(traits.lands_on_decks - traits.deck for traits in types)
        goods = [traits for traits in self._goods if traits.cost <= self._cash]
        fighters = [traits for traits in goods if traits.lands_on_decks]
        if homeless > 0 and (carrier := next((t for t in goods if t.deck), None)):
            fighter = next(traits for traits in types if traits.lands_on_decks)
            fleet += [piece_of(fighter)] * min(homeless, carrier.deck)
            return carrier
        if homeless < 0 and fighters:
            return max(fighters, key=lambda traits: traits.defence)
        ships = [traits for traits in goods if traits.warship and not traits.submarine]
        return max(ships, key=lambda t: t.defence * t.hits / t.cost**2, default=None)

    def _raise_army(self, infantry: UnitType) -> None:
        """Infantry for a front that is near, tanks for one that is far, aircraft with the rest."""
        survey, tank = self._survey, self._tank or infantry
        steps = min(
            (survey.to_the_front[t] for t in self._outputs if t in survey.to_the_front), default=0
        )
        mix = [infantry, infantry, self._artillery or infantry, tank]
        if any(is_besieged(survey, name) for name in self._outputs):
            mix = [infantry]
        elif steps == 0 or survey.boldness > 1.25:
            mix = [infantry, tank]
        elif steps >= 3:
            mix = [tank, tank, infantry]
        bought: list[UnitType] = []
        while self._add(wish := mix[len(bought) % len(mix)]) or self._add(wish := infantry):
            bought.append(wish)
        bomber = self._kind(lambda traits: traits.raids)
        fighter = self._kind(lambda traits: traits.lands_on_decks and traits.defence > 2)
        for better in filter(
            None, (self._artillery, tank, fighter if survey.boldness < 1.3 else bomber)
        ):
            for place, worse in enumerate(bought):
                if worse.cost < better.cost and (steps or better.domain == "air" or place % 2):
                    bought[place] = self._swap(worse, better)

    def _swap(self, worse: UnitType, better: UnitType) -> UnitType:
        extra = unit_price(self._game, better.kind) - unit_price(self._game, worse.kind)
        if extra > self._cash:
            return worse
        self._cash -= extra
        self.army.update({worse.kind: -1, better.kind: 1})
        return better
