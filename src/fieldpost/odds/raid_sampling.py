"""Flying a raid many times through the referee, for rules that the solver does not know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fieldpost.dice.sources import KeyedDice
from fieldpost.odds.clash import Clash, Troop
from fieldpost.odds.sampling import affordable
from fieldpost.referee import play
from fieldpost.referee.battle.raids import could_intercept, interception
from fieldpost.referee.events import Bombed, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.orders import Fight, Instruction, LossOrder
from fieldpost.referee.state import Engagement, Plan


class Flight(NamedTuple):
    harm: int
    plunder: int
    raiders: tuple[int, ...]
    """The units left in each troop."""
    interceptors: tuple[int, ...]


def fly(game: Game, territory: str, clash: Clash) -> Iterator[Flight]:
    ready, dice = _briefed(game, territory, clash), KeyedDice(b"")
    damages = game.rules.raids.effect == "damage"
    for _ in range(affordable([clash])):
        events = play.apply(ready, Fight(territory, to_the_end=True), dice).events
        bombs = [event for event in events if isinstance(event, Bombed)]
        cash, damage = sum(one.cash for one in bombs), sum(one.damage for one in bombs)
        lost = Counter[tuple[str, str]]()
        for forces in (e.forces for e in events if isinstance(e, Lost) and e.cause != "no-landing"):
            lost.update({(p, kind): n for p, army in forces.items() for kind, n in army.items()})
        harm, plunder = (damage, cash) if damages else (cash, 0)
        yield Flight(harm, plunder, _left(clash.attackers, lost), _left(clash.defenders, lost))


def _briefed(game: Game, territory: str, clash: Clash) -> Game:
    """With this raid next, every fighter rising, and nobody left to ask."""
    game = game.draft()
    turn, tactics = game.turn, clash.tactics
    orders: list[tuple[str, Instruction]] = [
        (game.mover, LossOrder(territory, tactics.attacker_losses))
    ]
    for power in filter(game.is_enemy, game.rules.powers):
        flight = could_intercept(game, territory, power)
        orders.append((power, interception(territory, flight, power)))
        orders.append((power, LossOrder(territory, tactics.defender_losses)))
    turn.plans = tuple(Plan(-n, *order) for n, order in enumerate(orders, 1))
    turn.engagements = (Engagement("raid", territory),)
    turn.battle, turn.question, turn.flak, turn.to_consult, turn.reactions = None, None, (), (), ()
    return game


def _left(troops: Sequence[Troop], lost: Counter[tuple[str, str]]) -> tuple[int, ...]:
    left = []
    for troop in troops:
        name = troop.power, troop.traits.kind
        fallen = min(troop.units, lost[name])
        lost[name] -= fallen
        left.append(troop.units - fallen)
    return tuple(left)
