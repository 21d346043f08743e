"""Whether a unit may still move, board, load or land, given what it has done in this turn."""

from fieldpost.referee.game import Game
from fieldpost.referee.movement.routes import halt
from fieldpost.referee.points import movement as points
from fieldpost.referee.state import Journey, Phase
from fieldpost.referee.units import Unit, UnitType
from fieldpost.refusal import Refusal


def cannot_travel(
    game: Game, unit: Unit, space: str, traits: UnitType | None = None
) -> Refusal | None:
    """`traits` are those that it travels with, if they are not its own."""
    traits, journey = traits or game.type_of(unit), game.journey(unit)
    noncombat = game.state.phase is Phase.NONCOMBAT
    if refusal := _immobile(game, unit):
        return refusal
    if traits.domain == "air":
        if unit.aboard and game.journey(game.find(space, [unit.aboard])[0]).steps:
            return Refusal(
                "movement-units", f"The {traits.name} has sailed with its carrier, and stays on it."
            )
        if journey.mission == "dropping" and not journey.combat_steps:
            return Refusal(
                "paratroopers", f"The {traits.name} has landed where its troops got off."
            )
        if journey.mission and not noncombat:
            return Refusal(
                "raid", f"The {traits.name} in {space} has its mission there, and stays."
            )
        return None
    if journey.ashore or journey.boarded:
        return Refusal("transport-whole-move", "Coming ashore is a land unit's whole move.")
    if journey.dropped_by:
        return Refusal("paratroopers", "The drop is a paratrooper's whole move.")
    if journey.beaches:
        return Refusal("transport-landed", "A transport that has landed cargo moves no more.")
    if noncombat and (journey.combat_steps or journey.fought) and not journey.moves_on:
        return Refusal(
            "noncombat-moved",
            f"The {traits.name} in {space} made a combat move or fought. "
            "Only aircraft move in both phases.",
        )
    if journey.loaded and game.hostile(space) and not journey.steps:
        return Refusal(
            "transport-hostile", f"A transport that loads in hostile {space} fights there."
        )
    return halt(game, traits, space) if journey.steps else None


def has_way_left(game: Game, unit: Unit, space: str) -> bool:
    """Whether it has range left, or a step beside it that needs none."""
    if game.range_left(unit):
        return True
    board, domain = game.board, game.type_of(unit).domain
    if not board.annexes or domain == "land":
        return False
    by_its_gate = board[space].sea == (domain == "sea") and bool(board.annexes_at(space))
    return by_its_gate or (domain == "air" and bool(board[space].annex_of))


def cannot_board(game: Game, unit: Unit) -> Refusal | None:
    journey = game.journey(unit)
    if refusal := _immobile(game, unit) or _gun_in_combat(game, unit):
        return refusal
    if journey.steps or journey.fought:
        return Refusal(
            "transport-whole-move",
            f"Boarding is a land unit's whole move, and this {game.type_of(unit).name} "
            "has moved or fought already.",
        )
    return None


def cannot_load(game: Game, ship: Unit) -> Refusal | None:
    journey = game.journey(ship)
    if not game.may_order(ship) and game.state.phase is Phase.COMBAT_MOVEMENT:
        return Refusal("transport-ally", "An ally's transport is boarded in non-combat moves only.")
    if journey.beaches:
        return Refusal("transport-landed", "A transport that has landed cargo loads no more.")
    for veto in points.loading_veto(game):
        if refusal := veto(game, ship):
            return refusal
    return _resting(game, journey)


def cannot_land(game: Game, unit: Unit, ship: Unit, territory: str | None) -> Refusal | None:
    """Why cargo may not go ashore in this territory or, with None, in any."""
    journey, voyage = game.journey(unit), game.journey(ship)
    if refusal := _immobile(game, unit) or _gun_in_combat(game, unit) or _resting(game, voyage):
        return refusal
    if journey.landing:
        return Refusal("transport-landed", f"That cargo is already bound for {journey.landing}.")
    if journey.boarded and not game.commands(ship):
        return Refusal(
            "transport-ally", "Cargo leaves an ally's transport in a later turn than it boards."
        )
    if voyage.beaches and (refusal := _has_unloaded(game, voyage, territory)):
        return refusal
    if voyage.fought and voyage.loaded is Phase.NONCOMBAT:
        return Refusal("transport-fought", "After a battle a transport loads or lands, not both.")
    return None


def _has_unloaded(game: Game, voyage: Journey, territory: str | None) -> Refusal | None:
    rules = game.rules.transports
    most = 1 if voyage.assaulted else rules.noncombat_beaches
    if territory and territory not in voyage.beaches and len(voyage.beaches) >= most:
        return Refusal(
            "transport-one-territory",
            f"This transport lands cargo in {' and '.join(voyage.beaches)}, and nowhere else.",
        )
    since = [leg.route for leg in game.turn.legs if leg.step >= voyage.unloaded_at]
    landings = all(route[0] == since[0][0] and not game.board[route[-1]].sea for route in since)
    if rules.unload_in_one_go and not landings:
        return Refusal(
            "transport-landed",
            "Unloading ended this transport's turn. Land its cargo in consecutive orders.",
        )
    return None


def _immobile(game: Game, unit: Unit) -> Refusal | None:
    traits = game.type_of(unit)
    if not traits.move:
        return Refusal("movement-range", f"A {traits.name} never moves.")
    if spent := game.journey(unit).spent:
        return Refusal(
            "movement-spent", f"A {traits.name} that {spent} does not move in that turn."
        )
    launches = traits.rocket_range and game.rules.guns.move_to_launch
    return None if launches else _gun_in_combat(game, unit)


def _gun_in_combat(game: Game, unit: Unit) -> Refusal | None:
    if game.type_of(unit).gun and game.state.phase is Phase.COMBAT_MOVEMENT:
        return Refusal("movement-gun", "A gun moves, boards and lands in non-combat moves only.")
    return None


def _resting(game: Game, voyage: Journey) -> Refusal | None:
    """Why a transport handles no cargo in non-combat moves."""
    if game.state.phase is not Phase.NONCOMBAT:
        return None
    if voyage.retreated:
        return Refusal("transport-fought", "A transport that retreated neither loads nor lands.")
    busy = voyage.combat_steps or voyage.fought or voyage.assaulted
    if busy and game.rules.transports.rest_after_combat:
        return Refusal(
            "transport-fought",
            "A transport that acted in combat movement or was in a battle is done for the turn.",
        )
    fled = voyage.combat_steps and game.was_hostile(voyage.route[0])
    if (
        fled
        and game.rules.transports.rest_after_fleeing
        and not voyage.fought
        and not voyage.assaulted
    ):
        return Refusal("transport-fought", "Leaving a hostile zone used up this transport's turn.")
    return None
