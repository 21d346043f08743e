"""The end of a turn, and the beginning of the next."""

from fieldpost.referee.events import Lost, TurnBegan, Won
from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import dismiss
from fieldpost.referee.movement.decks import aloft, seat
from fieldpost.referee.orders import Begin
from fieldpost.referee.phases.income import collect
from fieldpost.referee.phases.noncombat import without_landing
from fieldpost.referee.phases.purchases import add_to_reserve
from fieldpost.referee.points import turn as points
from fieldpost.referee.state import Phase, Turn
from fieldpost.referee.units import Unit, forces_of
from fieldpost.refusal import Refusal


def end_turn(game: Game) -> None:
    state = game.state
    _land_aircraft(game)
    dismiss(game, game.turn.enlisted)
    if game.rules.ships_mend_every_turn:
        for space, units in list(state.units.items()):
            game.alter(space, [unit for unit in units if unit.hits], hits=0)
    for technology in game.turn.breakthroughs:
        game.learn(technology)
    if not game.turn.cut_short:
        collect(game)
    declare_winner(game, game.rules.victory.after_turn(game))
    _pass_on(game)


def declare_winner(game: Game, verdict: tuple[str, str] | None) -> None:
    if verdict and not game.state.winner:
        game.state.winner = verdict[0]
        game.tell(Won(*verdict))


def _pass_on(game: Game) -> None:
    state, powers, partners = game.state, game.rules.powers, game.rules.partners
    first_part = game.turn if state.partner_to_come else None
    if state.partner_to_come:
        state.power, state.partner_to_come = state.partner_to_come, None
    else:
        state.round += game.ends_round()
        last = partners[-1] if game.mover in partners else game.mover
        following = powers.index(last) + 1
        coming = (*powers[following:], *powers[:following])
        state.power = next(power for power in coming if not sits_out(game, power))
        open_shared_turn(game)
    begin_turn(game, first_part)


def open_shared_turn(game: Game) -> None:
    partners = game.rules.partners
    game.state.partner_to_come = partners[1] if partners[:1] == (game.mover,) else None


def begin_turn(game: Game, first_part: Turn | None = None) -> None:
    """`first_part` is the partner's, if this is the second part of a shared turn."""
    state = game.state
    zones = [space for space in state.units if game.board[space].sea]
    state.phase = Phase.RESEARCH
    state.turn = Turn(game.hostile_zones(), began_at=state.step)
    if first_part:
        state.turn.partners_conquests = first_part.former_owners
        state.turn.journeys = {n: j for n, j in first_part.journeys.items() if j.spent}
    for zone in zones:
        seat(game, zone, [unit for unit in aloft(game, zone) if not game.commands(unit)])
        # The mover's fighters fly by their own orders, so they no longer ride with a carrier.
        own = [unit for unit in game.own_in(zone) if game.type_of(unit).domain == "air"]
        game.alter(zone, own, aboard=None)
    if state.winner:
        return
    game.tell(TurnBegan(state.power, state.round))
    declare_winner(game, game.rules.victory.before_turn(game))
    if militia := game.rules.militias.get(game.mover):
        add_to_reserve(game, {militia.kind: militia.recruits(game)})


def is_unopened(game: Game) -> bool:
    """Whether house rules have yet to act at the start of this turn."""
    state = game.state
    waiting = state.phase is Phase.RESEARCH and state.begun.get(state.power) != state.round
    return waiting and bool(points.turn_begins(game)) and not state.winner


def open_turn(game: Game, _: Begin) -> None:
    if not is_unopened(game):
        raise Refusal("turn-order", f"{game.mover}'s turn has begun already.")
    game.state.begun = {**game.state.begun, game.mover: game.state.round}
    for hook in points.turn_begins(game):
        hook(game)
    game.turn.hostile_zones = game.hostile_zones()


def sits_out(game: Game, power: str) -> bool:
    if power in game.state.departed:
        return True
    return not game.rules.is_played(power) or any(
        hook(game, power) for hook in points.sits_out(game)
    )


def _land_aircraft(game: Game) -> None:
    lost: dict[str, list[Unit]] = {}
    for space, unit in without_landing(game):
        lost.setdefault(space, []).append(unit)
    for space, aircraft in lost.items():
        game.remove(space, aircraft)
        game.tell(Lost(space, forces_of(aircraft), "no-landing"))
