"""The steps of a round in which dice are rolled, or units are lost without any."""

from typing import Literal

from msgspec.structs import replace

from fieldpost.dice import HANDS, Hand
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.losses import remove_casualties
from fieldpost.referee.battle.sides import has_destroyer, other, units_of, unmarked, withdraw
from fieldpost.referee.battle.targets import can_hit, elements_left, reach_of, within_reach
from fieldpost.referee.battle.volleys import (
    Reach,
    Shooter,
    faces_by_unit,
    fire_by_reach,
    shell_of,
    shooters,
)
from fieldpost.referee.events import Fired, Lost, Shots
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import (
    gun_value,
    in_firing_order,
    shoot_each,
    shoot_together,
    under_fire,
)
from fieldpost.referee.orders import Mention
from fieldpost.referee.points import battle as points
from fieldpost.referee.state import Battle, Hits
from fieldpost.referee.units import Unit, forces_of


def gun_against(game: Game, battle: Battle) -> int:
    """The value at which the attacking aircraft are fired on before round 1; 0 if they are not."""
    if not game.board[battle.space].sea:
        return gun_value(game, battle.space)
    return max((game.type_of(u).flak for u in units_of(game, battle, "defender")), default=0)


def gun_fires(game: Game, battle: Battle) -> None:
    if battle.round > 1 or not (value := gun_against(game, battle)):
        return
    space, attackers = battle.space, units_of(game, battle, "attacker")
    targets = under_fire(game, attackers, space)
    if game.board[space].sea:
        targets = in_firing_order(game, [u for u in attackers if game.type_of(u).domain == "air"])
    if not targets:
        return
    in_round = int(battle.kind == "battle")
    if not game.rules.guns.each_aircraft_has_its_die:
        if hits := shoot_together(game, space, value, len(targets), in_round):
            battle.hits += (Hits("attacker", aircraft=hits, sudden=True),)
    elif hit := shoot_each(game, space, value, targets, in_round):
        bombers = {unit.id for unit in hit}
        hit += [unit for unit in attackers if game.journey(unit).dropped_by in bombers]
        game.tell(Lost(space, forces_of(hit), "gun"))
        game.remove(space, hit)
        withdraw(battle, hit)


def ships_bombard(game: Game, battle: Battle) -> None:
    if battle.round == 1 and battle.ashore:
        ships = bombarding_ships(game, battle)
        game.note(ships, fought=True)
        shells = [shell_of(game.rules, game.type_of(ship)) for ship in ships]
        for sudden in (False, True):
            volley = [shell for shell in shells if shell.sudden == sudden]
            shoot(game, battle, "attacker", "bombardment", volley, sudden=sudden)


def submarines_fire(game: Game, battle: Battle) -> None:
    """Those that fire ahead of the rest, both sides at once."""
    if not game.board[battle.space].sea:
        return
    sides = {hand: units_of(game, battle, hand) for hand in HANDS}
    foiled = game.rules.submarines.against_a_destroyer != "no change"
    for hand, units in sides.items():
        first = _first_to_fire(game, battle, hand, units)
        if others := any(game.type_of(unit).strikes_first for unit in first):
            battle.opened_with = {
                side: tuple(dict.fromkeys(Mention(unit.kind, unit.power) for unit in there))
                for side, there in sides.items()
            }
        if first:
            sudden = others or not (foiled and has_destroyer(game, battle, other(hand)))
            volley = _aimed(game, battle, hand, first)
            shoot(game, battle, hand, "surprise" if others else "submarines", volley, sudden=sudden)


def attackers_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "attacker")


def defenders_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "defender")


def casualties_go(game: Game, battle: Battle) -> None:
    remove_casualties(game, battle, battle.marked)
    battle.opened_with = {}


def end_if_stalemate(game: Game, battle: Battle) -> None:
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    battle.over = not _either_can_hit(game, battle, attackers, defenders)


def end_if_stalemate_of_warships(game: Game, battle: Battle) -> None:
    """Transports that face only transports may still retreat."""
    units = [unit for hand in HANDS for unit in units_of(game, battle, hand)]
    if not all(game.type_of(unit).lost_last for unit in units):
        end_if_stalemate(game, battle)


def defenceless_transports_sink(game: Game, battle: Battle) -> None:
    attackers, defenders = (units_of(game, battle, hand) for hand in HANDS)
    transports = [unit for unit in defenders if game.type_of(unit).lost_last]
    escorts = [unit for unit in defenders if unit not in transports]
    exposed = can_hit(game, battle, "attacker", attackers, transports)
    if exposed and not _either_can_hit(game, battle, attackers, escorts):
        game.tell(Lost(battle.space, forces_of(transports), "defenceless"))
        remove_casualties(game, battle, tuple(unit.id for unit in transports))
        battle.over = True


def unescorted_transports_sink(game: Game, battle: Battle) -> None:
    """The same, before the first die."""
    if battle.round == 1:
        defenceless_transports_sink(game, battle)


def shoot(
    game: Game,
    battle: Battle,
    hand: Hand,
    name: Literal["bombardment", "submarines", "surprise", "main"],
    volley: list[Shooter],
    *,
    sudden: bool = False,
) -> list[Shots]:
    if not volley:
        return []
    shots, scored = fire_by_reach(game, hand, volley)
    game.tell(Fired(battle.space, battle.round, hand, name, shots, sum(scored.values())))
    if not any(scored.values()):
        return shots
    fresh = Hits(other(hand), sudden=sudden)
    earlier = next((h for h in battle.hits if (h.on, h.sudden) == (fresh.on, sudden)), fresh)
    duels = 0
    if scored["aircraft_first"]:
        flying = sum(game.type_of(u).domain == "air" for u in unmarked(game, battle, fresh.on))
        duels = min(scored["aircraft_first"], flying)
    together = replace(
        earlier,
        anything=earlier.anything + scored["anything"] + scored["aircraft_first"] - duels,
        ships=earlier.ships + scored["ships"],
        no_submarines=earlier.no_submarines + scored["no_submarines"],
        aircraft=earlier.aircraft + duels,
    )
    battle.hits = (*(hits for hits in battle.hits if hits is not earlier), together)
    battle.last_hit = battle.round
    return shots


def _either_can_hit(
    game: Game, battle: Battle, attackers: list[Unit], defenders: list[Unit]
) -> bool:
    return can_hit(game, battle, "attacker", attackers, defenders) or can_hit(
        game, battle, "defender", defenders, attackers
    )


def _strikes_first(game: Game, battle: Battle, hand: Hand) -> bool:
    rules = game.rules.submarines
    if hand not in rules.fire_first or not game.board[battle.space].sea:
        return False
    cancelled = rules.against_a_destroyer == "fire with the rest"
    return not (cancelled and has_destroyer(game, battle, other(hand)))


def _first_to_fire(game: Game, battle: Battle, hand: Hand, units: list[Unit]) -> list[Unit]:
    first = [u for u in units if (traits := game.type_of(u)).strikes_first or traits.submarine]
    if not first or _strikes_first(game, battle, hand):
        return first
    return [unit for unit in first if game.type_of(unit).strikes_first]


def _all_others_fire(game: Game, battle: Battle, hand: Hand) -> None:
    units = units_of(game, battle, hand)
    if game.board[battle.space].sea:
        done = {unit.id for unit in _first_to_fire(game, battle, hand, units)}
        units = [unit for unit in units if unit.id not in done]
    volley = _aimed(game, battle, hand, units)
    shots = shoot(game, battle, hand, "main", volley)
    for hook in points.dice_fall(game):
        hook(game, battle, hand, {} if game.rules.low_luck else dict(faces_by_unit(volley, shots)))


def _aimed(game: Game, battle: Battle, hand: Hand, units: list[Unit]) -> list[Shooter]:
    """A unit with nothing that it can hit rolls no die."""
    volley = shooters(game, battle, hand, units)
    if not game.board[battle.space].sea:
        if not any(duel(game, battle) for duel in points.air_duels(game)):
            return volley
        aircraft = {unit.id for unit in units if game.type_of(unit).domain == "air"}
        return [s._replace(reach="aircraft_first") if s.unit in aircraft else s for s in volley]
    targets = elements_left(game, battle, other(hand))
    reach: dict[int, Reach] = {}
    known: dict[tuple[str, str], Reach] = {}
    for unit in units:
        if (name := (unit.power, unit.kind)) not in known:
            known[name] = reach_of(game, battle, hand, game.type_of(unit))
        reach[unit.id] = known[name]
    open_to = {one for one in known.values() if within_reach(one, targets)}
    return [
        shooter if far == shooter.reach else shooter._replace(reach=far)
        for shooter in volley
        if (far := reach[shooter.unit]) in open_to
    ]
