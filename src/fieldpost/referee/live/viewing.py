"""Making one viewer's view of a game."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fieldpost.dice import HANDS
from fieldpost.referee.battle.schedule import engagements
from fieldpost.referee.battle.sides import unmarked
from fieldpost.referee.game import Game
from fieldpost.referee.live.actions import actions_for
from fieldpost.referee.live.forms import forms_for
from fieldpost.referee.live.outlook import outlook
from fieldpost.referee.live.phase_prompts import prompt_for
from fieldpost.referee.live.secrets import told_to_owner
from fieldpost.referee.live.stacks import stacks_of
from fieldpost.referee.live.stored import Stored, Submission
from fieldpost.referee.live.takings import breakdown
from fieldpost.referee.live.view import (
    Annex,
    Arrow,
    BattleView,
    City,
    Kept,
    Notice,
    ObjectiveView,
    PowerView,
    SpaceView,
    StandingView,
    TechnologyView,
    Undoable,
    UnitView,
    View,
)
from fieldpost.referee.movement.landing_places import LandingPlan, at_rest
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.phases.noncombat import without_landing
from fieldpost.referee.phases.purchases import left_for_sale, unit_price
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.play import closing_faults, waiting_for
from fieldpost.referee.points import page
from fieldpost.referee.standing import StandingOrder, StandingOrders
from fieldpost.referee.state import Battle, Phase
from fieldpost.referee.units import Unit, army_text, forces_of, units_text


def view_of(
    game: Game, public: View, seats: Collection[str], stored: Stored, undoable: Sequence[Submission]
) -> View:
    """The `public` view, with what the holder of `seats` may see and do besides."""
    kept, asked = stored.waiting, any(seat in seats for seat in public.waiting_for)
    moving = asked and game.state.phase in (Phase.COMBAT_MOVEMENT, Phase.NONCOMBAT)
    return replace(
        public,
        seats=[power for power in game.rules.powers if power in seats],
        prompt=prompt_for(game) if asked else None,
        actions=actions_for(game) if asked else [],
        faults=_faults(game) if moving else [],
        warnings=_warnings(game) if asked else [],
        undo=[Undoable(one.number, _describe(one)) for one in undoable],
        standing=_standing(game, seats, stored.standing),
        secrets=told_to_owner(game, stored.secrets, seats),
        outlook=[Notice(*told) for told in outlook(game, stored.standing, seats)],
        kept=Kept(kept.text, kept.stopped_by) if kept and {*kept.seats} & {*seats} else None,
        forms=forms_for(game, stored.secrets) if asked else [],
    )


def public_view(game: Game, stored: Stored) -> View:
    state, rules = game.state, game.rules
    return View(
        edition=rules.edition,
        title=rules.title,
        options=rules.options,
        round=state.round,
        power=state.power,
        phase=state.phase,
        winner=state.winner,
        waiting_for=waiting_for(game),
        powers=[_power(game, power) for power in rules.powers],
        cities=[
            City(game.board[space].city or space, space, side)
            for side in rules.sides
            for space in game.cities(side)
        ],
        cities_to_win=rules.victory.cities,
        standings=rules.victory.standings(game),
        units=[
            UnitView(
                t.kind,
                t.name,
                t.domain,
                unit_price(game, t.kind),
                t.attack,
                t.defence,
                t.move,
                t.deck,
                t.lands_on_decks,
                left_for_sale(game, t.kind) != 0,
            )
            for t in map(game.movers_type, rules.units)
        ],
        technologies=[
            TechnologyView(t.name, t.number, t.effect, t.chart) for t in rules.technologies.values()
        ],
        spaces={
            name: SpaceView(
                space.sea,
                state.owners.get(name),
                space.value,
                stacks_of(game, name, game.units_in(name)),
                state.damage.get(name, 0),
                space.oil or 0,
                bool(space.value) and name in state.owners and not game.yield_of(name),
                Annex(space.annex_of, space.faces) if space.annex_of else None,
            )
            for name, space in game.board.spaces.items()
        },
        arrows=_arrows(game),
        fights=_fights(game),
        battle=_battle(game, game.turn.battle) if game.turn.battle else None,
        public_orders=_public_orders(game, stored.standing),
        markers=[marker for hook in page.markers(game) for marker in hook(game)],
        house_status=[sentence for hook in page.status(game) for sentence in hook(game)],
    )


def _power(game: Game, power: str) -> PowerView:
    state = game.state
    return PowerView(
        power,
        game.rules.side_of[power],
        state.cash[power],
        game.income(power),
        game.capital_of(power),
        game.holds_capital(power),
        state.technology[power],
        state.reserves.get(power, {}),
        game.has_treasury(power),
        state.tokens.get(power, 0),
        [
            ObjectiveView(str(one), one.pays, one.is_met(game))
            for one in game.rules.objectives
            if one.power == power
        ],
        breakdown(game, power),
        list(state.perks.get(power, ())),
        not sits_out(game, power),
    )


def _arrows(game: Game) -> list[Arrow]:
    """Attacks until they are fought, then the non-combat moves."""
    attack = game.state.phase.before(Phase.NONCOMBAT)
    legs = (leg for leg in game.turn.legs if attack or Phase.COMBAT.before(leg.phase))
    return [Arrow(route, attack) for route in dict.fromkeys(leg.route for leg in legs)]


def _fights(game: Game) -> dict[str, list[str]]:
    planning = game.state.phase is Phase.COMBAT_MOVEMENT
    fights: dict[str, list[str]] = {}
    for one in engagements(game) if planning else game.turn.engagements:
        if not (planning and one.optional == "ignore"):
            fights.setdefault(one.space, []).append(one.kind)
    if battle := game.turn.battle:
        terrain = "sea" if game.board[battle.space].sea else "land"
        fights[battle.space] = ["raid" if battle.kind == "raid" else terrain]
    return fights


def _battle(game: Game, battle: Battle) -> BattleView:
    attackers, defenders = (forces_of(unmarked(game, battle, hand)) for hand in HANDS)
    casualties = forces_of(game.find(battle.space, battle.marked))
    return BattleView(battle.kind, battle.space, battle.round, attackers, defenders, casualties)


def _faults(game: Game) -> list[Notice]:
    ends = {leg.step: leg.route[-1] for leg in game.turn.legs}
    found = {fault.message: ends.get(fault.step or 0) for fault in closing_faults(game)}
    return [Notice(text, space) for text, space in found.items()]


def _warnings(game: Game) -> list[Notice]:
    phase = game.state.phase
    if phase is Phase.BID and (left := next(iter(game.state.bids.values()))):
        return [Notice(f"{left} IPCs are neither spent nor kept, and will be lost.")]
    if phase not in (Phase.NONCOMBAT, Phase.PLACING):
        return []
    lost = without_landing(game)
    if phase is Phase.NONCOMBAT and lost:
        # Some may be waiting for a carrier that is yet to be placed.
        at_risk = LandingPlan(game, at_rest).at_risk()
        lost = [(space, unit) for space, unit in lost if unit in at_risk]
    stranded: dict[str, list[Unit]] = {}
    for space, unit in lost:
        stranded.setdefault(space, []).append(unit)
    warnings = [
        Notice(f"{units_text(units)} in {space} will be lost: they have not landed.", space)
        for space, units in stranded.items()
    ]
    if phase is Phase.PLACING and (army := game.state.reserves.get(game.mover)):
        fate = "stay in reserve" if game.rules.factories.keep_unplaced_units else "be lost"
        warnings.append(Notice(f"{army_text(army)} will {fate}: they have not been placed."))
    return warnings


def _describe(submission: Submission) -> str:
    told = [sentence for entry in submission.entries for sentence in entry.report]
    first = submission.entries[0]
    instructions = [line.strip() for line in first.lines if line.startswith(" ")]
    return " ".join(told or instructions) or f"End of {first.section}."


def _standing(game: Game, seats: Collection[str], standing: StandingOrders) -> list[StandingView]:
    own = dict.fromkeys(order for seat in sorted(seats) for order in standing.get(seat, ()))
    return [
        StandingView(
            write_standing_order(game.rules, order),
            order.space,
            write_standing_order(game.rules, _cancellation(order)),
            order.seal,
            order.public,
        )
        for order in own
    ]


def _cancellation(order: StandingOrder) -> StandingOrder:
    if order.topic:
        return StandingOrder(
            "cancel line", None, line=order.line, when=order.when, topic=order.topic
        )
    return StandingOrder("cancel" if order.space else "cancel defaults", order.space)


def _public_orders(game: Game, standing: StandingOrders) -> list[Notice]:
    powers: dict[StandingOrder, list[str]] = {}
    for power in game.rules.powers:
        for order in filter(lambda order: order.public, standing.get(power, ())):
            powers.setdefault(replace(order, public=False), []).append(power)
    return [
        Notice(f"{', '.join(whose)}: {write_standing_order(game.rules, order)}", order.space)
        for order, whose in powers.items()
    ]
