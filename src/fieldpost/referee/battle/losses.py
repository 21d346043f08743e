"""Choosing casualties."""

from collections.abc import Callable, Hashable, Iterable

from msgspec.structs import replace

from fieldpost.dice import Hand
from fieldpost.referee.battle.sides import plans, units_of, unmarked, withdraw
from fieldpost.referee.battle.targets import Quota, element
from fieldpost.referee.battle.volleys import replaced_values
from fieldpost.referee.events import Damaged, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.movement.likeness import bag, fits
from fieldpost.referee.orders import FightOn, Lose, LossOrder, Mention
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Battle, Hits, Question
from fieldpost.referee.units import Unit, UnitType, forces_of, units_text
from fieldpost.refusal import Refusal


def brief_defender(game: Game, battle: Battle) -> Question | None:
    """Before the first die, the defender may give an order of losses."""
    if battle.round > 1 or plans(game, battle.space, battle.commander, LossOrder):
        return None
    defenders = units_of(game, battle, "defender")
    types = {game.type_of(unit) for unit in defenders}
    ships_attack = any(game.movers_type(kind).domain == "sea" for kind in battle.attacking)
    submarines = ships_attack and any(traits.submarine for traits in types)
    expendable = [unit for unit in defenders if not game.type_of(unit).lost_last]
    if not submarines and not _varied(game, battle, expendable):
        return None
    customary = (
        submarines
        or len({unit.power for unit in defenders}) > 1
        or any(traits.raids for traits in types)
        or (game.board[battle.space].sea and len(types) > 1)
    )
    return Question("loss-order", battle.commander, battle.space, routine=not customary)


def take_sudden_losses(game: Game, battle: Battle) -> Question | None:
    """Those that do not fire back. Other hits wait for the rest of the round's."""
    if question := _take(game, battle, lambda hits: hits.sudden):
        return question
    remove_casualties(game, battle, battle.silenced)
    battle.silenced = ()
    return None


def mark_defenders(game: Game, battle: Battle) -> Question | None:
    return _take(game, battle, lambda hits: hits.on == "defender")


def mark_attackers(game: Game, battle: Battle) -> Question | None:
    return _take(game, battle, lambda hits: hits.on == "attacker")


def _take(game: Game, battle: Battle, due: Callable[[Hits], bool]) -> Question | None:
    # The hits that are being settled stand first, where an answer will look for them.
    battle.hits = tuple(sorted(battle.hits, key=lambda hits: not due(hits)))
    while battle.hits and due(battle.hits[0]):
        hand = _absorb(game, battle).on
        _adopt_loss_order(game, battle, hand)
        targets, casualties, rest = suggestion(game, battle, battle.loss_orders.get(hand, ()))
        a_choice = 0 < len(casualties) < len(targets) and _varied(game, battle, targets)
        if a_choice and hand not in battle.loss_orders:
            power = game.mover if hand == "attacker" else battle.commander
            return Question("losses", power, battle.space)
        if hand in battle.loss_orders:
            battle.loss_orders[hand] = rest
        _mark(game, battle, casualties)
    return None


def suggestion(
    game: Game, battle: Battle, mentions: tuple[Mention, ...] = ()
) -> tuple[list[Unit], list[Unit], tuple[Mention, ...]]:
    """For the first hits: who could take them, who does by these mentions, and which are left."""
    hits = battle.hits[0]
    quota = Quota(hits)
    targets = [u for u in by_default(game, battle, hits.on) if quota.allows(game.type_of(u))]
    spared = [unit for unit in targets if game.type_of(unit).lost_last]
    others = [unit for unit in targets if not game.type_of(unit).lost_last]
    casualties, rest = _by_order(game, others, quota, mentions)
    unlucky, rest = _by_order(game, spared, quota, rest)
    return others + spared * bool(unlucky), casualties + unlucky, rest


def defenders_by(game: Game, battle: Battle, mentions: tuple[Mention, ...]) -> list[Unit]:
    """The next casualties by an order of losses that has been followed since the battle began."""
    return suggestion(game, battle, mentions_left(mentions, battle.fallen))[1]


def mentions_left(mentions: Iterable[Mention], fallen: Iterable[Mention]) -> tuple[Mention, ...]:
    """Each casualty uses up one mention, but never the last of its type."""
    left = list(mentions)
    for unit in fallen:
        used = next((m for m in left if m in (unit, Mention(unit.kind))), None)
        if used and left.count(used) > 1:
            left.remove(used)
    return tuple(left)


def lose(game: Game, battle: Battle, order: Lose) -> None:
    """Mark the casualties that a player has picked."""
    targets, usual, _ = suggestion(game, battle)
    pins = {pin.unit for pin in order.using}
    left = [unit for unit in targets if not pins or unit.id in pins]
    casualties: list[Unit] = []
    for lot in sorted(order.units, key=lambda lot: (lot.cargo is None, lot.power is None)):
        found = [unit for unit in left if fits(game, unit, battle.space, lot)][: lot.count]
        casualties += found
        left = [unit for unit in left if unit not in found]
    if not len(casualties) == sum(lot.count for lot in order.units) == len(usual):
        raise Refusal("combat-losses", f"Lose exactly {len(usual)} of {units_text(targets)}.")
    for kinds, most in caps(game, battle):
        if sum(unit.kind in kinds for unit in casualties) > most:
            raise Refusal(
                "combat-losses", f"At most {most} of these hits can fall on {' or '.join(kinds)}."
            )
    staying = {unit.kind for unit in casualties if unit.id not in battle.leaving}
    for unit in game.find(battle.space, battle.leaving):
        if unit.kind in staying and unit in targets and unit not in casualties:
            raise Refusal("combat-losses", f"The {unit.kind} that are to leave are lost first.")
    _mark(game, battle, casualties)


def caps(game: Game, battle: Battle) -> list[tuple[list[str], int]]:
    """The kinds that may take only some of the first hits, and how many."""
    targets, usual, _ = suggestion(game, battle)
    types = list(dict.fromkeys(map(game.type_of, targets)))
    groups = [
        ([t.kind for t in types if element(t) == name], most)
        for name, most in Quota(battle.hits[0]).most.items()
    ]
    spared = sum(game.type_of(unit).lost_last for unit in usual)
    groups.append(([traits.kind for traits in types if traits.lost_last], spared))
    return [(sorted(set(kinds)), most) for kinds, most in groups if kinds and most < len(usual)]


def remove_casualties(game: Game, battle: Battle, ids: tuple[int, ...]) -> None:
    space, gone = battle.space, set(ids)
    lost = game.find(space, ids)
    aboard = [unit for unit in game.units_in(space) if unit.aboard in gone and unit.id not in gone]
    # Defending fighters are in the air, and outlive their carrier. All else aboard goes down.
    flying = [unit for unit in aboard if unit.id in battle.sides["defender"]]
    drowned = [unit for unit in aboard if unit not in flying]
    game.alter(space, flying, aboard=None)
    if drowned:
        game.tell(Lost(space, forces_of(drowned), "cargo"))
    if lost:
        game.remove(space, lost + drowned)
    withdraw(battle, lost)


def by_default(game: Game, battle: Battle, hand: Hand) -> list[Unit]:
    """A side's units that are not yet hit, in the default order of losses, by list price."""
    units = unmarked(game, battle, hand)
    aircraft_only = all(
        game.type_of(unit).domain == "air" for unit in unmarked(game, battle, "attacker")
    )
    turn_order, values = game.rules.powers, replaced_values(game, battle, hand)

    def rank(unit: Unit) -> tuple[int, ...]:
        traits = game.type_of(unit)
        return (
            *dearness(game.rules, traits, hand, aircraft_only=aircraft_only),
            values.get(unit.id, traits.attack if hand == "attacker" else traits.defence),
            unit.id not in battle.leaving,
            sum(game.type_of(item).cost for item in game.cargo_of(unit, battle.space)),
            bool(game.journey(unit).payload),
            game.range_left(unit),
            -turn_order.index(unit.power),
        )

    return sorted(units, key=rank)


def dearness(rules: Rules, traits: UnitType, hand: Hand, *, aircraft_only: bool) -> tuple[int, ...]:
    """A type's place in the default order of losses. `aircraft_only` speaks of the attackers."""
    defending, cost = hand == "defender", rules.units[traits.kind].cost
    if defending and traits.raids:
        cost = min(aircraft.cost for aircraft in rules.units.values() if aircraft.domain == "air")
    return (
        traits.lost_last,
        cost,
        # Against aircraft alone a transport is worth more than a submarine: it can fire.
        not (defending and aircraft_only and traits.submarine),
        traits.defence if defending else traits.attack,
        bool(traits.counts_as),
    )


def worth_telling_apart(game: Game, unit: Unit, space: str) -> Hashable:
    """Equal for two units when there is nothing to choose between losing one or the other."""
    cargo = game.cargo_of(unit, space)
    return unit.kind, unit.power, bag((u.kind, u.power, game.journey(u).landing) for u in cargo)


def _varied(game: Game, battle: Battle, units: list[Unit]) -> bool:
    return len({worth_telling_apart(game, unit, battle.space) for unit in units}) > 1


def _absorb(game: Game, battle: Battle) -> Hits:
    """Let battleships take those of the first hits that cost nothing."""
    hits = battle.hits[0]
    if hits.absorbed is None:
        quota = Quota(hits)
        sturdy = [u for u in unmarked(game, battle, hits.on) if u.hits + 1 < game.type_of(u).hits]
        damaged = [unit for unit in sturdy if quota.take(game.type_of(unit))]
        for unit in damaged:
            game.alter(battle.space, [unit], hits=unit.hits + 1)
        if damaged:
            game.tell(Damaged(battle.space, forces_of(damaged)))
        battle.hits = (replace(hits, absorbed=len(damaged)), *battle.hits[1:])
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
    game: Game, targets: list[Unit], quota: Quota, mentions: tuple[Mention, ...]
) -> tuple[list[Unit], tuple[Mention, ...]]:
    """Each mention loses one unit, and a type's last mention all the rest of it.

    Returns the casualties, and the mentions that still stand.
    """
    last = {mention: index for index, mention in enumerate(mentions)}
    casualties: list[Unit] = []
    standing = []
    for index, mention in enumerate(mentions):
        meant = [u for u in targets if u.kind == mention.kind and mention.power in (None, u.power)]
        found = [
            u
            for u in (meant if last[mention] == index else meant[:1])
            if quota.take(game.type_of(u))
        ]
        if found:
            casualties += found
            gone = set(found)
            targets = [unit for unit in targets if unit not in gone]
        if last[mention] == index or not found:
            standing.append(mention)
    return casualties + [unit for unit in targets if quota.take(game.type_of(unit))], tuple(
        standing
    )


def _mark(game: Game, battle: Battle, casualties: list[Unit]) -> None:
    hits, *rest = battle.hits
    battle.hits = tuple(rest)
    ids = tuple(unit.id for unit in casualties)
    battle.marked += ids
    if hits.on == "defender":
        battle.fallen += tuple(Mention(unit.kind, unit.power) for unit in casualties)
    if hits.sudden:
        battle.silenced += ids
    if casualties:
        by_gun = hits.aircraft and hits.sudden
        game.tell(Lost(battle.space, forces_of(casualties), "gun" if by_gun else "battle"))
