from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from fieldpost.house_rules import Game, HouseRule, Memory, movement, page, turn
from fieldpost.house_rules.places import AFRICA
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.orders import Move, Order
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal

MOST_IN_A_ROUND = 3


@dataclass(frozen=True)
class Convoy:
    power: str
    territories: Collection[str]
    lost_with: int = 1
    """How many of them the other side must hold to take it over."""
    least_value: int = 0
    """Or else, how much of them its power must control to keep it."""

    def __str__(self) -> str:
        if self.least_value:
            return f"it controls under {self.least_value} IPCs of Africa"
        if self.lost_with > 1:
            return f"{self.lost_with} of {', '.join(self.territories)} are lost"
        return f"{' or '.join(self.territories)} is lost"


CONVOYS = {
    "SZ 2": Convoy("UK", ("United Kingdom",)),
    "SZ 4": Convoy("USSR", ("Karelia S.S.R.",)),
    "SZ 5": Convoy("Germany", ("Norway", "Finland", "Sweden"), lost_with=2),
    "SZ 8": Convoy("UK", ("Eastern Canada", "Western Canada")),
    "SZ 10": Convoy("USA", ("Eastern United States",)),
    "SZ 12": Convoy("UK", ("Gibraltar",)),
    "SZ 14": Convoy("Italy", ("Libya", "Balkans")),
    "SZ 33": Convoy("UK", AFRICA, least_value=6),
    "SZ 35": Convoy("UK", ("India",)),
    "SZ 36": Convoy("Japan", ("French Indo-China Thailand",)),
    "SZ 38": Convoy("UK", ("East Indies", "Borneo")),
    "SZ 39": Convoy("UK", ("Australia",)),
    "SZ 50": Convoy("USA", ("Philippine Islands",)),
    "SZ 53": Convoy("USA", ("Hawaiian Islands",)),
    "SZ 56": Convoy("USA", ("Western United States",)),
    "SZ 62": Convoy("Japan", ("Manchuria",)),
    "SZ 65": Convoy("USA", ("Alaska",)),
}
"""In the order in which they are raided."""

_TABLE = "\n    ".join(f"| {zone} | {one.power} | {one} |" for zone, one in CONVOYS.items())

RULE = HouseRule(
    "convoy-zones",
    "Convoy zones",
    GROUP,
    "Warships and bombers that visit one of the enemy's 17 convoy zones cost its holder up to "
    "3 IPCs a round.",
    f"""
    When non-combat moves close, each of the mover's warships that entered or passed through the
    zone in this turn, and is still afloat, rolls a die. Ships that merely stayed do not, nor those
    that are now in a port. So does each bomber that was ordered `1 bmb from Norway to SZ 2
    bombing`: that is a combat move even if the zone is empty, and it joins no battle there.

    The holder at once loses 1 on 1 or 2, 2 on 3 or 4, and 3 on 5 or 6, but at most
    {MOST_IN_A_ROUND} for one zone in a round. Zones are rolled for in the order of their numbers.

    While a zone's condition holds, it belongs to the enemy with the most income from the
    territories named. In a tie, one that holds any of them goes before one that holds none, and
    then the earlier in the turn order. A territory is lost if the other side holds it.

    | Zone | Holder | Unless |
    | --- | --- | --- |
    {_TABLE}
    """,
)
SUNK = Memory[dict[str, tuple[int, int]]]("convoy-zones", dict[str, tuple[int, int]], {})
"""For each zone, the latest round in which it was raided, and what that has cost."""


def holder_of(game: Game, zone: str) -> str:
    convoy, side_of = CONVOYS[zone], game.rules.side_of
    (enemies,) = (all_ for side, all_ in game.rules.sides.items() if side != side_of[convoy.power])

    def held_by(power: str) -> list[str]:
        return [name for name in convoy.territories if game.state.owners.get(name) == power]

    if convoy.least_value:
        lost = sum(game.board[name].value for name in held_by(convoy.power)) < convoy.least_value
    else:
        lost = sum(len(held_by(enemy)) for enemy in enemies) >= convoy.lost_with
    if not lost:
        return convoy.power
    return max(enemies, key=lambda one: (sum(map(game.yield_of, held_by(one))), any(held_by(one))))


def is_prey(game: Game, zone: str) -> bool:
    return zone in CONVOYS and game.is_enemy(holder_of(game, zone))


@RULE.at(movement.bombing_target)
def _convoy(game: Game, zone: str) -> str | None:
    return "the convoy" if is_prey(game, zone) else None


@RULE.at(turn.order_veto)
def _bomb_only_convoys(game: Game, order: Order) -> Refusal | None:
    if not isinstance(order, Move) or order.mission != "bombing":
        return None
    if is_prey(game, zone := order.destination) or not game.board[zone].sea:
        return None
    prey = ", ".join(one for one in CONVOYS if is_prey(game, one)) or "none"
    return RULE.refusal(f"The enemy has no convoy in {zone}. Its convoy zones are {prey}.")


@RULE.at(turn.phase_closes)
def raid(game: Game, phase: Phase) -> None:
    if phase is not Phase.NONCOMBAT:
        return
    raiders = Counter(zone for at, unit in game.own_units() for zone in _visits(game, unit, at))
    for zone in CONVOYS:
        if raiders[zone] and is_prey(game, zone):
            _sink(game, zone, game.roll("attacker", raiders[zone]))


@RULE.at(page.markers)
def _markers(game: Game) -> Iterator[page.Marker]:
    for zone in CONVOYS:
        holder, left = holder_of(game, zone), MOST_IN_A_ROUND - _lost_in(game, zone)
        text = f"{holder}'s convoy zone. Raiders can cost it {left} more in this round."
        yield page.Marker(zone, "convoy", text, holder, str(left))


def _visits(game: Game, unit: Unit, space: str) -> set[str]:
    journey = game.journey(unit)
    if journey.mission == "bombing":
        return {journey.route[journey.combat_steps]}
    if not game.type_of(unit).warship or game.board[space].annex_of:
        return set()
    # A retreat is not part of the route.
    return {*journey.route[1:], space} if journey.steps or journey.retreated else set()


def _lost_in(game: Game, zone: str) -> int:
    when, lost = SUNK.of(game).get(zone, (0, 0))
    return lost if when == game.state.round else 0


def _sink(game: Game, zone: str, faces: list[int]) -> None:
    holder, before = holder_of(game, zone), _lost_in(game, zone)
    rolled = sum((face + 1) // 2 for face in faces)
    loss = min(rolled, MOST_IN_A_ROUND - before, game.state.cash[holder])
    dice = " ".join(map(str, faces))
    game.announce(f"Raiders of {holder}'s convoy in {zone} roll {dice}.")
    if loss:
        game.transfer(holder, -loss, f"its convoy in {zone}")
        SUNK.set(game, SUNK.of(game) | {zone: (game.state.round, before + loss)})
