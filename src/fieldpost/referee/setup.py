"""Laying out a board: the edition's set-up, or any position written space by space."""

import re
from functools import lru_cache

from fieldpost.referee.annexes import found_annex
from fieldpost.referee.factories import most_damage
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, free_places, seat
from fieldpost.referee.movement.stowage import room_in
from fieldpost.referee.notation.armies import read_lots
from fieldpost.referee.notation.names import number, read_power, split_power
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import Lot
from fieldpost.referee.phases.turns import begin_turn, open_shared_turn, sits_out
from fieldpost.referee.points import turn as points
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase, State
from fieldpost.referee.units import Unit, units_text
from fieldpost.refusal import Refusal, Unreadable


def new_game(rules: Rules) -> Game:
    game = set_up(rules)
    begin_play(game)
    return game


def set_up(rules: Rules, *, empty: bool = False) -> Game:
    """A draft of the opening position, to be changed at will before `begin_play`."""
    return _set_up(rules, empty).draft()


def begin_play(game: Game, *, skip_bids: bool = False) -> None:
    bids = {side: cash for side in game.rules.sides if (cash := game.rules.bids.get(side))}
    for hook in points.play_begins(game):
        hook(game)
    if sits_out(game, game.mover):
        raise Refusal("turn-order", f"{game.mover} has no turn in this position.")
    open_shared_turn(game)
    if bids and not skip_bids:
        game.state.bids = bids
    else:
        begin_turn(game)


def set_space(game: Game, space: str, text: str) -> None:
    """Replace a space's units, and its owner if named: `owner USSR; USSR 2 inf; UK 1 ftr`."""
    if game.board[space].impassable:
        raise Refusal("record-position", f"{space} is neutral: nobody owns it or stands in it.")
    game.remove(space, game.units_in(space))
    for annex in game.board.annexes:
        if annex.annex_of == space:
            game.set_annex(annex.name, None)
    masked = re.sub(r"\([^()]*\)", lambda cargo: cargo[0].replace(";", ","), text)
    for part in filter(None, (part.strip(" .") for part in masked.split(";"))):
        if found := re.fullmatch(r"(?i)owner:? (.+)", part):
            if game.board[space].sea and not game.board[space].owner:
                raise Refusal("record-position", f"{space} is a sea zone, and has no owner.")
            game.state.owners[space] = read_power(game.rules, found[1])
            game.state.contested = tuple(name for name in game.state.contested if name != space)
        elif found := re.fullmatch(r"(?i)damage:? ([0-9]+)", part):
            game.state.damage[space] = number(found[1], least=0)
        elif not re.fullmatch(r"(?i)empty|none|nothing", part):
            _add_army(game, space, part)
    if game.board[space].sea:
        _put_aboard(game, space)
    _check_factory(game, space)


def _check_factory(game: Game, space: str) -> None:
    factories = sum(game.type_of(unit).factory for unit in game.units_in(space))
    if factories > 1:
        raise Refusal("record-position", "A territory has one factory at most.")
    damage = game.state.damage.get(space, 0)
    if damage and game.rules.raids.effect != "damage":
        raise game.rules.lacks("factory damage")
    if damage > factories * most_damage(game, space):
        raise Refusal(
            "record-position", "Damage needs a factory, and is at most twice the territory's value."
        )


@lru_cache(maxsize=64)
def _set_up(rules: Rules, empty: bool) -> Game:
    spaces = rules.board.spaces.values()
    state = State(
        round=1,
        power=rules.powers[0],
        phase=Phase.BID,
        owners={space.name: space.owner for space in spaces if space.owner},
        units={},
        cash=dict(rules.cash),
        technology={power: rules.starting_technology.get(power, ()) for power in rules.powers},
    )
    game = Game(rules, state)
    for space in spaces:
        if space.units and not empty:
            set_space(game, space.name, space.units)
    for hook in points.set_up(game):
        hook(game, empty)
    return game


def _add_army(game: Game, space: str, text: str) -> None:
    power, army = split_power(game.rules, text)
    if not power:
        raise Unreadable(
            "record-position", f"Say whose {quoted(text)} is, as in `Germany 2 inf, 1 arm`."
        )
    for lot in read_lots(game.rules, army):
        power = lot.power or power
        for unit in _add_lot(game, space, power, lot):
            for item in lot.cargo or ():
                for _ in range(item.count):
                    stow(game, space, unit, item)


def _add_lot(game: Game, space: str, power: str, lot: Lot) -> list[Unit]:
    traits = game.rules.units[lot.kind]
    if traits.domain == "sea" and not game.board[space].sea:
        raise Refusal("record-position", f"{space} is land, and a {traits.name} needs a sea zone.")
    if lot.damaged and traits.hits == 1:
        raise Refusal("record-position", f"One hit destroys a {traits.name}: it is never damaged.")
    game.require_room_for({lot.kind: lot.count})
    for _ in range(lot.count if traits.annex else 0):
        found_annex(game, traits, space, lot.facing)
    return [game.create(space, power, lot.kind, hits=int(lot.damaged)) for _ in range(lot.count)]


def stow(game: Game, zone: str, ship: Unit, item: Lot) -> None:
    traits, power = game.rules.units[item.kind], item.power or ship.power
    fits = 0 < traits.bulk <= room_in(game, ship, zone)
    lands = traits.lands_on_decks and free_places(game, ship, zone) > 0
    if game.at_war(power, ship.power) or not (fits or lands):
        raise Refusal(
            "record-position",
            f"A {game.type_of(ship).name} cannot carry that. A transport takes "
            f"{game.rules.transports.holds}; a carrier, two fighters; and only from its own side.",
        )
    game.create(zone, power, item.kind, aboard=ship.id)


def _put_aboard(game: Game, zone: str) -> None:
    """Units listed loose at sea go aboard whatever has room for them."""
    left = seat(game, zone, aloft(game, zone))
    loose = [u for u in game.units_in(zone) if game.type_of(u).domain == "land" and not u.aboard]
    ships = [unit for unit in game.units_in(zone) if game.type_of(unit).hold]
    room = {ship.id: room_in(game, ship, zone) for ship in ships} if loose else {}
    for unit in sorted(loose, key=lambda unit: -game.type_of(unit).bulk):
        bulk = game.type_of(unit).bulk
        able = [s for s in ships if 0 < bulk <= room[s.id] and not game.at_war(s.power, unit.power)]
        if not able:
            left.append(unit)
            break
        ship = min(able, key=lambda ship: ship.power != unit.power)
        room[ship.id] -= bulk
        game.alter(zone, [unit], aboard=ship.id)
    if left:
        raise Refusal("record-position", f"Nothing in {zone} has room to carry {units_text(left)}.")
