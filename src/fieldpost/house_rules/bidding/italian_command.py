from collections.abc import Iterator

from msgspec.structs import replace

from fieldpost.house_rules import DECLARE, Game, HouseRule, page, turn
from fieldpost.house_rules.bidding import GROUP
from fieldpost.house_rules.bidding.bid_value import BID_VALUE, ORDINARY_BIDS, bid_value
from fieldpost.house_rules.places import territories_of
from fieldpost.referee.house.lines import Basket, Shelf
from fieldpost.referee.house.slots import read_postings
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.command import pick
from fieldpost.referee.movement.decks import aloft, seat
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import Unit, army_of, units_text

RULE = HouseRule(
    "italian-command",
    "Italian command",
    GROUP,
    "Italy may take command of German units in its own territories, up to the bid's worth.",
    """
    The list prices of all that Italy commands at one time come to the `Bid value:` at most. Losses
    and releases make room for more. Germany's consent is not needed, and the units may have moved
    in this round. They move and attack only in Italy's turns, ordered as in
    `Germany 1 arm from Libya to Egypt`, and capture for Italy. In all else they stay German, with
    Germany's technology and advantages. If Italy surrenders they are released.

    In a record's head, after the position, `Commanded: 1 arm in Egypt; 1 ftr in SZ 14` names the
    German units that Italy commands already.
    """,
    excludes=("axis-fund", *ORDINARY_BIDS),
    settings=(BID_VALUE,),
)
RULE.changes(Rules.with_joint_attacks)


@RULE.order(DECLARE, "command {units:units} in {space:space}", label="Command German units")
def command(game: Game, units: tuple[Lot, ...], space: str) -> None:
    _require_italy(game)
    if space not in territories_of(game, "Italy"):
        raise RULE.refusal(f"Italy takes command only in its own territories, and not in {space}.")
    chosen = _take_over(game, units, space)
    game.announce(f"In {space}, Italy takes command of Germany's {units_text(chosen)}.")


@RULE.order(DECLARE, "release {units:units} in {space:space}", label="Release German units")
def release(game: Game, units: tuple[Lot, ...], space: str) -> None:
    _require_italy(game)
    chosen = _pick(game, units, _commanded(game).get(space, []), space, "commands")
    _hand_back(game, space, chosen)


@RULE.head("Commanded")
def read_commanded(game: Game, text: str) -> None:
    for units, space in read_postings(game.rules, text):
        _take_over(game, units, space)


@RULE.at(turn.order_done)
def release_on_surrender(game: Game) -> None:
    for space, units in _commanded(game).items() if "Italy" in game.state.departed else ():
        _hand_back(game, space, units)


@command.offered
def _recruits(game: Game) -> Iterator[Values]:
    left = _allowance(game) if game.mover == "Italy" else 0
    for space in territories_of(game, "Italy") if left else ():
        if army := army_of(u for u in _free_in(game, space) if _price(game, [u]) <= left):
            prices = {kind: game.rules.units[kind].cost for kind in army}
            yield {"units": Basket((Shelf(army, prices),), left), "space": space}


@release.offered
def _under_command(game: Game) -> Iterator[Values]:
    for space, units in _commanded(game).items() if game.mover == "Italy" else ():
        yield {"units": Basket((Shelf(army_of(units)),)), "space": space}


@RULE.at(page.markers)
def _markers(game: Game) -> Iterator[page.Marker]:
    for space, units in _commanded(game).items():
        text = f"Italy commands Germany's {units_text(units)}."
        yield page.Marker(space, "commanded", text, "Italy", str(len(units)))


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if "Italy" not in game.state.departed:
        most = bid_value(game)
        yield f"Italy commands German units worth {most - _allowance(game)}, of {most} at most."


def _require_italy(game: Game) -> None:
    if game.mover != "Italy":
        raise RULE.refusal("Only Italy commands and releases German units, in its own turn.")


def _commanded(game: Game) -> dict[str, list[Unit]]:
    """By space. Those that only fight beside Italy for a turn do not count."""
    found: dict[str, list[Unit]] = {}
    for space, units in game.state.units.items():
        for unit in units:
            if unit.commander == "Italy" and unit.id not in game.turn.enlisted:
                found.setdefault(space, []).append(unit)
    return found


def _free_in(game: Game, space: str) -> list[Unit]:
    german = (unit for unit in game.units_in(space) if unit.power == "Germany")
    return [unit for unit in german if not unit.commander and game.type_of(unit).move]


def _price(game: Game, units: list[Unit]) -> int:
    return sum(game.rules.units[unit.kind].cost for unit in units)


def _allowance(game: Game) -> int:
    return max(bid_value(game) - sum(_price(game, u) for u in _commanded(game).values()), 0)


def _pick(
    game: Game, lots: tuple[Lot, ...], among: list[Unit], space: str, does: str
) -> list[Unit]:
    german = tuple(replace(lot, power=lot.power or "Germany") for lot in lots)
    if not (chosen := pick(game, german, among, space)):
        raise RULE.refusal(f"In {space}, Italy {does} {units_text(among)} of Germany's.")
    return chosen


def _take_over(game: Game, lots: tuple[Lot, ...], space: str) -> list[Unit]:
    chosen = _pick(game, lots, _free_in(game, space), space, "could command")
    if (price := _price(game, chosen)) > (left := _allowance(game)):
        raise RULE.refusal(
            f"That is worth {price}, and Italy may command {left} more of its {bid_value(game)}."
        )
    game.alter(space, chosen, commander="Italy")
    return chosen


def _hand_back(game: Game, space: str, units: list[Unit]) -> None:
    game.alter(space, units, commander=None)
    if game.board[space].sea:
        seat(game, space, [unit for unit in aloft(game, space) if not game.commands(unit)])
    game.announce(f"In {space}, Italy releases Germany's {units_text(units)}.")
