"""Launching, boarding, sailing and sea battles. Landings are the armies' business."""

from collections.abc import Iterator
from functools import cached_property, partial

from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.orders import Create, Move
from fieldpost.bot.allied.choosing import Option, Topic
from fieldpost.bot.allied.economy import Economy
from fieldpost.bot.allied.plan import Ship


class Fleets:
    def __init__(self, economy: Economy) -> None:
        self.economy, self.distance = economy, economy.distance
        self.plan, self.survey = economy.plan, economy.survey
        self.attacked: set[str] = set()

    def topics(self) -> list[Topic]:
        plan = self.plan
        if not self.survey.rounds_left:
            return []
        return [
            *(partial(self._boardings, code) for code, armies in plan.idle.items() if armies),
            *(partial(self._voyages, ship) for ship in plan.ships),
            *(partial(self._battle, sea) for sea in SEAS if self.survey.hostile(sea)),
        ]

    def _boardings(self, code: str) -> Iterator[Option]:
        plan, survey = self.plan, self.survey
        province = survey.provinces[code]
        slips = province.buildings.count("harbor") * (1 + bonus_named(province.bonus).per_harbor)
        empty = {ship.sea: ship for ship in plan.ships if ship.free and not ship.manned}.values()
        if not plan.idle[code] or not (slips or empty):
            return
        for sea in PROVINCES[code].seas:
            if survey.hostile(sea) or not survey.allows("army", code, sea):
                continue
            nearer = self.distance[code] - self.distance[sea]
            # From the sea an army threatens more coasts than anyone can guard.
            worth = plan.temper.step * (nearer + plan.temper.seaborne) + plan.gain(code, -1)
            worth -= self._peril(sea)
            step = int(province.bonus != "Railroads")
            for ship in empty:
                if ship.sea == sea or sea in survey.waters(ship.sea):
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
        for sea in self.survey.waters(ship.sea) if ship.free else ():
            if ship.manned:
                gain = self.distance[ship.sea] - self.distance[sea]
            else:
                gain = self._passengers[sea] - self._passengers[ship.sea]
            if not self.survey.hostile(sea):
                worth = self.plan.temper.step * gain - self._peril(sea)
                yield Option(worth, self._actions(ship), 0, partial(self._sail, ship, sea))

    @cached_property
    def _passengers(self) -> dict[str, float]:
        """How strongly the armies that wait for a fleet draw one to each sea field."""
        lure = dict.fromkeys(SEAS, 0.0)
        for code, province in self.survey.provinces.items():
            for sea in PROVINCES[code].seas if code in self.plan.provinces else ():
                gain = self.distance[code] - self.distance[sea] + self.plan.temper.seaborne
                waiting = province.armies + province.buildings.count("barracks")
                lure[sea] = max(lure[sea], gain * min(1, waiting / 4))
        for _ in range(2):
            lure = {s: max(lure[s], *(0.6 * lure[n] for n in SEAS[s].seas)) for s in SEAS}
        return lure

    def _actions(self, ship: Ship) -> int:
        return self.survey.settings.transport_actions if ship.manned else 1

    def _battle(self, sea: str) -> Iterator[Option]:
        """Fleets trade one for one, so it pays when armies go down with theirs."""
        plan, enemy = self.plan, self.survey.seas[sea]
        near = [ship for ship in plan.ships if ship.free and sea in self.survey.waters(ship.sea)]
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
