"""Spaces that buildings add to the board in play."""

from fieldpost.referee.game import Game
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal


def cannot_found_annex(
    game: Game, traits: UnitType, territory: str, zone: str | None
) -> Refusal | None:
    """The zone may be left out where there is only one."""
    name, zones = traits.annex.format(territory), game.board.zones_off(territory)
    if name not in game.board.sites or not zones:
        message = f"A {traits.name} stands in a territory with a coast, and {territory} is none."
    elif name in game.board.spaces:
        message = f"{territory} has a {traits.name} already, and takes no second one."
    elif zone and zone not in zones:
        message = f"A {traits.name} in {territory} faces {' or '.join(zones)}, not {zone}."
    elif not zone and len(zones) > 1:
        message = (
            f"Say which zone the {traits.name} in {territory} faces, {' or '.join(zones)}, "
            f"as in `1 {traits.kind} ({zones[0]})`."
        )
    else:
        return None
    return Refusal("annex", message)


def found_annex(game: Game, traits: UnitType, territory: str, zone: str | None) -> str:
    """Add the space of a new building, and return its name."""
    if refusal := cannot_found_annex(game, traits, territory, zone):
        raise refusal
    name = traits.annex.format(territory)
    game.set_annex(name, zone or game.board.zones_off(territory)[0])
    return name


def holder_of(game: Game, annex: str) -> str:
    """Whose the building is."""
    there = game.units_in(game.board[annex].annex_of or "")
    return next(unit.power for unit in there if game.type_of(unit).annex)


def require_built(game: Game, space: str) -> None:
    if space not in game.board.spaces:
        territory = game.board[space].annex_of
        raise Refusal("annex", f"There is no {space}: none has been built in {territory} so far.")


def require_sheltered(game: Game, space: str) -> None:
    """In a written position, units in this space's annexes need the building, and as friends."""
    for name, site in game.board.sites.items():
        if space not in (name, site.annex_of) or not (units := game.units_in(name)):
            continue
        if name not in game.board.spaces:
            raise Refusal(
                "record-position",
                f"Units stand in {name}, so the line for {site.annex_of} must have its building.",
            )
        holder = holder_of(game, name)
        if enemy := next((u.power for u in units if game.at_war(u.power, holder)), None):
            raise Refusal("record-position", f"{enemy} cannot be in {name}: {holder} holds it.")
