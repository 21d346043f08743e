"""What becomes of Italy's forces and land when it surrenders."""

from collections.abc import Collection, Iterable

from fieldpost.house_rules import Game
from fieldpost.house_rules.italy.contested_land import contest, holders
from fieldpost.referee.battle.capture import capture, hand_over
from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Captured, Converted, Lost
from fieldpost.referee.units import Unit, forces_of, rank_of

ITALY, FREE_ITALY, GERMANY = "Italy", "Free-Italy", "Germany"


def disarm(game: Game) -> None:
    """Its cash goes, and its aircraft, and its ships with their cargo."""
    state = game.state
    if cash := state.cash[ITALY]:
        game.transfer(ITALY, -cash, "its surrender")
    state.reserves.pop(ITALY, None)
    state.tokens.pop(ITALY, None)
    for space, units in list(state.units.items()):
        lost = [u for u in units if u.power == ITALY and game.type_of(u).domain != "land"]
        aboard = [item for ship in lost for item in game.cargo_of(ship, space) if item not in lost]
        guests = [unit for unit in aboard if game.type_of(unit).domain == "air"]
        if any(game.type_of(ship).deck for ship in lost):
            # Its guests look for a place to land as after any battle that has sunk their carrier.
            game.alter(space, guests, aboard=None)
            game.turn.battlefields += (space,)
        if lost := lost + [unit for unit in aboard if unit not in guests]:
            game.remove(space, lost)
            game.tell(Lost(space, forces_of(lost), "surrendered"))


def army(game: Game) -> dict[Unit, str]:
    """Its land combat units with their territories, in the order in which they are dealt out."""
    units = {
        unit: space
        for space, units in game.state.units.items()
        for unit in units
        for traits in [game.type_of(unit)]
        if unit.power == ITALY and traits.domain == "land" and traits.fights and not unit.aboard
    }

    def rank(unit: Unit) -> tuple[int, bool, str, tuple[int, str]]:
        space = units[unit]
        return -game.type_of(unit).cost, space != ITALY, alphabetical(space), rank_of(unit.kind)

    return {unit: units[unit] for unit in sorted(units, key=rank)}


def worth(game: Game, units: Iterable[Unit]) -> int:
    return sum(game.type_of(unit).cost for unit in units)


def usual_lot(game: Game) -> list[Unit]:
    """Germany's, when each unit in turn joins the cheaper lot."""
    german: list[Unit] = []
    lead = 0
    for unit in army(game):
        if lead <= 0:
            german.append(unit)
        lead += game.type_of(unit).cost * (1 if lead <= 0 else -1)
    return german


def gap(game: Game, german: Iterable[Unit]) -> int:
    """How far apart the two lots are."""
    return abs(worth(game, army(game)) - 2 * worth(game, german))


def share_out(game: Game, german: Collection[Unit]) -> None:
    free = army(game).keys() - german
    game.state.departed += (ITALY,)
    for space, units in list(game.state.units.items()):
        _take_over(game, FREE_ITALY, space, [unit for unit in units if unit in free])
        _take_over(game, GERMANY, space, [u for u in units if u.power == ITALY and u not in free])
    # Whether land is liberated depends on who holds the capitals.
    for territory in sorted(game.state.owners, key=lambda name: not game.is_capital(name)):
        _find_an_owner(game, territory)


def _find_an_owner(game: Game, territory: str) -> None:
    owner, present = game.state.owners[territory], holders(game, territory)
    if len(present) > 1:
        works = [u for u in game.units_in(territory) if not game.type_of(u).fights]
        listed = [u for u in works if game.type_of(u).building or game.at_war(u.power, FREE_ITALY)]
        game.alter(territory, listed, power=GERMANY)
        contest(game, territory)
    elif taker := next((power for power in present.values() if game.at_war(owner, power)), None):
        capture(game, territory, taker)
    elif owner == ITALY:
        hand_over(game, territory, GERMANY)
        game.tell(Captured(territory, GERMANY, GERMANY))


def _take_over(game: Game, power: str, space: str, units: list[Unit]) -> None:
    if units:
        game.alter(space, units, power=power)
        game.tell(Converted(power, forces_of(units), space))
