"""The steps of a round in which dice are rolled."""

from typing import Literal

from fieldpost.dice import HANDS, Hand
from fieldpost.referee.battle.bombardment import bombarding_ships
from fieldpost.referee.battle.losses import remove_casualties
from fieldpost.referee.battle.sides import has_destroyer, other, units_of, unmarked, withdraw
from fieldpost.referee.battle.volleys import Shooter, fire, shooters
from fieldpost.referee.events import Fired
from fieldpost.referee.game import Game
from fieldpost.referee.movement.guns import shoot_at
from fieldpost.referee.state import Battle, Hits


def gun_fires(game: Game, battle: Battle) -> None:
    if battle.round == 1:
        hit = shoot_at(game, battle.space, units_of(game, battle, "attacker"), battle.round)
        game.remove(battle.space, hit)
        withdraw(battle, hit)


def ships_bombard(game: Game, battle: Battle) -> None:
    if battle.round == 1 and battle.ashore:
        ships = bombarding_ships(game, battle.space)
        game.note(ships, fought=True)
        volley = [Shooter(ship.kind, game.type_of(ship).bombard) for ship in ships]
        _shoot(game, battle, "attacker", "bombardment", volley, fire_back=False)


def submarines_fire(game: Game, battle: Battle) -> None:
    """Both sides at once. Their victims fire back only beside a destroyer of their own."""
    for hand in HANDS:
        submarines = [u for u in units_of(game, battle, hand) if game.type_of(u).submarine]
        if any(game.type_of(unit).domain == "sea" for unit in unmarked(game, battle, other(hand))):
            screened = has_destroyer(game, battle, other(hand))
            _shoot(game, battle, hand, "submarines", shooters(game, hand, submarines), screened)


def attackers_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "attacker")


def defenders_fire(game: Game, battle: Battle) -> None:
    _all_others_fire(game, battle, "defender")


def casualties_go(game: Game, battle: Battle) -> None:
    remove_casualties(game, battle, battle.marked)


def _all_others_fire(game: Game, battle: Battle, hand: Hand) -> None:
    if unmarked(game, battle, other(hand)):
        units = [u for u in units_of(game, battle, hand) if not game.type_of(u).submarine]
        _shoot(game, battle, hand, "main", shooters(game, hand, units), fire_back=True)


def _shoot(
    game: Game,
    battle: Battle,
    hand: Hand,
    name: Literal["bombardment", "submarines", "main"],
    volley: list[Shooter],
    fire_back: bool,
) -> None:
    if not volley:
        return
    shots = fire(game, hand, volley)
    hits = sum(group.hits for group in shots)
    game.tell(Fired(battle.space, battle.round, hand, name, shots, hits))
    if hits:
        battle.hits += (Hits(other(hand), hits, name == "submarines", fire_back),)
        battle.last_hit = battle.round
