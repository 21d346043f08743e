"""Combat movement. It is simultaneous, so most of its rules are checked when it closes."""

from collections.abc import Iterator

from fieldpost.referee.battle.schedule import engagements, landings
from fieldpost.referee.battle.sides import attackers_in
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import fire_at_overflights
from fieldpost.referee.movement.landing_places import LandingPlan, as_they_stand
from fieldpost.referee.movement.moves import carry_out
from fieldpost.referee.orders import Move
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal


def move(game: Game, order: Move) -> None:
    carry_out(game, order)


def faults(game: Game) -> Iterator[Refusal]:
    """What keeps the phase from closing, each blaming the order that caused it."""
    beaches = {zone for zones in landings(game).values() for zone in zones}
    for space, unit in game.own_units():
        if game.journey(unit).steps and (refusal := _pointless(game, unit, space, beaches)):
            refusal.step = game.journey(unit).step
            yield refusal
    yield from landing_proof(game)


def close(game: Game) -> None:
    fire_at_overflights(game)
    game.turn.engagements = engagements(game)


def landing_proof(game: Game) -> Iterator[Refusal]:
    aircraft = LandingPlan(game, as_they_stand(game)).at_risk()
    if not aircraft:
        return
    spaces = dict.fromkeys(space for space, unit in game.own_units() if unit in aircraft)
    last_order = max(game.journey(unit).step for unit in aircraft)
    carriers = [game.journey(u).step for _, u in game.own_units() if game.type_of(u).deck]
    yield Refusal(
        "aircraft-landing",
        f"{units_text(aircraft)} in {' and '.join(spaces)} could not {'all ' * (len(aircraft) > 1)}"
        "land afterwards. Aircraft need enough range left to reach territory that is friendly "
        "now or, for fighters, a place on a carrier.",
        step=last_order or max(carriers, default=0) or None,
    )


def _pointless(game: Game, unit: Unit, space: str, beaches: set[str]) -> Refusal | None:
    traits, journey = game.type_of(unit), game.journey(unit)
    if unit.aboard:
        return _idle_cargo(game, unit, space)
    if game.was_hostile(space):
        if traits.hold and not any(game.type_of(u).attack for u in attackers_in(game, space)):
            return Refusal(
                "transport-alone",
                f"Transports cannot attack {space} alone. Send a warship or aircraft with them.",
            )
        return None
    blitzed = traits.domain == "land" and any(map(game.was_hostile, journey.route[1:]))
    fled = game.board[journey.route[0]].sea and game.was_hostile(journey.route[0])
    if (
        blitzed
        or (traits.domain != "land" and fled)
        or (traits.domain == "sea" and space in beaches)
    ):
        return None
    return Refusal(
        "combat-move-must-attack",
        f"The {traits.name} that moved to {space} attacks nothing"
        f"{' and serves no landing' * (traits.domain == 'sea')}. "
        "Send it into a hostile space, or leave this move for non-combat.",
    )


def _idle_cargo(game: Game, unit: Unit, zone: str) -> Refusal | None:
    name, journey = game.type_of(unit).name, game.journey(unit)
    if journey.landing and not game.was_hostile(journey.landing):
        return Refusal(
            "combat-move-must-attack",
            f"{journey.landing} is friendly. Land the {name} there in non-combat.",
        )
    if journey.landing and not attackers_in(game, zone):
        return Refusal(
            "transport-hostile", f"{zone} must be cleared before the {name} lands: attack it too."
        )
    (ship,) = game.find(zone, [unit.aboard or 0])
    if not game.journey(ship).landing:
        return Refusal(
            "transport-must-land",
            f"The {name} that boarded from {journey.route[0]} is on a transport that lands "
            "nothing. Land cargo in a hostile territory, or board in non-combat.",
        )
    return None
