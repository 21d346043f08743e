"""Step 6: building, production and training, each player's in the order written."""

from collections import Counter, defaultdict

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.bonuses import MERCENARIES_PRICE
from fieldpost.allied.orders import Create, Defend, Demolish, PlaceArmy, Play, Retrain
from fieldpost.allied.pieces import PRICES, PRODUCED_BY
from fieldpost.allied.steps.losses import count
from fieldpost.allied.steps.parts import Task, card_of, gives
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sites import obstacle


def build(now: Round) -> None:
    for player in now.players:
        _propaganda(now, player)
    _bar_launches(now)
    for player in now.players:
        _Builder(now, player).work()


def _propaganda(now: Round, player: str) -> None:
    armies = now.event.armies
    for task in now.pending(PlaceArmy, player):
        if not armies:
            task.annul("Only War Propaganda brings an army to place, and only one.")
        elif reason := obstacle(now, player, "army", task.order.province):
            task.annul(reason)
        else:
            now.gain(player, "army", task.order.province, now.event.name)
            armies -= 1
            task.done()
    if seat := now.seat(player):
        for _ in range(armies):
            now.gain(player, "army", seat, now.event.name)


def _bar_launches(now: Round) -> None:
    """Settled beforehand, so that it does not matter who builds first."""
    launches: dict[str, list[Task[Create]]] = defaultdict(list)
    for task in now.pending(Create):
        if not (sea := task.order.sea):
            continue
        if now.foreign_fleets(task.player, sea):
            task.annul(f"Foreign fleets lie in {sea}.")
        elif _has_harbor(now, task.player, task.order.province):
            launches[sea].append(task)
    for sea, tasks in launches.items():
        if len({task.player for task in tasks}) > 1:
            for task in tasks:
                task.annul(f"Another player launched into {sea} too.")


def _has_harbor(now: Round, player: str, code: str) -> bool:
    moved = (card.order.arguments for card in now.played("Deconstruction", player))
    return bool(count(now, player, "harbor", code)) or any(
        (building, to) == ("harbor", code) for building, _, to in moved
    )


class _Builder:
    def __init__(self, now: Round, player: str) -> None:
        self.now, self.player, self.own = now, player, now.players[player]
        self.output = Counter(
            {
                (building, code): count(now, player, building, code) * self._rate(building, code)
                for code in now.owned(player)
                for building in PRODUCED_BY.values()
            }
        )
        """The units that each province's barracks and harbors can still make."""
        self.discounts = dict.fromkeys(now.played("discount", player), 0)
        """How often each card has been used."""
        self.hired: set[str] = set()

    def work(self) -> None:
        for task in self.own.tasks:
            if not task.open:
                continue
            if gives(task, Create):
                self._create(task)
            elif gives(task, Demolish):
                self._demolish(task)
            elif gives(task, Retrain):
                self._retrain(task)
            elif gives(task, Defend):
                self._hire(task)
            elif gives(task, Play):
                self._play(task)
        for card in self.now.played("discount", self.player):
            card.annul("Nothing that it makes cheaper was bought.")

    def _rate(self, building: str, code: str) -> int:
        return 1 + (self.now.bonus(self.player, code).per_harbor if building == "harbor" else 0)

    def _create(self, task: Task[Create]) -> None:
        thing, code = task.order.thing, task.order.province
        works = PRODUCED_BY.get(thing)
        if reason := obstacle(self.now, self.player, thing, code):
            task.annul(reason)
        elif works and not self.output[works, code]:
            task.annul(f"{code} has no {works} that is ready. A new one works from the next round.")
        elif self._buy(task):
            if works:
                self.output[works, code] -= 1
            if thing == "farmer":
                self.own.held["N"] += PROVINCES[code].nutrition
            self.now.gain(self.player, thing, task.order.sea or code)
            task.done()

    def _buy(self, task: Task[Create]) -> bool:
        thing = task.order.thing
        cards = [
            card
            for card, used in self.discounts.items()
            if thing in card_of(card).things and not 0 < card_of(card).amount <= used
        ][:1]
        rebate = len(cards) + (thing in self.now.bonus(self.player, task.order.province).cheaper)
        if not self.own.spend(task, PRICES[thing] - rebate):
            return False
        for card in cards:
            self.discounts[card] += 1
            card.done()
        return True

    def _lacks(self, task: Task[Demolish | Retrain | Play], thing: str, code: str) -> bool:
        if not count(self.now, self.player, thing, code):
            task.annul(f"{self.player} has no {thing} in {code}.")
        return not task.open

    def _pull_down(self, building: str, code: str, cause: str) -> None:
        self.now.destroy(building, code, cause)
        left = count(self.now, self.player, building, code) * self._rate(building, code)
        self.output[building, code] = min(self.output[building, code], left)

    def _demolish(self, task: Task[Demolish]) -> None:
        if not self._lacks(task, task.order.building, task.order.province):
            self._pull_down(task.order.building, task.order.province, "demolition")
            task.done()

    def _retrain(self, task: Task[Retrain]) -> None:
        into, code = task.order.into, task.order.province
        former = "worker" if into == "farmer" else "farmer"
        if not self._lacks(task, former, code):
            self.now.destroy(former, code, "retraining")
            self.now.gain(self.player, into, code, "retraining")
            self.own.held["N"] += PROVINCES[code].nutrition * (1 if into == "farmer" else -1)
            task.done()

    def _hire(self, task: Task[Defend]) -> None:
        code = task.order.province
        if self.now.bonus(self.player, code).name != "Mercenaries":
            task.annul(f"{code} is not a province of {self.player}'s with Mercenaries.")
        elif code == self.own.capital:
            task.annul("Mercenaries add nothing to a capital.")
        elif code in self.hired:
            task.annul("Mercenaries are hired once a round.")
        elif self.own.spend(task, MERCENARIES_PRICE):
            self.hired.add(code)
            task.done()

    def _play(self, task: Task[Play]) -> None:
        match card_of(task).effect:
            case "free building":
                self._free_building(task)
            case "Red Worker Army":
                self._red_worker_army(task)
            case "Deconstruction":
                self._deconstruction(task)

    def _free_building(self, task: Task[Play]) -> None:
        (building,), (named,) = card_of(task).things, task.order.arguments
        for code in [named] if named else self.now.owned(self.player):
            if not obstacle(self.now, self.player, building, code):
                self.now.gain(self.player, building, code, task.order.card)
                task.done()
                return
        task.annul(f"{named or self.player} has no free building space.")

    def _red_worker_army(self, task: Task[Play]) -> None:
        code, number = task.order.arguments
        if self._lacks(task, "factory", code):
            return
        factories = count(self.now, self.player, "factory", code)
        turned = range(min(factories, int(number or factories)))
        for _ in turned:
            self.now.destroy("factory", code, task.order.card)
        for _ in turned:
            self.now.gain(self.player, "army", code, task.order.card)
        task.done()

    def _deconstruction(self, task: Task[Play]) -> None:
        building, start, end = task.order.arguments
        if reason := obstacle(self.now, self.player, building, end):
            task.annul(reason)
        elif not self._lacks(task, building, start):
            if self.output[building, start] >= (rate := self._rate(building, start)):
                self.output[building, start] -= rate
                self.output[building, end] += self._rate(building, end)
            self._pull_down(building, start, task.order.card)
            self.now.gain(self.player, building, end, task.order.card)
            task.done()
