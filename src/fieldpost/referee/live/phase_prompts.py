"""The prompt of each phase."""

from msgspec.structs import replace

from fieldpost.referee import limits, orders
from fieldpost.referee.factories import has_factory, output_left, production_limits, slipways
from fieldpost.referee.game import Game
from fieldpost.referee.live.battle_prompts import combat_prompt
from fieldpost.referee.live.forms import answer_forms
from fieldpost.referee.live.prompts import (
    BidPrompt,
    Choice,
    ChoicePrompt,
    DamagedFactory,
    MovePrompt,
    PlacingPrompt,
    Prompt,
    PurchasePrompt,
    ResearchPrompt,
    Saving,
    choice,
)
from fieldpost.referee.orders import Lot, Order
from fieldpost.referee.phases.bids import cannot_bid
from fieldpost.referee.phases.purchases import (
    cannot_buy,
    count_as,
    discounts,
    left_for_sale,
    repair_cost,
    repairable,
)
from fieldpost.referee.phases.research import can_research, open_charts, undiscovered
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.play import apply, waiting_for
from fieldpost.referee.state import Phase, Question
from fieldpost.referee.units import army_of
from fieldpost.refusal import Refusal

MOST_BUTTONS = 6
"""With more answers than this, a house rule's question has only its form."""


def prompt_for(game: Game) -> Prompt:
    if game.turn.reactions:
        return _reaction(game, game.turn.reactions[0])
    match game.state.phase:
        case Phase.BID:
            return _bid(game)
        case Phase.RESEARCH:
            return _research(game)
        case Phase.PURCHASES:
            return _purchase(game)
        case Phase.COMBAT_MOVEMENT:
            return MovePrompt(_rockets(game), _hints(game))
        case Phase.COMBAT:
            return combat_prompt(game)
        case Phase.NONCOMBAT:
            airlifts = any(game.type_of(unit).airlifts for _, unit in game.own_units())
            return MovePrompt(
                [], ["Pick a bomber and an infantry together to fly both."] * airlifts
            )
    return _placing(game)


def is_legal(game: Game, order: Order) -> bool:
    """For an order that rolls no dice."""
    try:
        apply(game, order)
    except Refusal:
        return False
    return True


def _reaction(game: Game, question: Question) -> ChoicePrompt:
    forms = list(answer_forms(game, question))
    lines = [Choice(line, form.prefix + line) for form in forms for line in form.plain_lines()]
    where = f" in {question.space}" if question.space else ""
    when = f" after round {question.round}" if question.round else ""
    return ChoicePrompt(
        question.space,
        f"{game.rules.reactions[question.matter].label}: {question.power} decides{where}{when}.",
        [
            choice("No more" if question.invoked else "Pass", orders.Pass(question.power)),
            *(lines if len(lines) <= MOST_BUTTONS else ()),
        ],
    )


def _bid(game: Game) -> BidPrompt:
    side, left = next(iter(game.state.bids.items()))
    affordable = [t for t in game.rules.units.values() if t.cost <= left and t.for_sale]
    places = {
        power: {
            traits.kind: [s for s in game.board.spaces if not cannot_bid(game, power, traits, s)]
            for traits in affordable
        }
        for power in waiting_for(game)
        if power not in game.rules.militias and not sits_out(game, power)
    }
    return BidPrompt(side, game.rules.bid_name, left, places)


def _research(game: Game) -> ResearchPrompt:
    science, advances = game.rules.science, undiscovered(game)
    targets = {
        "named dice": [Choice(name, f"{{n}} dice for {name}") for name in advances],
        "dice": [Choice("any advance", "{n} dice")],
        "tokens": [Choice(f"chart {c}", f"{{n}} tokens for chart {c}") for c in open_charts(game)],
        "none": [],
    }[science.method]
    return ResearchPrompt(
        "token" if science.method == "tokens" else "die",
        science.cost,
        min(game.state.cash[game.mover] // science.cost, limits.COUNT) if science.cost else 0,
        game.state.tokens.get(game.mover, 0),
        game.state.charts.get(game.mover),
        advances,
        targets if can_research(game) else [],
    )


def _purchase(game: Game) -> PurchasePrompt:
    if refusal := cannot_buy(game):
        return PurchasePrompt(game.state.cash.get(game.mover, 0), 0, [], [], closed=refusal.message)
    outputs = production_limits(game)
    coastal = any(game.board.zones_off(name) for name in outputs)
    militia = game.mover in game.rules.militias
    placeable = [
        kind
        for kind, traits in game.rules.units.items()
        if left_for_sale(game, kind) != 0
        and (militia or traits.building or (coastal if traits.domain == "sea" else outputs))
    ]
    repairs = [
        _damaged_factory(game, territory, damage)
        for territory, damage in game.state.damage.items()
        if repairable(game, territory)
        if game.state.owners.get(territory) == game.mover and game.has_economy()
    ]
    most = {kind: left for kind in placeable if (left := left_for_sale(game, kind))}
    wanting = (
        Saving(cash, {kind: n - count_as(game, game.turn.bought, kind) for kind, n in on.items()})
        for cash, on in discounts(game)
    )
    savings = [saving for saving in wanting if min(saving.on.values()) > 0]
    cash = game.state.cash[game.mover]
    room = limits.UNLIMITED if militia else sum(outputs.values())
    return PurchasePrompt(cash, room, placeable, repairs, most, savings)


def _damaged_factory(game: Game, territory: str, damage: int) -> DamagedFactory:
    def output(points: int) -> int:
        left = {**game.state.damage, territory: damage - points}
        mended = Game(game.rules, replace(game.state, damage=left))
        return production_limits(mended).get(territory, 0)

    steps = range(repairable(game, territory) + 1)
    costs = [repair_cost(game, points, territory) for points in steps]
    return DamagedFactory(territory, f"repair {{n}} in {territory}", costs, [*map(output, steps)])


def _hints(game: Game) -> list[str]:
    types = {game.type_of(unit) for _, unit in game.own_units()}
    hints = {
        "Pick a bomber and an infantry together to drop paratroopers.": any(t.drops for t in types),
        "Pick a tank with each infantry, and both may move two spaces.": any(
            t.rides_with_tanks for t in types
        ),
        "Pick fighters with a bomber, or after it, to escort its raid.": game.rules.raids.escorts
        and any(t.raids for t in types),
    }
    return [text for text, applies in hints.items() if applies]


def _rockets(game: Game) -> list[Choice]:
    sites = {space: None for space, unit in game.own_units() if game.type_of(unit).rocket_range}
    targets = (
        [s for s in game.state.units if game.hostile(s) and has_factory(game, s)] if sites else []
    )
    rockets = [orders.Rocket(origin, target) for origin in sites for target in targets]
    return [
        choice(f"Rocket from {rocket.origin} at {rocket.target}", rocket, space=rocket.target)
        for rocket in rockets
        if is_legal(game, rocket)
    ]


def _placing(game: Game) -> PlacingPrompt:
    outputs = production_limits(game)
    zones = dict.fromkeys(zone for name in outputs for zone in slipways(game, name))
    own = [name for name, owner in game.state.owners.items() if owner == game.mover]
    places = {
        kind: {
            space: most
            for space in (
                own if game.movers_type(kind).building or not outputs else [*outputs, *zones]
            )
            if (most := _most_placed(game, kind, waiting, space))
        }
        for kind, waiting in game.state.reserves.get(game.mover, {}).items()
    }
    output = {
        name: output_left(game, [[name]] * limit) if limit < limits.UNLIMITED else limit
        for name, limit in outputs.items()
    }
    boardings = [
        orders.Move((Lot(1, kind),), name, zone)
        for name in outputs
        for kind in army_of(u for u in game.own_in(name) if game.type_of(u).lands_on_decks)
        for zone in game.board.zones_off(name)
    ]
    return PlacingPrompt(
        places,
        output,
        [
            choice(
                f"Put a fighter from {move.origin} on the new carrier in {move.destination}",
                move,
                space=move.destination,
            )
            for move in boardings
            if is_legal(game, move)
        ]
        + _facings(game, own),
    )


def _facings(game: Game, territories: list[str]) -> list[Choice]:
    """For a building that adds a space, where it could face several zones."""
    placings = [
        (game.movers_type(kind).name, zone, orders.Place((Lot(1, kind, facing=zone),), territory))
        for kind in game.state.reserves.get(game.mover, {})
        if game.movers_type(kind).annex
        for territory in sorted(territories)
        if len(zones := game.board.zones_off(territory)) > 1
        for zone in zones
    ]
    return [
        replace(
            choice(f"A {name} in {order.space}, on {zone}", order, space=order.space),
            kind=order.units[0].kind,
        )
        for name, zone, order in placings
        if is_legal(game, order)
    ]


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
