"""What the player on the move is asked, with every legal answer. The board holds no rules."""

from collections.abc import Hashable

from msgspec import Struct

from fieldpost.referee import orders
from fieldpost.referee.battle.bombardment import promised_ships, ready_ships
from fieldpost.referee.battle.diversions import homeless, refuges
from fieldpost.referee.battle.leaving import divers, retreats
from fieldpost.referee.battle.losses import eligible, worth_telling_apart
from fieldpost.referee.battle.raids import raiders_in
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.battle.sides import attackers_in, defenders_in, plans
from fieldpost.referee.factories import has_factory, output_left, production_limits
from fieldpost.referee.game import Game
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Lot, Mention, Order
from fieldpost.referee.phases.bids import cannot_bid
from fieldpost.referee.phases.research import open_advances
from fieldpost.referee.play import apply, waiting_for
from fieldpost.referee.state import Battle, Engagement, Hits, Phase, Question
from fieldpost.referee.units import Army, Forces, Unit, army_of, forces_of, units_text
from fieldpost.refusal import Refusal


class Choice(Struct):
    label: str
    orders: str
    """The text to send."""
    space: str | None = None
    """Where it leads, for the map to show."""


class _Prompt(Struct, tag_field="prompt", tag=lambda name: name.removesuffix("Prompt").lower()):
    pass


class BidPrompt(_Prompt):
    """Answer with `Bid POWER: 1 KIND in SPACE`, `Bid POWER: keep N` and `End phase`."""

    side: str
    left: int
    places: dict[str, dict[str, list[str]]]
    """By power and kind, for the kinds that it can still afford."""


class ResearchPrompt(_Prompt):
    """Answer with `N dice for ADVANCE`, `End phase`, or both."""

    die_cost: int
    most_dice: int
    advances: list[str]


class PurchasePrompt(_Prompt):
    """Answer with `3 inf, 1 arm` and `End phase`."""

    cash: int
    output: int
    """How many units the factories can build in this turn. New factories do not count."""
    placeable: list[str]
    """The kinds that would have somewhere to go."""


class MovePrompt(_Prompt):
    """Ask for the offers of a movable stack's units, and send one; or `End phase`."""

    rockets: list[Choice]


class Fight(Struct):
    kind: str
    """rocket, raid, sea or land."""
    space: str
    attackers: Forces
    defenders: Forces
    landing: Army
    """Troops still at sea, which join if their zone is cleared."""
    choices: list[Choice]
    """Empty while others must be fought first."""


class CombatPrompt(_Prompt):
    """`End phase` fights all that are left to the end, with default losses."""

    fights: list[Fight]


class LossOrderPrompt(_Prompt, tag="loss-order"):
    """Answer with one of `choices`, or with `prefix` and the mentions, joined by commas.

    One of `submarines` may go on a line before it.
    """

    space: str
    prefix: str
    units: list[Mention]
    """One for each defender, in the default order."""
    choices: list[Choice]
    submarines: list[Choice]


class Casualty(Struct):
    kind: str
    power: str
    ids: list[int]
    cargo: str
    suggested: int


class LossesPrompt(_Prompt):
    """Answer with `prefix`, the units as `POWER N KIND, …`, and `using` with their ids."""

    space: str
    prefix: str
    count: int
    units: list[Casualty]
    choices: list[Choice]


class ChoicePrompt(_Prompt):
    """Retreating, submerging, or where fighters land."""

    space: str
    text: str
    choices: list[Choice]


class PlacingPrompt(_Prompt):
    """Answer with `N KIND in SPACE`, one of `boardings`, or `End phase`, which ends the turn."""

    places: dict[str, dict[str, int]]
    """By kind, how many may go in each space."""
    output: dict[str, int]
    """What each factory can still build."""
    boardings: list[Choice]


Prompt = (
    BidPrompt
    | ResearchPrompt
    | PurchasePrompt
    | MovePrompt
    | CombatPrompt
    | LossOrderPrompt
    | LossesPrompt
    | ChoicePrompt
    | PlacingPrompt
)


def prompt_for(game: Game) -> Prompt:
    cash, die_cost = game.state.cash[game.mover], game.rules.research_die_cost
    if game.turn.question:
        return _question(game, game.turn.question)
    match game.state.phase:
        case Phase.BID:
            return _bid(game)
        case Phase.RESEARCH:
            return ResearchPrompt(die_cost, min(cash // die_cost, 999), open_advances(game))
        case Phase.PURCHASES:
            return _purchase(game)
        case Phase.COMBAT_MOVEMENT:
            return MovePrompt(_rockets(game))
        case Phase.COMBAT:
            ready = open_to_fight(game)
            waiting = dict.fromkeys([*ready, *game.turn.engagements])
            return CombatPrompt([_fight(game, one, one in ready) for one in waiting])
        case Phase.NONCOMBAT:
            return MovePrompt([])
    return _placing(game)


def is_legal(game: Game, order: Order) -> bool:
    """For an order that rolls no dice."""
    try:
        apply(game, order)
    except Refusal:
        return False
    return True


def _choice(label: str, *given: Order, space: str | None = None) -> Choice:
    return Choice(label, "\n".join(map(write_order, given)), space)


def _bid(game: Game) -> BidPrompt:
    side, left = next(iter(game.state.bids.items()))
    affordable = [traits for traits in game.rules.units.values() if traits.cost <= left]
    places = {}
    for power in waiting_for(game):
        spaces = [name for name, owner in game.state.owners.items() if owner == power]
        spaces += [name for name in game.state.units if game.board[name].sea]
        places[power] = {
            traits.kind: [space for space in spaces if not cannot_bid(game, power, traits, space)]
            for traits in affordable
        }
    return BidPrompt(side, left, places)


def _purchase(game: Game) -> PurchasePrompt:
    limits = production_limits(game)
    coastal = any(game.board.zones_off(name) for name in limits)
    placeable = [
        kind
        for kind, traits in game.rules.units.items()
        if traits.factory or (coastal if traits.domain == "sea" else limits)
    ]
    return PurchasePrompt(game.state.cash[game.mover], sum(limits.values()), placeable)


def _rockets(game: Game) -> list[Choice]:
    sites = {space: None for space, unit in game.own_units() if game.type_of(unit).rocket_range}
    targets = (
        [s for s in game.state.units if game.hostile(s) and has_factory(game, s)] if sites else []
    )
    rockets = [orders.Rocket(origin, target) for origin in sites for target in targets]
    return [
        _choice(f"Rocket from {rocket.origin} at {rocket.target}", rocket, space=rocket.target)
        for rocket in rockets
        if is_legal(game, rocket)
    ]


def _fight(game: Game, engagement: Engagement, ready: bool) -> Fight:
    kind, space = engagement.kind, engagement.space
    begin, to_the_end = orders.Fight(space), orders.Fight(space, to_the_end=True)
    if kind in ("rocket", "raid"):
        raiders = forces_of(raiders_in(game, space)) if kind == "raid" else {}
        targets = forces_of(u for u in game.enemies_in(space) if not game.type_of(u).fights)
        first = next((one for one in open_to_fight(game) if one.space == space), None)
        label = "Launch the rocket" if kind == "rocket" else "Bomb"
        return Fight(
            kind, space, raiders, targets, {}, [_choice(label, begin)] * (first == engagement)
        )
    choices = [_choice("Fight", begin), _choice("Fight to the end", to_the_end)]
    ships = [ship for zone in engagement.zones for ship in ready_ships(game, zone)]
    free = [ship for ship in ships if ship not in promised_ships(game)]
    if free and not plans(game, space, game.mover, orders.Bombard):
        choices.append(_choice("Fight without bombarding", orders.Bombard(space), begin))
        for count in range(1, len(free)):
            some = tuple(Lot(n, kind) for kind, n in army_of(free[:count]).items())
            label = f"Bombard with only {units_text(free[:count])}"
            choices.append(_choice(label, orders.Bombard(space, some), begin))
    at_sea = [u for zone in engagement.zones for u in game.own_in(zone) if u.aboard]
    guns = [unit for unit in game.enemies_in(space) if game.type_of(unit).gun and not unit.aboard]
    return Fight(
        kind,
        space,
        forces_of(attackers_in(game, space)),
        forces_of(defenders_in(game, space) + guns),
        army_of(unit for unit in at_sea if game.journey(unit).landing == space),
        choices if ready else [],
    )


def _question(game: Game, question: Question) -> Prompt:
    space, battle = question.space, game.turn.battle
    power = None if question.power == game.mover else question.power
    if not battle:
        fighters = units_text(homeless(game, space, question.power))
        choices = [
            _choice(f"Land in {refuge}", orders.Divert(space, refuge, power), space=refuge)
            for refuge in refuges(game, space, question.power)
        ]
        return ChoicePrompt(space, f"{fighters} in {space} lost their carrier.", choices)
    if question.kind == "loss-order":
        return _loss_order(game, battle)
    if question.kind == "losses":
        return _losses(game, battle, power)
    choices = [_choice("Fight on", orders.FightOn(space, battle.round, power))]
    rest = orders.FightOn(space, None, power) if power else orders.Fight(space, to_the_end=True)
    choices.append(_choice("Fight to the end", rest))
    for to in retreats(game, battle) if question.kind == "retreat" else ():
        label = f"Retreat to {to}" if to else "Withdraw the aircraft"
        choices.append(_choice(label, orders.Retreat(space, battle.round, to), space=to))
    submarines = len(divers(game, battle, question.power))
    for count in range(submarines, 0, -1):
        dive = orders.Submerge(space, battle.round, None if count == submarines else count, power)
        choices.append(_choice(f"Submerge {count} sub", dive))
    return ChoicePrompt(space, f"Round {battle.round} in {space} is over.", choices)


def _loss_order(game: Game, battle: Battle) -> LossOrderPrompt:
    space, power = battle.space, battle.commander
    defenders = eligible(game, battle, Hits("defender", 0))
    submarines = []
    if any(game.type_of(unit).submarine and unit.power == power for unit in defenders):
        submarines = [
            _choice("Submerge at the first chance", orders.Submerge(space, 1, None, power)),
            _choice("Never submerge", orders.FightOn(space, None, power)),
        ]
    return LossOrderPrompt(
        space,
        f"{space}: {power} OOL = ",
        [Mention(unit.kind, unit.power) for unit in defenders],
        [
            _choice("Cheapest first", orders.LossOrder(space, (), power)),
            _choice("Ask me in each round", orders.LossOrder(space, None, power)),
        ],
        submarines,
    )


def _losses(game: Game, battle: Battle, power: str | None) -> LossesPrompt:
    space, hits = battle.space, battle.hits[0]
    targets = eligible(game, battle, hits)
    groups: dict[Hashable, list[Unit]] = {}
    for unit in targets:
        groups.setdefault(worth_telling_apart(game, unit, space), []).append(unit)
    casualties = [
        Casualty(
            units[0].kind,
            units[0].power,
            [unit.id for unit in units],
            units_text(cargo) if (cargo := game.cargo_of(units[0], space)) else "",
            sum(unit in targets[: hits.count] for unit in units),
        )
        for units in groups.values()
    ]
    always = _choice("Cheapest first from now on", orders.LossOrder(space, (), power))
    prefix = f"{space}: {f'{power} ' if power else ''}lose "
    return LossesPrompt(space, prefix, hits.count, casualties, [always])


def _placing(game: Game) -> PlacingPrompt:
    limits = production_limits(game)
    zones = dict.fromkeys(zone for name in limits for zone in game.board.zones_off(name))
    own = [name for name, owner in game.state.owners.items() if owner == game.mover]
    places = {
        kind: {
            space: most
            for space in (own if game.movers_type(kind).factory else [*limits, *zones])
            if (most := _most_placed(game, kind, waiting, space))
        }
        for kind, waiting in game.state.reserves.get(game.mover, {}).items()
    }
    output = {name: output_left(game, [[name]] * limit) for name, limit in limits.items()}
    boardings = [
        orders.Move((Lot(1, kind),), name, zone)
        for name in limits
        for kind in army_of(u for u in game.own_in(name) if game.type_of(u).lands_on_decks)
        for zone in game.board.zones_off(name)
    ]
    return PlacingPrompt(
        places,
        output,
        [
            _choice(
                f"Put a fighter from {move.origin} on the new carrier in {move.destination}",
                move,
                space=move.destination,
            )
            for move in boardings
            if is_legal(game, move)
        ],
    )


def _most_placed(game: Game, kind: str, waiting: int, space: str) -> int:
    """By halving: whatever is legal for some units is legal for fewer."""
    most, too_many = 0, waiting + 1
    while too_many - most > 1:
        count = (most + too_many) // 2 if most else 1
        if is_legal(game, orders.Place((Lot(count, kind),), space)):
            most = count
        else:
            too_many = count
    return most
