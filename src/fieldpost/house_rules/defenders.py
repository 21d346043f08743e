"""What the rules share that let defenders move while the enemy attacks."""

from fieldpost.referee.game import Game
from fieldpost.referee.movement.routes import bar
from fieldpost.referee.units import Unit


def is_attacked(game: Game, space: str) -> bool:
    """Whether it has a battle in this turn, fought or still to come. A raid is none."""
    turn = game.turn
    coming = (one for one in turn.engagements if one.kind in ("land", "sea"))
    return (
        space in turn.battlefields
        or space in turn.former_owners
        or any(one.space == space and one.optional != "ignore" for one in coming)
    )


def is_friendly(game: Game, space: str, power: str) -> bool:
    if game.board[space].sea:
        return not game.seen_by(power).hostile(space)
    owner = game.state.owners.get(space)
    return owner is not None and not game.at_war(owner, power)


def may_cross(game: Game, unit: Unit, here: str, there: str) -> bool:
    """Whether the limits on its own power's moves allow it."""
    barred = bar(game.seen_by(unit.power), game.type_of(unit), here, there)
    return not barred and not game.cannot_stay(unit.power, unit.kind, there)


def have_players(game: Game, units: list[Unit]) -> list[str]:
    """The powers of some units, in turn order, but for those that nobody plays."""
    present = {unit.power for unit in units}
    return [power for power in game.rules.played_from(game.rules.seats) if power in present]
