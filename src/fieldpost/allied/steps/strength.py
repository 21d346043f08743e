"""What a side counts besides its units."""

from collections.abc import Iterator
from math import ceil

from fieldpost.allied import position
from fieldpost.allied.board import SEAS
from fieldpost.allied.bonuses import ARTILLERY_STRENGTH
from fieldpost.allied.events import Boost
from fieldpost.allied.orders import Defend
from fieldpost.allied.steps.parts import Unit, card_of
from fieldpost.allied.steps.paying import army_moves
from fieldpost.allied.steps.round import Round
from fieldpost.allied.steps.sides import Party, by_player


def on_the_border(now: Round, side: Party) -> None:
    side.boosts += [*_artillery(now, side), *_doubled(side)]


def in_the_field(now: Round, code: str, sides: list[Party]) -> None:
    attackers = [unit for side in sides if not side.defending for unit in side.units]
    for side in sides:
        if not side.defending:
            side.boosts += _artillery(now, side)
            for player, units in by_player(side.units).items():
                assert player, "neutral armies only defend"
                side.boosts += _marines(now, player, code, units)
                side.boosts += _manoeuvres(now, player, code, units, side)
        elif side.leader and code in now.provinces:
            defences = _defences(now, side.leader, code, attackers)
            side.boosts += (boost for boost in defences if boost.strength)
        side.boosts += _doubled(side)


def _doubled(side: Party) -> Iterator[Boost]:
    return (Boost("Year of the Arms Trader", unit.extra) for unit in side.units if unit.extra)


def _artillery(now: Round, side: Party) -> Iterator[Boost]:
    if any(now.bonus(unit.player or "", unit.approach).name == "Artillery" for unit in side.units):
        yield Boost("Artillery", ARTILLERY_STRENGTH)


def _marines(now: Round, player: str, code: str, units: list[Unit]) -> Iterator[Boost]:
    landed = sum(unit.kind == "army" and unit.approach in SEAS for unit in units)
    for card in now.played("Marines", player):
        routes = (task.order.route for task in army_moves(now, player))
        beaches = (r[-1] for r in routes if r[0] in SEAS and now.foreign(player, r[-1]))
        if landed and code == (card.order.arguments[0] or next(beaches, "")):
            marines = min(landed, card_of(card).amount)
            landed -= marines
            card.done()
            yield Boost(card.order.card, marines)


def _manoeuvres(
    now: Round, player: str, code: str, units: list[Unit], side: Party
) -> Iterator[Boost]:
    applies = {
        "Pincer Movement": len({unit.approach for unit in units}) > 1,
        "Two-Front War": side.has_helpers,
    }
    for name in filter(applies.get, applies):
        cards = (card for card in now.played(name, player) if card.order.arguments[0] in ("", code))
        if card := next(cards, None):
            card.done()
            yield Boost(name, card_of(card).amount)


def _defences(now: Round, player: str, code: str, attackers: list[Unit]) -> Iterator[Boost]:
    province = now.provinces[code]
    if code == now.players[player].capital:
        yield Boost("capital", now.settings.capital_defence)
    if any(t.status == "done" and t.order.province == code for t in now.written(Defend, player)):
        yield Boost("Mercenaries", now.settings.capital_defence)
    levies = {
        "Militia": position.cities(code, province),
        "Plowshares Into Swords": province.farmers,
    }
    for name, number in levies.items():
        for card in now.played(name, player):
            if code == (card.order.arguments[0] or now.seat(player)):
                card.done()
                yield Boost(name, ceil(number / 2))
    for card in now.played("Maginot Line", player):
        if any((code, unit.approach) == card.order.arguments for unit in attackers):
            card.done()
            yield Boost(card.order.card, card_of(card).amount)
