"""A game of two sides as one viewer may see it."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Path
from pydantic import Field

from fieldpost.club.api.finding import board_of
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import (
    Answer,
    Army,
    Forces,
    Id,
    Nickname,
    Power,
    SideName,
    SpaceName,
    UnitKind,
)
from fieldpost.club.members.access import signed_in
from fieldpost.referee.live import stacks, view

routes = Routes("Playing")

Phase = Annotated[str, Field(examples=["purchases"])]


class Stack(Answer):
    """Units in one space that are alike."""

    unit: UnitKind
    """Their kind."""
    power: Power
    """Whose they are."""
    ids: list[int]
    """One for each. A unit keeps its id for the whole game."""
    damaged: bool
    """Whether each has taken a hit."""
    submerged: bool
    """Whether they are out of this turn's battle."""
    cargo: list["Stack"]
    """The land units aboard all these ships together. Aircraft are stacks of their own."""


class Holding(Answer):
    """What is in a space."""

    owner: Power | None
    """Null at sea, for a neutral, and for a territory that is contested."""
    stacks: list[Stack]
    """Of all powers."""
    damage: int
    """To its factory."""
    annex_of: SpaceName | None
    """For a sea space that a house rule's port has added to the board, the port's territory."""


class PowerState(Answer):
    """How a power stands."""

    name: Power
    """As orders name it."""
    side: SideName
    """Its side."""
    player: Nickname | None
    """Who plays its present or next turn. Null for one that is played with another power."""
    cash: int
    """In IPCs."""
    income: int
    """What its territories yield."""
    holds_capital: bool
    """Whether its capital is its own."""
    technology: list[str]
    """Its advances."""
    reserve: Army
    """Bought, and not yet placed."""


class Battle(Answer):
    """The battle or raid that is being fought."""

    space: SpaceName
    """Where."""
    round: int
    """Of the battle."""
    attackers: Forces
    """By power and kind."""
    defenders: Forces
    """Likewise."""
    casualties: Forces
    """Hit, but still to fire back. They are not among the other two."""


class StandingOrder(Answer):
    """One of your own."""

    text: Annotated[str, Field(examples=["OOL Russia = inf, art, arm"])]
    """As it would be given."""
    public: bool
    """Whether it was given openly."""
    cancel: str
    """The order that cancels it, with any others of yours for its space."""


class View(Answer):
    """A position. Only `seats`, `standing_orders` and `secrets` depend on who asks."""

    step: int
    """What orders must name."""
    over: bool
    """Whether the game has ended, at the table or by the club's word."""
    winner: SideName | None
    """Null unless it has a result that counts."""
    round: int
    """From 1."""
    power: Power
    """Whose turn it is."""
    phase: Phase
    """`bid`, `research`, `purchases`, `combat movement`, `combat`, `non-combat moves`, `placing` or
    `income`."""
    waiting_for: list[Power]
    """Who must decide next. In a battle it may be a defender."""
    seats: list[Power]
    """The powers that you play."""
    powers: list[PowerState]
    """In the order of play."""
    spaces: dict[str, Holding]
    """Every space, by its name."""
    fights: list[SpaceName]
    """Where battles and raids are planned, or still to be settled."""
    battle: Battle | None
    """Null between battles."""
    notices: list[str]
    """In sentences: how the game is won, how house rules stand, and open standing orders."""
    standing_orders: list[StandingOrder]
    """Yours, secret ones too."""
    secrets: list[str]
    """In sentences: your orders whose secret part is still to take effect, such as a spy's."""


@routes.get("/games/{int:number}/view", 409)
def get_view(request: HttpRequest, number: Path[Id]) -> View:
    """The position, as you may see it."""
    (game, table), viewer = board_of(number), signed_in(request)
    seats = list(game.seats.select_related("member"))
    own = [seat.name for seat in seats if viewer and seat.is_held_by(viewer)]
    players = {seat.name: seat.member.nickname for seat in seats}
    winner = game.winner if game.counts else None
    seen = table.last_view(own, winner) if game.is_over else table.view(own)
    return View(
        step=table.step,
        over=game.is_over,
        winner=winner,
        round=seen.round,
        power=seen.power,
        phase=seen.phase.value,
        waiting_for=list(seen.waiting_for),
        seats=seen.seats,
        powers=[_power(power, players.get(power.name)) for power in seen.powers],
        spaces={name: _holding(space) for name, space in seen.spaces.items()},
        fights=list(seen.fights),
        battle=_battle(seen.battle) if seen.battle else None,
        notices=[*seen.standings, *seen.house_status, *(one.text for one in seen.public_orders)],
        standing_orders=[StandingOrder(o.text, o.public, o.cancel) for o in seen.standing],
        secrets=seen.secrets,
    )


def _power(power: view.PowerView, player: str | None) -> PowerState:
    return PowerState(
        name=power.name,
        side=power.side,
        player=player,
        cash=power.cash,
        income=power.income,
        holds_capital=power.holds_capital,
        technology=list(power.technology),
        reserve=power.reserve,
    )


def _holding(space: view.SpaceView) -> Holding:
    annex_of = space.annex.territory if space.annex else None
    return Holding(space.owner, [*map(_stack, space.stacks)], space.damage, annex_of)


def _stack(stack: stacks.Stack) -> Stack:
    cargo = [*map(_stack, stack.cargo)]
    return Stack(stack.kind, stack.power, stack.ids, stack.damaged, stack.submerged, cargo)


def _battle(battle: view.BattleView) -> Battle:
    return Battle(battle.space, battle.round, battle.attackers, battle.defenders, battle.casualties)
