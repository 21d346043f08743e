"""Round 0: everyone equips their provinces at once, with no actions to count."""

from fieldpost.allied import position
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.bonuses import bonus_named
from fieldpost.allied.events import CapitalChosen
from fieldpost.allied.orders import BonusFleet, Capital, Create
from fieldpost.allied.pieces import PRICES
from fieldpost.allied.steps import battles
from fieldpost.allied.steps.income import earn
from fieldpost.allied.steps.parts import Task, gives
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sides import Party, by_player
from fieldpost.allied.steps.sites import obstacle


def place(now: Round) -> None:
    for player, own in now.players.items():
        _choose_capital(now, player)
        for task in own.tasks:
            if gives(task, Create):
                _create(now, task)
            elif not isinstance(task.order, Capital | BonusFleet):
                task.annul("Only `capital`, `*` and `bonus fleet` orders count in round 0.")
        if not any(line.order or line.fault for line, _ in own.lines):
            _equip_by_default(now, player)


def _choose_capital(now: Round, player: str) -> None:
    own, chosen = now.players[player], None
    for task in now.pending(Capital, player):
        if chosen:
            task.annul(f"{chosen} is the capital already.")
        elif not now.owns(player, task.order.province):
            task.annul(f"{task.order.province} is not a province of {player}'s.")
        else:
            chosen = task.order.province
            task.done()
    own.capital = chosen or own.capital or position.by_worth(now.owned(player), now.settings)[0]
    now.note(CapitalChosen(player, own.capital))


def _create(now: Round, task: Task[Create]) -> None:
    order = task.order
    if reason := obstacle(now, task.player, order.thing, order.province):
        task.annul(reason)
    elif now.players[task.player].spend(task, PRICES[order.thing]):
        now.gain(task.player, order.thing, order.sea or order.province)
        task.done()


def _equip_by_default(now: Round, player: str) -> None:
    _create(now, Task(player, 0, Create("barracks", now.seat(player))))
    for code in now.owned(player):
        for filled in range(position.free_work_spaces(code, now.provinces[code])):
            now.gain(player, "farmer" if filled < now.settings.default_farmers else "worker", code)


def fight(now: Round) -> None:
    for sea in SEAS:
        sides = [Party(player, fleets) for player, fleets in by_player(now.units[sea]).items()]
        if len(sides) > 1:
            battles.settle(now, (sea,), sides, no_retreat=True)


def pay_bonuses(now: Round) -> None:
    for code, province in now.provinces.items():
        bonus, owner = bonus_named(province.bonus), province.owner
        if bonus.gives == "fleet":
            if owner:
                _bonus_fleet(now, owner, code)
        elif bonus.gives and not obstacle(now, owner, bonus.gives, code):
            now.gain(owner, bonus.gives, code, f"the bonus {bonus.name}")
        elif owner:
            earn(now, owner, bonus.starting_industry, 0, bonus.name)
    for task in now.pending(BonusFleet):
        task.annul(f"{task.player} had no Fleet bonus left to place off that coast.")


def _bonus_fleet(now: Round, player: str, code: str) -> None:
    free = [sea for sea in PROVINCES[code].seas if not now.foreign_fleets(player, sea)]
    for task in now.pending(BonusFleet, player):
        if task.order.sea in free:
            free = [task.order.sea]
            task.done()
            break
        if task.order.sea in PROVINCES[code].seas:
            task.annul(f"Foreign fleets lie in {task.order.sea}.")
    if free:
        now.gain(player, "fleet", free[0], "the bonus Fleet")
