"""Whether a unit may still move, board, load or land, given what it has done in this turn."""

from fieldpost.referee.game import Game
from fieldpost.referee.movement.routes import halt
from fieldpost.referee.state import Journey, Phase
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal


def cannot_travel(game: Game, unit: Unit, space: str) -> Refusal | None:
    traits, journey = game.type_of(unit), game.journey(unit)
    noncombat = game.state.phase is Phase.NONCOMBAT
    if refusal := _immobile(game, unit):
        return refusal
    if traits.domain == "air":
        if journey.bombing and not noncombat:
            return Refusal("raid", f"The {traits.name} in {space} is on a raid, and stays there.")
        return None
    if journey.ashore or journey.boarded:
        return Refusal("transport-whole-move", "Coming ashore is a land unit's whole move.")
    if journey.landing:
        return Refusal("transport-landed", "A transport that has landed cargo moves no more.")
    if noncombat and (journey.combat_steps or journey.fought):
        return Refusal(
            "noncombat-moved",
            f"The {traits.name} in {space} made a combat move or fought. "
            "Only aircraft move in both phases.",
        )
    return halt(game, traits, space) if journey.steps else None


def cannot_board(game: Game, unit: Unit) -> Refusal | None:
    journey = game.journey(unit)
    if refusal := _immobile(game, unit):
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
    if ship.power != game.mover and game.state.phase is Phase.COMBAT_MOVEMENT:
        return Refusal("transport-ally", "An ally's transport is boarded in non-combat moves only.")
    if journey.landing:
        return Refusal("transport-landed", "A transport that has landed cargo loads no more.")
    return _resting(game, journey)


def cannot_land(game: Game, unit: Unit, ship: Unit, territory: str | None) -> Refusal | None:
    """Why cargo may not go ashore in this territory or, with None, in any."""
    journey, voyage = game.journey(unit), game.journey(ship)
    if refusal := _immobile(game, unit) or _resting(game, voyage):
        return refusal
    if journey.landing:
        return Refusal("transport-landed", f"That cargo is already bound for {journey.landing}.")
    if journey.boarded and ship.power != game.mover:
        return Refusal(
            "transport-ally", "Cargo leaves an ally's transport in a later turn than it boards."
        )
    if territory and voyage.landing not in (None, territory):
        return Refusal(
            "transport-one-territory",
            f"A transport lands cargo in one territory a turn, and this one's is {voyage.landing}.",
        )
    if voyage.fought and voyage.loaded is Phase.NONCOMBAT:
        return Refusal("transport-fought", "After a battle a transport loads or lands, not both.")
    return None


def _immobile(game: Game, unit: Unit) -> Refusal | None:
    traits = game.type_of(unit)
    if not traits.move:
        return Refusal("movement-range", f"A {traits.name} never moves.")
    if traits.gun and game.state.phase is Phase.COMBAT_MOVEMENT:
        return Refusal("movement-gun", "A gun moves, boards and lands in non-combat moves only.")
    if spent := game.journey(unit).spent:
        return Refusal("movement-gun", f"A gun that {spent} stays put for the rest of the turn.")
    return None


def _resting(game: Game, voyage: Journey) -> Refusal | None:
    """Why a transport handles no cargo in non-combat moves."""
    if game.state.phase is not Phase.NONCOMBAT:
        return None
    if voyage.retreated:
        return Refusal("transport-fought", "A transport that retreated neither loads nor lands.")
    busy = voyage.combat_steps or voyage.fought or voyage.assaulted
    if busy and game.rules.transports_rest_after_combat:
        return Refusal(
            "transport-fought",
            "A transport that acted in combat movement or was in a battle is done for the turn.",
        )
    fled = voyage.combat_steps and game.was_hostile(voyage.route[0])
    if fled and not voyage.fought and not voyage.assaulted:
        return Refusal("transport-fought", "Leaving a hostile zone used up this transport's turn.")
    return None
