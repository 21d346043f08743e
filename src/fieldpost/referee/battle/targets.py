"""Who can hit whom, and which units a set of hits can fall on."""

from collections import Counter
from typing import Literal

from fieldpost.dice import Hand
from fieldpost.referee.battle.sides import other, round_began_with, units_of, unmarked
from fieldpost.referee.battle.volleys import Reach
from fieldpost.referee.game import Game
from fieldpost.referee.state import Battle, Hits
from fieldpost.referee.units import Unit, UnitType

Element = Literal["land", "air", "surface", "submarine"]


def element(traits: UnitType) -> Element:
    if traits.domain == "sea":
        return "submarine" if traits.submarine else "surface"
    return traits.domain


def reach_of(game: Game, battle: Battle, hand: Hand, traits: UnitType) -> Reach:
    if traits.submarine:
        return "ships"
    blind = traits.domain == "air" and game.rules.submarines.hidden_from_aircraft
    if not blind or traits.finds_submarines:
        return "anything"
    if any(guide.destroyer for guide in round_began_with(game, battle, hand)):
        return "anything"
    hiding = any(game.type_of(unit).submarine for unit in units_of(game, battle, other(hand)))
    return "no_submarines" if hiding else "anything"


def can_hit(
    game: Game, battle: Battle, hand: Hand, shooters: list[Unit], targets: list[Unit]
) -> bool:
    elements = {element(game.type_of(unit)) for unit in targets}
    return any(
        within_reach(reach_of(game, battle, hand, traits), elements)
        for traits in set(map(game.type_of, shooters))
        if (traits.attack if hand == "attacker" else traits.defence)
    )


def within_reach(reach: Reach, elements: set[Element]) -> bool:
    if reach == "ships":
        return bool(elements & {"surface", "submarine"})
    return bool(elements - {"submarine"} if reach == "no_submarines" else elements)


def elements_left(game: Game, battle: Battle, hand: Hand) -> set[Element]:
    return {element(game.type_of(unit)) for unit in unmarked(game, battle, hand)}


class Quota:
    """How many more casualties of each element some hits can cause.

    Filling it down an order of losses makes as many hits count as possible.
    """

    def __init__(self, hits: Hits) -> None:
        self.total = (
            hits.anything + hits.ships + hits.no_submarines + hits.aircraft - (hits.absorbed or 0)
        )
        self.most: Counter[Element] = Counter(
            {
                "land": hits.anything,
                "air": hits.anything + hits.no_submarines + hits.aircraft,
                "surface": hits.anything + hits.ships + hits.no_submarines,
                "submarine": hits.anything + hits.ships,
            }
        )

    def allows(self, traits: UnitType) -> bool:
        return self.total > 0 and self.most[element(traits)] > 0

    def take(self, traits: UnitType) -> bool:
        allowed = self.allows(traits)
        self.total -= allowed
        self.most[element(traits)] -= allowed
        return allowed
