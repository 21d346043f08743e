import re
from collections.abc import Iterator

from msgspec.structs import replace

from fieldpost.dice import HANDS
from fieldpost.house_rules import Game, HouseRule, assistance
from fieldpost.house_rules.defenders import have_players, is_attacked, is_friendly, may_cross
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.retreat import picked
from fieldpost.referee.battle.sides import can_defend, units_of, withdraw
from fieldpost.referee.events import Retreated
from fieldpost.referee.house.lines import Basket, Shelf
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.decks import seat
from fieldpost.referee.notation.armies import read_lots
from fieldpost.referee.notation.names import read_space
from fieldpost.referee.notation.retreats import read_retreat
from fieldpost.referee.orders import Lot, Retreat
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, army_of
from fieldpost.refusal import Unreadable

RULE = HouseRule(
    "both-retreat",
    "Both sides retreat",
    GROUP,
    "After each round the attacker, and then the defender, may retreat some or all units.",
    """
    The attacker writes a line for each group. Each goes to a space that attackers entered from, and
    land units that came by sea still cannot retreat.

    Each defending power retreats its own units, on a standing line, to an adjacent friendly space
    that has no battle in this turn. `if outnumbered` compares the numbers of combat units after the
    attacker's retreat; transports do not count. Aircraft go along, and at sea those left without a
    deck land as when a carrier sinks. Guns and buildings stay. If no defender stays, the attacker
    has won.

    If some of the units that a line names have fallen, the rest of them go.
    """,
)
ROUNDS_OFFERED = (1, 2, 3, 4)
_NO_UNITS = "(?:to|after|before|with|if|when|once|at) "


@RULE.reads(
    rf"(?P<space>[^:]+?) ?: ?retreats? (?!{_NO_UNITS})(?P<units>.+?),? (?P<rest>{_NO_UNITS}.+)",
    shown="SPACE: retreat UNITS after round N [to SPACE]",
)
def read_part(rules: Rules, found: re.Match[str]) -> Retreat:
    order = read_retreat(rules, read_space(rules, found["space"]), f"retreat {found['rest']}")
    if not order:
        raise Unreadable(
            "order", "Say when they go, as in `retreat 2 inf after round 1 to Poland`."
        )
    return replace(order, units=read_lots(rules, found["units"]))


@RULE.reaction(
    "Retreat[ {units:units}] from {space:space} after round {after:number} to {to:space}"
    "[ if {only_if:outnumbered}]",
    label="Retreat from a battle",
    one_for_each=("space", "units"),
    repeats=True,
)
def retreat(
    game: Game,
    question: Question,
    space: str,
    after: int,
    to: str,
    units: tuple[Lot, ...] = (),
    only_if: str = "",
) -> None:
    battle, power = game.turn.battle, question.power
    if not battle or (space, after) != (battle.space, battle.round):
        raise RULE.refusal(f"Round {question.round} in {question.space} has just ended.")
    attackers, defenders = (_strength(game, units_of(game, battle, hand)) for hand in HANDS)
    if only_if and defenders >= attackers:
        raise RULE.refusal(f"The defenders of {space} are not outnumbered.")
    own = [unit for unit in _garrison(game, battle) if unit.power == power]
    if not (going := picked(game, space, own, units) if units else own):
        raise RULE.refusal(f"{power} has no such units in the battle.")
    if to not in (ways := [way for way in _ways(game, space, going) if not is_attacked(game, way)]):
        raise RULE.refusal(
            "Defenders retreat to an adjacent friendly space that has no battle in this turn: "
            f"{' or '.join(ways) or 'there is none'}."
        )
    _give_ground(game, battle, going, to)
    if not _garrison(game, battle):
        assistance.send_home(game, battle, assistance.assistants(game, battle))


def _give_ground(game: Game, battle: Battle, going: list[Unit], to: str) -> None:
    space, ids = battle.space, {unit.id for unit in going}
    at_sea = game.board[space].sea
    aircraft = [u for u in units_of(game, battle, "defender") if game.type_of(u).domain == "air"]
    # Defending aircraft are in the air: they neither ride with a carrier nor stay aboard one.
    game.alter(space, [u for u in aircraft if (u.id in ids) != (u.aboard in ids)], aboard=None)
    game.alter(space, going, hits=0)
    game.carry(going, space, to)
    deckless = [u for u in game.find(to, ids) if game.type_of(u).domain == "air" and not u.aboard]
    if at_sea:
        game.carry(seat(game, to, deckless), to, space)
    game.note(going, retreated=True)
    game.tell(Retreated(space, going[0].power, army_of(going), to))
    withdraw(battle, going)


def _garrison(game: Game, battle: Battle) -> list[Unit]:
    guests = assistance.assistants(game, battle)
    return [unit for unit in units_of(game, battle, "defender") if unit not in guests]


def _strength(game: Game, units: list[Unit]) -> int:
    return sum(not game.type_of(unit).lost_last for unit in units)


def _ways(game: Game, space: str, units: list[Unit]) -> list[str]:
    board, kinds = game.board, {unit.kind: unit for unit in units}.values()
    return [
        to
        for to in board[space].borders
        if board[to].sea == board[space].sea and is_friendly(game, to, units[0].power)
        if all(may_cross(game, unit, space, to) for unit in kinds)
    ]


def _may_leave(game: Game, battle: Battle) -> list[str]:
    garrison = _garrison(game, battle)
    return [
        power
        for power in have_players(game, garrison)
        for own in [{unit.kind: unit for unit in garrison if unit.power == power}.values()]
        if any(not is_attacked(game, to) for u in own for to in _ways(game, battle.space, [u]))
    ]


@touches(lambda game, battle: bool(_may_leave(game, battle)), "asks")
def defender_may_retreat(game: Game, battle: Battle) -> None:
    for power in _may_leave(game, battle):
        retreat.ask(game, power, battle.space, battle.round)


@RULE.changes
def let_both_go(rules: Rules) -> Rules:
    rules = rules.with_step("defender's retreat", defender_may_retreat, before="stalemate")
    return rules.amend(retreats={"in_part": True})


@retreat.offered
def _plans(game: Game, power: str) -> Iterator[Values]:
    for space, there in game.state.units.items():
        own = [unit for unit in there if unit.power == power and can_defend(game, unit, space)]
        for line in _lines(game, space, own):
            for after in ROUNDS_OFFERED:
                yield {**line, "after": after}
                yield {**line, "after": after, "only_if": "outnumbered"}


@retreat.answered
def _ways_out(game: Game, question: Question) -> Iterator[Values]:
    if battle := game.turn.battle:
        own = [unit for unit in _garrison(game, battle) if unit.power == question.power]
        lines = (one for one in _lines(game, battle.space, own) if not is_attacked(game, one["to"]))
        yield from ({**line, "after": battle.round} for line in lines)


def _lines(game: Game, space: str, own: list[Unit]) -> Iterator[Values]:
    for to in _ways(game, space, own) if own else ():
        yield {"space": space, "to": to}
        if len(own) > 1:
            yield {"units": Basket((Shelf(army_of(own)),)), "space": space, "to": to}
