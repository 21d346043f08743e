from collections.abc import Iterator

from msgspec import Struct

from fieldpost.house_rules import DECLARE, Game, HouseRule, Memory, movement, page, turn
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.events import Moved
from fieldpost.referee.house.wording import Values
from fieldpost.referee.orders import Move
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "lend-lease",
    "Lend-lease",
    GROUP,
    "The USA may ship up to two dice of its cash to the USSR, on transports that must survive "
    "in SZ 4.",
    """
    Once a turn it names empty transports of its own in SZ 10, and rolls two dice. The cargo is the
    least of their sum, 6 for each transport, the limit if it gave one, and its cash. The transports
    jump to SZ 4, which must not be hostile, and are filled one after another.

    They can be attacked there like any others. The lightest sinks first, and its load with it. As
    the next Soviet turn begins, what is left becomes Soviet cash, or is lost if the enemy holds
    Russia. As the next US turn begins they jump back to SZ 10. Each jump is their move for that
    turn, and while they are away no unit boards them.
    """,
)
HOME, AWAY = "SZ 10", "SZ 4"
HOLD = 6
MOST_ROLLED = 12


class Shipment(Struct, frozen=True):
    ships: tuple[int, ...] = ()
    loads: tuple[int, ...] = ()
    """One for each ship, the heaviest first. They are 0 once delivered."""


SHIPMENT = Memory("lend-lease", Shipment, Shipment())


@RULE.order(DECLARE, "lend-lease[ up to {limit:number}] with {count:N trn}", label="Lend-lease")
def ship(game: Game, count: int, limit: int = MOST_ROLLED) -> None:
    if game.mover != "USA":
        raise RULE.refusal("Lend-lease is the USA's to send.")
    if SHIPMENT.of(game).ships:
        raise RULE.refusal("Lend-lease is sent once a turn.")
    if len(ready := _ready(game)) < count:
        raise RULE.refusal(
            f"The USA has {len(ready)} empty trn in {HOME} itself that may still move, not {count}."
        )
    if game.hostile(AWAY):
        raise RULE.refusal(f"{AWAY} is hostile. It must be cleared before lend-lease can sail.")
    faces = game.roll("attacker", 2)
    cargo = min(sum(faces), HOLD * count, limit, game.state.cash["USA"])
    game.announce(f"USA rolls {faces[0]} {faces[1]} for lend-lease.")
    game.pay_for(cargo, "lend-lease")
    loads = tuple(min(max(cargo - HOLD * n, 0), HOLD) for n in range(count))
    SHIPMENT.set(game, Shipment(tuple(unit.id for unit in ready[:count]), loads))
    _jump(game, ready[:count], HOME, AWAY)


@ship.offered
def _shipments(game: Game) -> Iterator[Values]:
    if game.mover == "USA" and (cash := game.state.cash["USA"]):
        for count in range(1, min(len(_ready(game)), MOST_ROLLED // HOLD) + 1):
            yield {"count": count}
            yield from ({"limit": n, "count": count} for n in range(1, min(HOLD * count, cash)))


def is_away(game: Game, unit: Unit) -> bool:
    """Whether a unit is one of the transports that have yet to jump back."""
    return bool(game.type_of(unit).hold) and unit.id in SHIPMENT.of(game).ships


@RULE.at(movement.loading_veto)
def _is_full(game: Game, transport: Unit) -> Refusal | None:
    if is_away(game, transport):
        return RULE.refusal(f"A lend-lease transport takes no units until it is back in {HOME}.")
    return None


@RULE.at(movement.moved)
def stay_at_anchor(game: Game, move: Move, units: list[Unit]) -> None:
    """An ally that commands US units might otherwise sail them."""
    if any(is_away(game, unit) for unit in units):
        raise RULE.refusal(f"Lend-lease transports stay in {AWAY} until the next US turn.")


@RULE.at(turn.phase_closes)
def _after_battles(game: Game, phase: Phase) -> None:
    if phase is Phase.COMBAT:
        _count_losses(game)


@RULE.at(turn.turn_begins)
def arrive(game: Game) -> None:
    _count_losses(game)
    shipment = SHIPMENT.of(game)
    if game.mover == "USSR" and (cargo := sum(shipment.loads)):
        if game.holds_capital("USSR"):
            game.transfer("USSR", cargo, "lend-lease")
        else:
            game.announce(f"Lend-lease worth {cargo} is lost, as the enemy holds Russia.")
        SHIPMENT.set(game, Shipment(shipment.ships, (0,) * len(shipment.ships)))
    elif game.mover == "USA" and shipment.ships:
        for zone in list(game.state.units):
            if zone != HOME and (ships := game.find(zone, shipment.ships)):
                _jump(game, ships, zone, HOME)
        SHIPMENT.set(game, Shipment())


@RULE.at(page.markers)
def _cargo(game: Game) -> Iterator[page.Marker]:
    afloat = _afloat(game)
    if cargo := sum(SHIPMENT.of(game).loads[: len(afloat)]):
        text = f"Lend-lease worth {cargo} IPCs, which the USSR gets as its next turn begins."
        yield page.Marker(afloat[0][0], "cargo", text, "USA", str(cargo))


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for marker in _cargo(game):
        yield f"Lend-lease worth {marker.figure} is at sea in {marker.space}."


def _empty_transports(game: Game, zone: str) -> list[Unit]:
    own = (unit for unit in game.units_in(zone) if unit.power == "USA")
    return [unit for unit in own if game.type_of(unit).hold and not game.cargo_of(unit, zone)]


def _ready(game: Game) -> list[Unit]:
    return [unit for unit in _empty_transports(game, HOME) if not game.journey(unit).spent]


def _jump(game: Game, ships: list[Unit], origin: str, destination: str) -> None:
    game.carry(ships, origin, destination)
    game.note(ships, spent="made a jump")
    game.tell(Moved("USA", army_of(ships), (origin, destination)))


def _afloat(game: Game) -> list[tuple[str, Unit]]:
    """Any other empty transport there is lighter still, so it stands in for one that sank."""
    ids = SHIPMENT.of(game).ships
    if not ids:
        return []
    own = [(zone, unit) for zone in game.state.units for unit in game.find(zone, ids)]
    others = [(AWAY, unit) for unit in _empty_transports(game, AWAY) if unit.id not in ids]
    return (own + others)[: len(ids)]


def _count_losses(game: Game) -> None:
    before, ships = SHIPMENT.of(game), tuple(unit.id for _, unit in _afloat(game))
    if ships == before.ships:
        return
    SHIPMENT.set(game, Shipment(ships, before.loads[: len(ships)]))
    if lost := sum(before.loads[len(ships) :]):
        game.announce(f"Lend-lease worth {lost} has gone down with its transports.")
