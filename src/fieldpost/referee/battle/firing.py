"""The steps of a round in which dice are rolled, or units are lost without any."""

from typing import Literal

from msgspec.structs import replace

from fieldpost.dice import HANDS, Hand
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.losses import remove_casualties
from fieldpost.referee.battle.sides import has_destroyer, other, units_of, withdraw
from fieldpost.referee.battle.targets import can_hit, elements_left, reach_of, within_reach
from fieldpost.referee.battle.volleys import Shooter, fire_by_reach, shooters
from fieldpost.referee.events import Fired, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import gun_value, shoot_each, shoot_together, under_fire
from fieldpost.referee.state import Battle, Hits
from fieldpost.referee.units import Unit, forces_of


def gun_fires(game: Game, battle: Battle) -> None:
    space, attackers = battle.space, units_of(game, battle, "attacker")
    targets = under_fire(game, attackers, space) if battle.round == 1 else []
    if not targets:
        return
    value, in_round = gun_value(game, space), int(battle.kind == "battle")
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
        volley = [Shooter(ship.kind, game.type_of(ship).bombard) for ship in ships]
        sudden = not game.rules.landings.bombarded_fire_back
        shoot(game, battle, "attacker", "bombardment", volley, sudden=sudden)


def submarines_fire(game: Game, battle: Battle) -> None:
    """Those that fire ahead of the rest, both sides at once."""
    for hand in filter(lambda hand: _strikes_first(game, battle, hand), HANDS):
        submarines = [u for u in units_of(game, battle, hand) if game.type_of(u).submarine]
        foiled = game.rules.submarines.against_a_destroyer != "no change"
        sudden = not (foiled and has_destroyer(game, battle, other(hand)))
        shoot(
            game, battle, hand, "submarines", _aimed(game, battle, hand, submarines), sudden=sudden
        )


def attackers_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "attacker")


def defenders_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "defender")


def casualties_go(game: Game, battle: Battle) -> None:
    remove_casualties(game, battle, battle.marked)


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
    name: Literal["bombardment", "submarines", "main"],
    volley: list[Shooter],
    *,
    sudden: bool = False,
) -> None:
    if not volley:
        return
    shots, scored = fire_by_reach(game, hand, volley)
    game.tell(Fired(battle.space, battle.round, hand, name, shots, sum(scored.values())))
    if not any(scored.values()):
        return
    fresh = Hits(other(hand), sudden=sudden)
    earlier = next((h for h in battle.hits if (h.on, h.sudden) == (fresh.on, sudden)), fresh)
    together = replace(
        earlier, **{reach: getattr(earlier, reach) + n for reach, n in scored.items()}
    )
    battle.hits = (*(hits for hits in battle.hits if hits is not earlier), together)
    battle.last_hit = battle.round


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


def _all_others_fire(game: Game, battle: Battle, hand: Hand) -> None:
    units = units_of(game, battle, hand)
    if _strikes_first(game, battle, hand):
        units = [unit for unit in units if not game.type_of(unit).submarine]
    shoot(game, battle, hand, "main", _aimed(game, battle, hand, units))


def _aimed(game: Game, battle: Battle, hand: Hand, units: list[Unit]) -> list[Shooter]:
    """A unit with nothing that it can hit rolls no die."""
    if not game.board[battle.space].sea:
        return shooters(game, battle, hand, units)
    targets = elements_left(game, battle, other(hand))
    reach = {t.kind: reach_of(game, battle, hand, t) for t in set(map(game.type_of, units))}
    volley = (one._replace(reach=reach[one.kind]) for one in shooters(game, battle, hand, units))
    return [shooter for shooter in volley if within_reach(shooter.reach, targets)]
