import re
from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import replace as changed

from fieldpost.house_rules import Game, page, turn
from fieldpost.house_rules.technology.tech_trees import too_early
from fieldpost.house_rules.technology.trees import technology
from fieldpost.referee.events import Bombed
from fieldpost.referee.factories import most_damage
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.orders import Move, Order
from fieldpost.referee.rules import Payload, Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

FIRST_ROUND = 7
PAYLOAD = "atomic"

RULE = technology(
    "air-atomic-bomb",
    6,
    "Atomic bomb",
    f"One bomber a turn does damage that is never repaired. Not found before round {FIRST_ROUND}.",
    """
    If the bomber gets through, its one die is damage that lasts, through capture too. A territory
    takes no more of it in all than its value. It counts towards the usual ceiling, and there takes
    the place of damage that could be repaired. Underground factories do not halve it, and a heavy
    bomber rolls no die for cash with it.

    Among other bombers it is the last to be shot at, to be lost by default, and to roll.
    """,
)


@RULE.at(too_early)
def not_yet(game: Game, name: str) -> bool:
    return name == RULE.name and game.state.round < FIRST_ROUND


@RULE.reads(
    r"(.+(?: to |>).+?),? \(?atomic[ -]?bomb(?:ing)?\)?( (?:via|using) .+)?",
    shown="1 bmb from SPACE to SPACE atomic-bombing",
)
def read_mission(rules: Rules, found: re.Match[str]) -> Order:
    order = read_order(rules, f"{found[1]} bombing{found[2] or ''}", Phase.COMBAT_MOVEMENT)
    if not isinstance(order, Move):
        raise Unreadable("order", "That order reads `1 bmb from Egypt to Italy atomic-bombing`.")
    return changed(order, payload=PAYLOAD)


@RULE.at(turn.order_veto)
def one_bomb_a_turn(game: Game, order: Order) -> Refusal | None:
    if not isinstance(order, Move) or order.payload != PAYLOAD:
        return None
    power = order.units[0].power or game.mover
    RULE.require_held(game, power)
    if game.board[order.destination].sea:
        return RULE.refusal("The bomb is dropped on a factory.")
    own = (unit for units in game.state.units.values() for unit in units if unit.power == power)
    under_way = sum(game.journey(unit).payload == PAYLOAD for unit in own)
    if under_way + sum(lot.count for lot in order.units) > 1:
        return RULE.refusal("One bomber a turn carries the bomb. Order the others `bombing`.")
    return None


def _falls(game: Game, territory: str) -> None:
    state, faces = game.state, game.roll("attacker", 1)
    damage, before = state.damage.get(territory, 0), state.lasting_damage.get(territory, 0)
    lasting = min(before + faces[0], game.board[territory].value)
    state.lasting_damage = {**state.lasting_damage, territory: lasting}
    state.damage[territory] = min(damage + lasting - before, most_damage(game, territory))
    victim = game.first_owner(territory) or ""
    game.tell(Bombed(territory, victim, "raid", faces, 0, state.damage[territory] - damage))
    game.announce(f"That was an atomic bomb: {_told(territory, lasting)}")


@RULE.changes
def arm_the_bombers(rules: Rules) -> Rules:
    bomb = Payload("Drop the atomic bomb", _falls)
    return replace(rules, payloads={**rules.payloads, PAYLOAD: bomb})


@RULE.at(page.markers)
def _craters(game: Game) -> Iterator[page.Marker]:
    for territory, lasting in game.state.lasting_damage.items():
        if lasting:
            yield page.Marker(territory, "atomic", _told(territory, lasting), figure=str(lasting))


def _told(territory: str, lasting: int) -> str:
    return f"{lasting} of the damage in {territory} can never be repaired."
