"""Aircraft that join the defence of a neighbouring territory, for the rules that let some do so."""

from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, Memory
from fieldpost.house_rules import battle as points
from fieldpost.house_rules.defenders import have_players, is_attacked, is_friendly, may_cross
from fieldpost.referee.battle.bearing import touches
from fieldpost.referee.battle.sides import called_up, can_defend, units_of, withdraw
from fieldpost.referee.events import Moved
from fieldpost.referee.house.lines import Reaction
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.decks import seat
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Question
from fieldpost.referee.units import Unit, army_of, forces_of, units_text
from fieldpost.refusal import Refusal

DETAILS = """
    They fly from a space that is not itself attacked to one adjacent friendly territory in a turn,
    provided that some combat unit defends there. They fight from the first round, and go home when
    the battle ends, when the other defenders have retreated, or after the round that `until` names.
    In one turn an aircraft intercepts, assists or defends at home: only one of these. If a line
    names more aircraft than there are, those that there are go.
    """
LAST_ROUNDS = Memory("assistance", dict[str, int], dict[str, int](), for_a_turn=True)
"""By aircraft's id, for those that do not stay to the end."""
ROUNDS_OFFERED = (1, 2, 3)


def allow(rule: HouseRule) -> None:
    """Under this rule, aircraft with the trait `assists` do."""
    rule.lines.append(ASSIST)
    rule.changes(_with_steps)
    rule.at(points.battle_ends)(_come_home)


def assistants(game: Game, battle: Battle) -> list[Unit]:
    defenders = units_of(game, battle, "defender")
    return [unit for unit in defenders if game.journey(unit).mission == "assisting"]


def send_home(game: Game, battle: Battle, aircraft: list[Unit]) -> None:
    _fly_home(game, battle.space, aircraft)
    withdraw(battle, aircraft)


def _assist(
    game: Game, question: Question, units: tuple[Lot, ...], home: str, space: str, until: int = 0
) -> None:
    battle = game.turn.battle
    if not battle or space != battle.space:
        raise Refusal("assistance", f"The battle that begins is in {question.space}.")
    ready = [unit for unit in _ready(game, home, space) if unit.power == question.power]
    if not (flight := called_up(game, ready, units)):
        raise Refusal(
            "assistance",
            f"From {home}, {question.power} has {units_text(ready)} to assist {space}.",
        )
    game.carry(flight, home, space)
    game.alter(space, flight, aboard=None)
    game.note(flight, mission="assisting", route=(home, space))
    battle.sides["defender"] += tuple(unit.id for unit in flight)
    game.tell(Moved(question.power, army_of(flight), (home, space), "assist"))
    if until:
        LAST_ROUNDS.set(game, LAST_ROUNDS.of(game) | {str(unit.id): until for unit in flight})


ASSIST = Reaction(
    "assistance",
    [
        f"{{units:units}} in {{home:space}} {verb} {{space:space}}[ until round {{until:number}}]"
        for verb in ("assist", "assists")
    ],
    "Assist a neighbour",
    _assist,
    one_for_each=("units", "home", "space"),
    repeats=True,
)


@ASSIST.offered
def _flights(game: Game, power: str) -> Iterator[Values]:
    for home, there in game.state.units.items():
        aircraft = [unit for unit in there if unit.power == power and game.type_of(unit).assists]
        for space in game.board.airways(home) if aircraft else ():
            if not game.board[space].sea and is_friendly(game, space, power):
                yield from _lines(
                    [u for u in aircraft if may_cross(game, u, home, space)], home, space
                )


@ASSIST.answered
def _flights_now(game: Game, question: Question) -> Iterator[Values]:
    for home in game.board.airways(question.space):
        ready = [
            unit for unit in _ready(game, home, question.space) if unit.power == question.power
        ]
        yield from _lines(ready, home, question.space)


def _lines(aircraft: list[Unit], home: str, space: str) -> Iterator[Values]:
    for kind, there in army_of(aircraft).items():
        for count in range(there, 0, -1):
            line = {"units": (Lot(count, kind),), "home": home, "space": space}
            yield line
            yield from (line | {"until": last} for last in ROUNDS_OFFERED)


def _ready(game: Game, home: str, space: str) -> list[Unit]:
    if home not in game.board.airways(space) or is_attacked(game, home):
        return []
    return [
        unit
        for unit in game.enemies_in(home)
        if game.type_of(unit).assists and can_defend(game, unit, home)
        if not game.journey(unit).mission and not game.journey(unit).retreated
        if is_friendly(game, space, unit.power) and may_cross(game, unit, home, space)
    ]


def _within_call(game: Game, battle: Battle) -> list[Unit]:
    space = battle.space
    if battle.round > 1 or game.board[space].sea or not battle.sides["defender"]:
        return []
    return [unit for home in game.board.airways(space) for unit in _ready(game, home, space)]


@touches(lambda game, battle: bool(_within_call(game, battle)), "asks")
def _call(game: Game, battle: Battle) -> None:
    for power in have_players(game, _within_call(game, battle)):
        ASSIST.ask(game, power, battle.space)


def _on_loan(game: Game, battle: Battle) -> list[Unit]:
    guests = assistants(game, battle)
    return [unit for unit in guests if str(unit.id) in LAST_ROUNDS.of(game)]


@touches(lambda game, battle: bool(_on_loan(game, battle)))
def _break_off(game: Game, battle: Battle) -> None:
    last = LAST_ROUNDS.of(game)
    send_home(game, battle, [u for u in _on_loan(game, battle) if last[str(u.id)] <= battle.round])


def _come_home(game: Game, battle: Battle) -> None:
    _fly_home(game, battle.space, assistants(game, battle))


def _fly_home(game: Game, space: str, aircraft: list[Unit]) -> None:
    for home in dict.fromkeys(game.journey(unit).route[0] for unit in aircraft):
        flight = [unit for unit in aircraft if game.journey(unit).route[0] == home]
        game.carry(flight, space, home)
        seat(game, home, flight)
        for power, army in forces_of(flight).items():
            game.tell(Moved(power, army, (space, home), "divert"))


def _with_steps(rules: Rules) -> Rules:
    if "assistance" in rules.battle_steps:
        return rules
    rules = rules.with_step("assistance", _call, before="briefing")
    return rules.with_step("end of assistance", _break_off, before="stalemate")
