"""Combat movement. It is simultaneous, so most of its rules are checked when it closes."""

from collections import Counter
from collections.abc import Iterator

from fieldpost.referee.battle.schedule import engagements, landings, will_fight
from fieldpost.referee.battle.sides import attackers_in, raiders_in
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import crowded_guns
from fieldpost.referee.movement.landing_places import LandingPlan, as_they_stand
from fieldpost.referee.movement.moves import carry_out
from fieldpost.referee.movement.overflights import aim_guns
from fieldpost.referee.movement.stays import house_faults
from fieldpost.referee.orders import Consult, Move
from fieldpost.referee.points import movement
from fieldpost.referee.points import turn as points
from fieldpost.referee.units import Unit, UnitType, units_text
from fieldpost.refusal import Refusal


def move(game: Game, order: Move) -> None:
    carry_out(game, order)


def faults(game: Game) -> Iterator[Refusal]:
    """What keeps the phase from closing, each blaming the order that caused it."""
    yield from house_faults(game)
    beaches = {zone for zones in landings(game).values() for zone in zones}
    for space, unit in game.own_units():
        if game.journey(unit).steps and (refusal := pointless(game, unit, space, beaches)):
            # Cargo that serves no assault should not have boarded.
            legs = [leg.step for leg in game.turn.legs if unit.id in leg.units]
            for_nothing = game.journey(unit).boarded and refusal.rule != "transport-hostile"
            refusal.step = legs[0] if for_nothing else legs[-1]
            yield refusal
    yield from crowded_guns(game)
    yield from landing_proof(game)
    for hook in movement.combat_faults(game):
        yield from hook(game)


def close(game: Game) -> None:
    aim_guns(game)
    game.turn.engagements = engagements(game)
    if game.rules.house:
        declare_attacks(game)


def declare_attacks(game: Game) -> None:
    """Let house rules answer the engagements that are waiting."""
    game.turn.attacks = {**game.turn.attacks, **_sizes_of_attacks(game)}
    for hook in points.attacks_declared(game):
        hook(game)


def _sizes_of_attacks(game: Game) -> dict[str, int]:
    """A territory that a blitz has taken on its way was attacked too."""
    sizes = {name: 1 for name in game.turn.former_owners if name not in game.turn.attacks}
    landing = Counter(game.journey(unit).landing for _, unit in game.own_units() if unit.aboard)
    for one in game.turn.engagements:
        if one.kind in ("land", "sea") and one.optional != "ignore":
            sizes[one.space] = len(attackers_in(game, one.space)) + landing[one.space]
    return sizes


def consult(game: Game, order: Consult) -> None:
    if not game.is_enemy(order.defender):
        raise Refusal("combat-order", f"{order.defender} does not defend in {game.mover}'s turn.")
    game.turn.to_consult = tuple(dict.fromkeys((*game.turn.to_consult, order.defender)))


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


def pointless(game: Game, unit: Unit, space: str, beaches: set[str]) -> Refusal | None:
    """Why a combat move that ends here is none. `beaches` are the zones that troops land from."""
    traits, journey = game.type_of(unit), game.journey(unit)
    if unit.aboard:
        return _idle_cargo(game, unit, space)
    if traits.gun or journey.mission == "escorting":
        return _idle_gun_or_escort(game, unit, space)
    if journey.mission == "bombing":
        return None
    fled = game.board[journey.route[0]].sea and game.was_hostile(journey.route[0])
    useful = journey.beaches or traits.bombard or not game.rules.combat_moves_must_fight
    passing = fled or (traits.domain == "sea" and space in beaches and bool(useful))
    meets_ships = game.hostile(space) or (game.enemy_ships_in(space) and not passing)
    if game.board[space].sea and meets_ships:
        return _toothless(game, traits, space)
    if _takes_something(game, traits, journey.route) or (passing and traits.domain != "land"):
        return None
    return Refusal(
        "combat-move-must-attack",
        f"The {traits.name} that moved to {space} attacks nothing"
        f"{' and serves no landing' * (traits.domain == 'sea')}. "
        "Send it into a hostile space, or leave this move for non-combat.",
    )


def _idle_gun_or_escort(game: Game, unit: Unit, space: str) -> Refusal | None:
    """A gun moves only for its rocket, and an escort only for a bomber."""
    if not game.type_of(unit).gun:
        if any(game.type_of(raider).raids for raider in raiders_in(game, space)):
            return None
        return Refusal("raid-escorts", f"No bomber raids {space}, so there is nothing to escort.")
    if game.journey(unit).spent and not game.was_foreign(space):
        return None
    return Refusal(
        "movement-gun", "A gun makes a combat move only into friendly land, to launch a rocket."
    )


def _takes_something(game: Game, traits: UnitType, route: tuple[str, ...]) -> bool:
    """It ends in foreign land, or has blitzed, taken a convoy zone or violated a neutral."""
    if traits.domain == "sea":
        return any(
            zone in game.turn.former_owners
            for zone in (route[1:] if traits.warship else route[-1:])
        )
    if traits.domain == "air":
        over_land = not game.board[route[-1]].sea and game.was_foreign(route[-1])
        if over_land and game.rules.combat_moves_must_fight:
            over_land = any(
                game.type_of(u).domain == "land" or game.is_enemy(u.power)
                for u in game.units_in(route[-1])
            )
        return over_land or any(space in game.turn.violated for space in route)
    return any(game.was_foreign(space) for space in route[1:] if not game.board[space].sea)


def _toothless(game: Game, traits: UnitType, zone: str) -> Refusal | None:
    attackers = list(map(game.type_of, attackers_in(game, zone)))
    if traits.hold and not any(attacker.attack for attacker in attackers):
        return Refusal(
            "transport-alone",
            f"Transports cannot attack {zone} alone. Send a warship or aircraft with them.",
        )
    unseen = game.rules.submarines.stall and all(
        game.type_of(e).submarine for e in game.enemies_in(zone)
    )
    if traits.domain == "air" and unseen and not any(attacker.warship for attacker in attackers):
        return Refusal(
            "combat-submarines",
            f"Aircraft cannot find the submarines in {zone} without a destroyer.",
        )
    return None


def _idle_cargo(game: Game, unit: Unit, zone: str) -> Refusal | None:
    name, journey = game.type_of(unit).name, game.journey(unit)
    if journey.landing and not game.was_foreign(journey.landing):
        return Refusal(
            "combat-move-must-attack",
            f"{journey.landing} is friendly. Land the {name} there in non-combat.",
        )
    if journey.landing and game.hostile(zone) and not attackers_in(game, zone):
        return Refusal(
            "transport-hostile", f"{zone} must be cleared before the {name} lands: attack it too."
        )
    # A retreat or a sinking would excuse it, but at a live table dice are not rolled to find out.
    if will_fight(game, zone) and not game.state.live:
        return None
    return _never_lands(game, unit, zone)


def cargo_kept_aboard(game: Game) -> Iterator[Refusal]:
    """After the battles: cargo that boarded for no landing, on a ship that could have made one."""
    for zone, unit in game.own_units():
        still_aboard = unit.aboard and game.journey(unit).boarded
        if still_aboard and (refusal := _never_lands(game, unit, zone)):
            refusal.step = game.journey(unit).step
            yield refusal


def _never_lands(game: Game, unit: Unit, zone: str) -> Refusal | None:
    name, journey = game.type_of(unit).name, game.journey(unit)
    (ship,) = game.find(zone, [unit.aboard or 0])
    if game.journey(ship).retreated:
        return None
    each = game.rules.transports.all_boarders_must_land
    if not (journey.landing if each else any(map(game.was_foreign, game.journey(ship).beaches))):
        stays = "stays aboard" if each else "is on a transport that lands nothing"
        return Refusal(
            "transport-must-land",
            f"The {name} that boarded from {journey.route[0]} {stays}. "
            "Land cargo in a hostile territory, or board in non-combat.",
        )
    return None
