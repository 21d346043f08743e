"""Defending fighters whose carrier sank, and interceptors whose territory fell."""

from functools import partial

from fieldpost.referee.board import alphabetical
from fieldpost.referee.events import Lost, Moved
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, room_on_decks, seat
from fieldpost.referee.orders import Divert
from fieldpost.referee.state import Question
from fieldpost.referee.units import Unit, army_of, forces_of
from fieldpost.refusal import Refusal


def refuges(game: Game, space: str, power: str) -> list[str]:
    """Where they may go, by default the first: this zone, own land, an ally's, another carrier."""
    board, owners = game.board, game.state.owners
    militia = game.rules.militias.get(power)
    near = [name for name in board.airways(space) if not militia or name in militia.bounds]
    if not board[space].sea and not game.rules.raids.interceptors_fly_off:
        near = []
    elif game.rules.carriers.refuge == "island, at once":
        near = [name for name in near if board[name].borders == (space,) and not board[name].sea]
    near += [annex for name in near if not board[name].sea for annex in board.annexes_at(name)]
    near = [
        name
        for name in near
        if name != space
        and not any(game.cannot_stay(power, u.kind, name) for u in homeless(game, space, power))
    ]
    land = [
        t for t in near if t in owners and not board[t].sea and not game.at_war(owners[t], power)
    ]
    land.sort(key=lambda territory: owners[territory] != power)
    decks = [zone for zone in (space, *near) if room_on_decks(game, zone, power)]
    return [z for z in decks if z == space] + land + [z for z in decks if z != space]


def divert_fighters(game: Game) -> Question | None:
    turn = game.turn
    asked = game.rules.carriers.refuge == "one step, asked"
    zones = [space for space in turn.battlefields if game.board[space].sea]
    fallen = [space for space in turn.former_owners if not game.board[space].sea]
    for zone in sorted(zones + fallen, key=alphabetical):
        for power in filter(partial(_may_be_stranded, game, zone), game.rules.powers):
            while fighters := homeless(game, zone, power):
                places = refuges(game, zone, power)
                if len(places) > 1:
                    return Question("divert", power, zone, routine=places[0] == zone or not asked)
                if places:
                    _fly(game, fighters, zone, places[0])
                else:
                    game.remove(zone, fighters)
                    game.tell(Lost(zone, forces_of(fighters), "no-landing"))
    return None


def _may_be_stranded(game: Game, space: str, power: str) -> bool:
    if game.board[space].sea:
        return game.is_enemy(power) or game.turn.cut_short
    return game.is_enemy(power) and game.at_war(game.state.owners.get(space), power)


def divert(game: Game, order: Divert, power: str) -> None:
    places = refuges(game, order.space, power)
    if order.to not in places:
        raise Refusal(
            "aircraft-landing", f"The fighters in {order.space} can reach {' or '.join(places)}."
        )
    _fly(game, homeless(game, order.space, power), order.space, order.to)


def homeless(game: Game, zone: str, power: str) -> list[Unit]:
    return [u for u in aloft(game, zone) if u.power == power and game.type_of(u).lands_on_decks]


def _fly(game: Game, fighters: list[Unit], zone: str, refuge: str) -> None:
    power, at_sea = fighters[0].power, game.board[refuge].sea
    if at_sea:
        fighters = fighters[: room_on_decks(game, refuge, power)]
    if refuge != zone:
        game.carry(fighters, zone, refuge)
        game.tell(Moved(power, army_of(fighters), (zone, refuge), "divert"))
    if at_sea:
        seat(game, refuge, fighters)
