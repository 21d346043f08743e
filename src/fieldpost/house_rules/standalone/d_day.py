from collections.abc import Iterator, Sequence

from fieldpost.house_rules import DECLARE, Game, HouseRule, Memory, battle, movement, page, turn
from fieldpost.house_rules.advantages.na_combined_forces import ALLY
from fieldpost.house_rules.consent import decline
from fieldpost.house_rules.places import WESTERN_ALLIES
from fieldpost.house_rules.standalone import GROUP
from fieldpost.referee.battle.schedule import landings
from fieldpost.referee.battle.sides import can_defend
from fieldpost.referee.board import alphabetical
from fieldpost.referee.house.wording import Values
from fieldpost.referee.movement.command import dismiss, enlist
from fieldpost.referee.orders import Move
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase, Question
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "d-day",
    "D-Day",
    GROUP,
    "Once a game, the UK and the USA attack one space together, in the turn of either.",
    """
    The partner's units may make combat moves into that space and into the zones that troops land
    there from, and its aircraft land afterwards. The mover orders them, as in
    `USA 1 arm from SZ 7 to France`, and takes the territory. Each power fights with its own
    technology, either's transports carry the other's troops, and the partner's units move again in
    their own turn. Its ships that lie in such a zone already join the sea battle there, or bombard.

    The partner must allow it, unless one player has both powers. At a table, a declaration that is
    not allowed lapses and the right is kept.
    """,
)
RULE.changes(Rules.with_joint_attacks)
USED = Memory("d-day", bool, False)
TARGET = Memory("d-day", str, "", for_a_turn=True)


@RULE.order(DECLARE, "d-day at {space:space}", label="Declare D-Day")
def declare(game: Game, space: str) -> None:
    if game.mover not in WESTERN_ALLIES:
        raise RULE.refusal("D-Day is declared in a turn of the UK or the USA.")
    if USED.of(game):
        raise RULE.refusal("There is one D-Day in a game, and it has been.")
    if not _is_target(game, space):
        raise RULE.refusal(f"There is no enemy to attack in {space}.")
    allow.ask(game, _partner(game), space)


@RULE.reaction(
    "Allow d-day[ at {space:space}]",
    label="Allow D-Day",
    given_by=WESTERN_ALLIES,
    one_for_each=("space",),
)
def allow(game: Game, question: Question, space: str | None = None) -> None:
    if space not in (None, question.space):
        raise RULE.refusal(f"{game.mover} asks about {question.space}.")
    USED.set(game, True)
    TARGET.set(game, question.space)
    game.turn.on_call += (question.power,)
    game.announce(f"D-Day in {question.space}: {question.power} attacks with {game.mover}.")


@allow.otherwise
def _not_allowed(game: Game, question: Question) -> None:
    decline(game, RULE, question, f"Allow d-day at {question.space}")


@allow.implied
def _that_space(game: Game, question: Question) -> Values:
    return {"space": question.space}


allow.answered(lambda game, question: [_that_space(game, question)])


@declare.offered
def _targets(game: Game) -> Iterator[Values]:
    if game.mover in WESTERN_ALLIES and not USED.of(game):
        yield from _spaces_to_attack(game)


@allow.offered
def _permissions(game: Game, power: str) -> Iterator[Values]:
    if not USED.of(game):
        yield {}
        yield from _spaces_to_attack(game.seen_by(power))


@RULE.at(movement.moved)
def keep_to_the_target(game: Game, move: Move, units: list[Unit]) -> None:
    if game.state.phase is not Phase.COMBAT_MOVEMENT or not (target := _limited_to(game)):
        return
    coast = () if game.board[target].sea else game.board.zones_off(target)
    for unit in units:
        if unit.power == _partner(game) and not _attacked_by(game, unit) <= {target, *coast}:
            raise _astray(game, target)
    _join_the_landing(game, target)


@RULE.at(movement.combat_faults)
def all_bound_for_the_target(game: Game) -> Iterator[Refusal]:
    if not (target := _limited_to(game)):
        return
    theatre = {target, *landings(game).get(target, ())}
    for space, unit in _partners_units(game):
        journey = game.journey(unit)
        if journey.steps and (journey.landing or space) not in theatre:
            yield _astray(game, target, journey.step)
        elif (journey.steps or journey.loaded) and {*journey.beaches} - {target}:
            yield _astray(game, target, journey.unloaded_at)


@RULE.at(turn.phase_closes)
def stand_down(game: Game, phase: Phase) -> None:
    """Nobody joins once the battles begin, and after them only aircraft move."""
    if not _limited_to(game):
        return
    if phase is Phase.COMBAT_MOVEMENT:
        game.turn.on_call = tuple(power for power in game.turn.on_call if power != _partner(game))
    elif phase is Phase.COMBAT:
        dismiss(game, [u.id for _, u in _partners_units(game) if game.type_of(u).domain != "air"])


@RULE.at(battle.may_bombard)
def shell_only_the_target(game: Game, ship: Unit, territory: str) -> bool:
    return _limited_to(game) in ("", territory) or ship.power != _partner(game)


@RULE.at(battle.captor)
def the_mover_takes_it(game: Game, space: str, units: Sequence[Unit]) -> str | None:
    return game.mover if space == TARGET.of(game) else None


@RULE.at(page.markers)
def _marker(game: Game) -> Iterator[page.Marker]:
    if target := TARGET.of(game):
        yield page.Marker(target, "d-day", f"D-Day: {_partner(game)} joins in.", game.mover, "D")


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    if target := TARGET.of(game):
        yield f"It is D-Day in {target}: {game.mover} orders {_partner(game)}'s units too."
    else:
        yield "D-Day has been." if USED.of(game) else "D-Day is still to come."


def _partner(game: Game) -> str:
    return "USA" if game.mover == "UK" else "UK"


def _limited_to(game: Game) -> str:
    """The target, unless there is none or the partner joins the whole turn by another right."""
    return "" if ALLY.of(game) == _partner(game) else TARGET.of(game)


def _partners_units(game: Game) -> list[tuple[str, Unit]]:
    return [(space, unit) for space, unit in game.own_units() if unit.power == _partner(game)]


def _attacked_by(game: Game, unit: Unit) -> set[str]:
    """So far. Cargo attacks no zone, and a submarine may yet slip on."""
    traits, route = game.type_of(unit), game.journey(unit).route
    if traits.domain == "land" and not game.journey(unit).dropped_by:
        return {name for name in route[1:] if not game.board[name].sea and game.was_foreign(name)}
    return {route[-1]} if game.was_foreign(route[-1]) and not traits.submarine else set()


def _is_target(game: Game, space: str) -> bool:
    return game.hostile(space) or bool(game.enemies_in(space)) or space in game.state.contested


def _spaces_to_attack(game: Game) -> Iterator[Values]:
    spaces = sorted(game.board.spaces, key=alphabetical)
    return ({"space": space} for space in spaces if _is_target(game, space))


def _join_the_landing(game: Game, target: str) -> None:
    """The partner's ships need no order where they lie at the battle already."""
    there = [target] if game.board[target].sea or target in game.state.contested else []
    for space in (*there, *landings(game).get(target, ())):
        units = [unit for unit in game.units_in(space) if unit.power == _partner(game)]
        if space in there or game.enemy_ships_in(space):
            enlist(game, space, (u for u in units if can_defend(game, u, space)))
        else:
            enlist(game, space, (u for u in units if game.type_of(u).bombard))


def _astray(game: Game, target: str, step: int | None = None) -> Refusal:
    return RULE.refusal(
        f"On D-Day, {_partner(game)}'s units go only into {target} and the zones that troops "
        "land there from.",
        step=step,
    )
