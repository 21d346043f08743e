from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, movement
from fieldpost.house_rules.china import GROUP
from fieldpost.house_rules.places import WESTERN_ALLIES
from fieldpost.referee.movement.landing_places import is_airfield
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal

RULE = HouseRule(
    "china-closed",
    "China closed",
    GROUP,
    "British and American units stay out of the land that the Chinese control, but for one US "
    "bomber at a time.",
    """
    That bomber stays American, and acts in the US turn. Any aircraft may fly over. UK and US units
    may attack a Chinese territory that the enemy holds, and those that liberate it may stay until
    they leave, but no others may join them.
    """,
)


@RULE.at(movement.entry_veto)
def close_the_border(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    return None if traits.domain == "air" else keep_out(game, game.mover, traits, there)


@RULE.at(movement.stay_veto)
def keep_out(game: Game, power: str, traits: UnitType, space: str) -> Refusal | None:
    if power not in WESTERN_ALLIES or not _is_chinese(game, space) or _is_guest(power, traits):
        return None
    # Combat movement is simultaneous, so a blitz does not shut out the units that follow it.
    if game.state.phase is Phase.COMBAT_MOVEMENT and game.was_hostile(space):
        return None
    return RULE.refusal(
        f"{game.state.owners[space]} controls {space}, and lets in no UK or US unit but one US bmb."
    )


@RULE.at(movement.crowding)
def one_bomber_at_a_time(game: Game) -> Iterator[Refusal]:
    guests = [
        (space, unit)
        for space, unit in game.own_units()
        if _is_guest(unit.power, game.type_of(unit)) and _needs_china(game, unit, space)
    ]
    for step in sorted(game.journey(unit).step for _, unit in guests)[1:]:
        if step:
            yield RULE.refusal(
                "China takes one US bmb at a time, and another is there or can land nowhere else.",
                step=step,
            )


def _is_chinese(game: Game, space: str) -> bool:
    return game.state.owners.get(space) in ("China", "CPC")


def _is_guest(power: str, traits: UnitType) -> bool:
    return power == "USA" and traits.is_a("bmb")


def _needs_china(game: Game, bomber: Unit, space: str) -> bool:
    """Before the battles, whether it could land nowhere else. After them, whether it is there."""
    if game.state.phase is Phase.NONCOMBAT:
        return _is_chinese(game, space) and is_airfield(game, space)
    distances = game.board.flight_distances(space, game.seen_by("USA").no_fly_spaces())
    airfields = [
        name
        for name, distance in distances.items()
        if distance <= game.range_left(bomber) and is_airfield(game, name)
        if not game.cannot_stay("USA", bomber.kind, name)
    ]
    return bool(airfields) and all(_is_chinese(game, name) for name in airfields)
