"""Choosing casualties."""

from collections.abc import Hashable

from fieldpost.dice import Hand
from fieldpost.referee.battle.sides import plans, units_of, unmarked, withdraw
from fieldpost.referee.events import Damaged, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import bag, fits
from fieldpost.referee.orders import FightOn, Lose, LossOrder, Mention
from fieldpost.referee.state import Battle, Hits, Question
from fieldpost.referee.units import Unit, forces_of, units_text
from fieldpost.refusal import Refusal


def brief_defender(game: Game, battle: Battle) -> Question | None:
    """Before the first die, the defender may give an order of losses."""
    if battle.round > 1 or plans(game, battle.space, battle.commander, LossOrder):
        return None
    defenders = units_of(game, battle, "defender")
    types = {game.type_of(unit) for unit in defenders}
    ships_attack = any(game.movers_type(kind).domain == "sea" for kind in battle.attacking)
    submarines = ships_attack and any(traits.submarine for traits in types)
    if not submarines and not _varied(game, battle, defenders):
        return None
    customary = (
        submarines
        or len({unit.power for unit in defenders}) > 1
        or any(traits.raids for traits in types)
        or (game.board[battle.space].sea and len(types) > 1)
    )
    return Question("loss-order", battle.commander, battle.space, routine=not customary)


def take_losses(game: Game, battle: Battle) -> Question | None:
    while battle.hits:
        hits = _absorb(game, battle)
        targets = eligible(game, battle, hits)
        _adopt_loss_order(game, battle, hits.on)
        a_choice = 0 < hits.count < len(targets) and _varied(game, battle, targets)
        if a_choice and hits.on not in battle.loss_orders:
            power = game.mover if hits.on == "attacker" else battle.commander
            return Question("losses", power, battle.space)
        casualties, rest = _by_order(targets, hits.count, battle.loss_orders.get(hits.on, ()))
        if hits.on in battle.loss_orders:
            battle.loss_orders[hits.on] = rest
        _mark(game, battle, casualties)
    if battle.silenced:
        remove_casualties(game, battle, battle.silenced)
        battle.silenced = ()
    return None


def lose(game: Game, battle: Battle, order: Lose) -> None:
    """Mark the casualties that a player has picked."""
    hits = battle.hits[0]
    targets = eligible(game, battle, hits)
    pins = {pin.unit for pin in order.using}
    left = [unit for unit in targets if not pins or unit.id in pins]
    casualties: list[Unit] = []
    for lot in sorted(order.units, key=lambda lot: (lot.cargo is None, lot.power is None)):
        found = [unit for unit in left if fits(game, unit, battle.space, lot)][: lot.count]
        casualties += found
        left = [unit for unit in left if unit not in found]
    if not len(casualties) == sum(lot.count for lot in order.units) == hits.count:
        raise Refusal("combat-losses", f"Lose exactly {hits.count} of {units_text(targets)}.")
    _mark(game, battle, casualties)


def remove_casualties(game: Game, battle: Battle, ids: tuple[int, ...]) -> None:
    space = battle.space
    lost = game.find(space, ids)
    aboard = [unit for unit in game.units_in(space) if unit.aboard in ids and unit not in lost]
    # Defending fighters are in the air, and outlive their carrier. All else aboard goes down.
    flying = [unit for unit in aboard if unit.id in battle.sides["defender"]]
    drowned = [unit for unit in aboard if unit not in flying]
    game.alter(space, flying, aboard=None)
    if drowned:
        game.tell(Lost(space, forces_of(drowned), "cargo"))
    game.remove(space, lost + drowned)
    withdraw(battle, lost)


def eligible(game: Game, battle: Battle, hits: Hits) -> list[Unit]:
    """The units that can take these hits, in the default order of losses."""
    units = unmarked(game, battle, hits.on)
    if hits.ships_only:
        units = [unit for unit in units if game.type_of(unit).domain == "sea"]
    defending = hits.on == "defender"
    aircraft_only = all(
        game.type_of(unit).domain == "air" for unit in unmarked(game, battle, "attacker")
    )
    fighter_cost = min(t.cost for t in game.rules.units.values() if t.domain == "air")
    turn_order = game.rules.powers

    def rank(unit: Unit) -> tuple[int, ...]:
        traits = game.type_of(unit)
        return (
            fighter_cost if defending and traits.raids else traits.cost,
            # Against aircraft alone a transport is worth more than a submarine: it can fire.
            not (defending and aircraft_only and traits.submarine),
            traits.defence if defending else traits.attack,
            sum(game.type_of(item).cost for item in game.cargo_of(unit, battle.space)),
            game.range_left(unit),
            -turn_order.index(unit.power),
        )

    return sorted(units, key=rank)


def worth_telling_apart(game: Game, unit: Unit, space: str) -> Hashable:
    """Equal for two units when there is nothing to choose between losing one or the other."""
    cargo = game.cargo_of(unit, space)
    return unit.kind, unit.power, bag((u.kind, u.power, game.journey(u).landing) for u in cargo)


def _varied(game: Game, battle: Battle, units: list[Unit]) -> bool:
    return len({worth_telling_apart(game, unit, battle.space) for unit in units}) > 1


def _absorb(game: Game, battle: Battle) -> Hits:
    """Let battleships take the hits that cost nothing, and return what is left."""
    hits = battle.hits[0]
    sturdy = [u for u in unmarked(game, battle, hits.on) if u.hits + 1 < game.type_of(u).hits]
    if damaged := sturdy[: hits.count]:
        for unit in damaged:
            game.alter(battle.space, [unit], hits=unit.hits + 1)
        game.tell(Damaged(battle.space, forces_of(damaged)))
        hits = Hits(hits.on, hits.count - len(damaged), hits.ships_only, hits.fire_back)
        battle.hits = (hits, *battle.hits[1:])
    return hits


def _adopt_loss_order(game: Game, battle: Battle, hand: Hand) -> None:
    """Take up the latest order of losses that this side has given."""
    power = game.mover if hand == "attacker" else battle.commander
    for step, order in plans(game, battle.space, power, LossOrder):
        if step not in battle.carried_out:
            battle.carried_out += (step,)
            battle.loss_orders.pop(hand, None)
            if order.mentions is not None:
                battle.loss_orders[hand] = order.mentions
    hands_off = any(o.round is None for _, o in plans(game, battle.space, power, FightOn))
    if hand == "attacker" and hands_off:
        battle.loss_orders.setdefault(hand, ())


def _by_order(
    targets: list[Unit], count: int, mentions: tuple[Mention, ...]
) -> tuple[list[Unit], tuple[Mention, ...]]:
    """Each mention loses one unit, and a type's last mention all the rest of it.

    Returns the casualties, and the mentions that still stand.
    """
    last = {mention: index for index, mention in enumerate(mentions)}
    casualties: list[Unit] = []
    standing = []
    for index, mention in enumerate(mentions):
        room = count - len(casualties)
        found = [u for u in targets if u.kind == mention.kind and mention.power in (None, u.power)]
        found = found[: room if last[mention] == index else min(room, 1)]
        if found:
            casualties += found
            gone = set(found)
            targets = [unit for unit in targets if unit not in gone]
        if last[mention] == index or not found:
            standing.append(mention)
    return casualties + targets[: count - len(casualties)], tuple(standing)


def _mark(game: Game, battle: Battle, casualties: list[Unit]) -> None:
    hits, *rest = battle.hits
    battle.hits = tuple(rest)
    ids = tuple(unit.id for unit in casualties)
    battle.marked += ids
    if not hits.fire_back:
        battle.silenced += ids
    if casualties:
        game.tell(Lost(battle.space, forces_of(casualties), "battle"))
