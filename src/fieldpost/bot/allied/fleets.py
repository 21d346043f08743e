"""Launching, boarding, sailing and sea battles. Landings are the armies' business."""

from collections.abc import Iterator
from functools import partial

from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.orders import Create, Move
from fieldpost.bot.allied.economy import Economy
from fieldpost.bot.allied.plan import Option, Plan, Ship


class Fleets:
    def __init__(self, plan: Plan, economy: Economy, distance: dict[str, float]) -> None:
        self.plan, self.survey, self.economy, self.distance = plan, plan.survey, economy, distance
        self.attacked: set[str] = set()

    def options(self) -> Iterator[Option]:
        plan = self.plan
        if not self.survey.rounds_left:
            return
        free = {(ship.sea, ship.manned): ship for ship in plan.ships if ship.free}
        for code in (code for code, armies in plan.idle.items() if armies):
            yield from self._boardings(code, [ship for ship in free.values() if not ship.manned])
        for ship in free.values():
            yield from self._voyages(ship)
        for sea in filter(self.survey.hostile, SEAS):
            yield from self._battle(sea)

    def _boardings(self, code: str, empty: list[Ship]) -> Iterator[Option]:
        plan, survey = self.plan, self.survey
        province = survey.provinces[code]
        slips = province.buildings.count("harbor") * (1 + bonus_named(province.bonus).per_harbor)
        for sea in PROVINCES[code].seas:
            if survey.hostile(sea) or not survey.allows("army", code, sea):
                continue
            nearer = self.distance[code] - self.distance[sea]
            # From the sea an army threatens more coasts than anyone can guard.
            worth = plan.temper.step * (nearer + plan.temper.seaborne) + plan.gain(code, -1)
            worth -= self._peril(sea)
            step = int(province.bonus != "Railroads")
            for ship in empty:
                if ship.sea == sea or sea in survey.waters[ship.sea]:
                    board = partial(self._board, code, sea, ship)
                    yield Option(worth, step + (ship.sea != sea), 0, board)
            if plan.made["fleet", code] < slips and self.economy.can_feed():
                launch = partial(self._launch, code, sea)
                price = self.economy.price("fleet", code)
                yield Option(worth + plan.temper.fleet, step + 1, price, launch)

    def _peril(self, sea: str) -> float:
        """From stronger fleets nearby."""
        seas, own = self.survey.seas, sum(ship.sea == sea for ship in self.plan.ships)
        near = (seas[one].fleets for one in SEAS[sea].seas if self.survey.hostile(one))
        return self.plan.temper.army / 3 * (max(near, default=0) > max(1, own))

    def _launch(self, code: str, sea: str) -> None:
        plan = self.plan
        plan.made["fleet", code] += 1
        plan.food -= 1
        plan.orders.append(Create("fleet", code, sea))
        plan.ships.append(ship := Ship(sea, manned=False))
        self._board(code, sea, ship)

    def _board(self, code: str, sea: str, ship: Ship) -> None:
        self._sail(ship, sea)
        self.plan.idle[code] -= 1
        self.plan.strength[code] -= 1
        self.plan.orders.append(Move("army", (code, sea)))

    def _sail(self, ship: Ship, sea: str) -> None:
        if sea != ship.sea:
            self.plan.orders.append(Move("fleet", (ship.sea, sea), ship.manned))
        ship.sea, ship.free = sea, False

    def _voyages(self, ship: Ship) -> Iterator[Option]:
        """A manned fleet makes for the front, and an empty one for armies that wait."""
        lure = (lambda sea: -self.distance[sea]) if ship.manned else self._passengers
        for sea in self.survey.waters[ship.sea]:
            if not self.survey.hostile(sea):
                worth = self.plan.temper.step * (lure(sea) - lure(ship.sea)) - self._peril(sea)
                yield Option(worth, self._actions(ship), 0, partial(self._sail, ship, sea))

    def _passengers(self, sea: str) -> float:
        def waiting(one: str) -> float:
            shores = (code for code in SEAS[one].land if self.plan.idle.get(code))
            return max((self.distance[code] / 3 for code in shores), default=0)

        return max(waiting(sea), *(0.6 * waiting(one) for one in SEAS[sea].seas))

    def _actions(self, ship: Ship) -> int:
        return self.survey.settings.transport_actions if ship.manned else 1

    def _battle(self, sea: str) -> Iterator[Option]:
        """Fleets trade one for one, so it pays when armies go down with theirs."""
        plan, enemy = self.plan, self.survey.seas[sea]
        near = [ship for ship in plan.ships if ship.free and sea in self.survey.waters[ship.sea]]
        squadron = sorted(near, key=lambda ship: ship.manned)[: enemy.fleets + 1]
        if len(squadron) <= enemy.fleets or sea in self.attacked:
            return
        drowned = sum(ship.manned for ship in squadron[:-1])
        blockade = any(code in plan.provinces for code in SEAS[sea].land)
        worth = plan.temper.army * (enemy.armies / 2 - drowned + blockade / 2)
        yield Option(
            worth, sum(map(self._actions, squadron)), 0, partial(self._fight, sea, squadron)
        )

    def _fight(self, sea: str, squadron: list[Ship]) -> None:
        self.attacked.add(sea)
        for ship in squadron:
            self._sail(ship, sea)
