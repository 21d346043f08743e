"""The end of a turn, and the beginning of the next."""

from fieldpost.referee.events import Collected, Lost, TurnBegan, Won
from fieldpost.referee.game import Game
from fieldpost.referee.movement.decks import aloft, seat
from fieldpost.referee.phases.noncombat import without_landing
from fieldpost.referee.phases.purchases import add_to_reserve
from fieldpost.referee.state import Phase, Turn
from fieldpost.referee.units import Unit, forces_of


def close(game: Game) -> None:
    state = game.state
    _land_aircraft(game)
    if game.rules.ships_mend_every_turn:
        for space, units in list(state.units.items()):
            game.alter(space, [unit for unit in units if unit.hits], hits=0)
    for technology in game.turn.breakthroughs:
        game.learn(technology)
    _collect(game)
    declare_winner(game, game.rules.victory.after_turn(game))
    _pass_on(game)


def declare_winner(game: Game, verdict: tuple[str, str] | None) -> None:
    if verdict and not game.state.winner:
        game.state.winner = verdict[0]
        game.tell(Won(*verdict))


def _collect(game: Game) -> None:
    if game.mover in game.rules.militias:
        return
    income = game.income(game.mover) if game.has_economy() else 0
    # Oil is part of an income, but it is not the bank that pays it.
    income -= sum(game.rules.yields(game, name) for name in oil_fields(game)) if income else 0
    game.state.cash[game.mover] += income
    game.tell(Collected(game.mover, income, game.state.cash[game.mover]))
    if not game.has_economy():
        return
    for step in game.rules.income_steps:
        step(game)
    for objective in game.rules.objectives:
        if objective.power == game.mover and objective.is_met(game):
            game.transfer(game.mover, objective.pays, str(objective))


def oil_fields(game: Game) -> list[str]:
    """Those that the mover holds."""
    owners = game.state.owners
    return [name for name in owners if game.board[name].oil and owners[name] == game.mover]


def _pass_on(game: Game) -> None:
    state, powers, partners = game.state, game.rules.powers, game.rules.partners
    first_part = game.turn if state.partner_to_come else None
    if state.partner_to_come:
        state.power, state.partner_to_come = state.partner_to_come, None
    else:
        state.round += game.ends_round()
        last = partners[-1] if game.mover in partners else game.mover
        state.power = powers[(powers.index(last) + 1) % len(powers)]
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
    hostile = tuple(filter(game.hostile, zones))
    state.turn = Turn(hostile, began_at=state.step)
    if first_part:
        state.turn.partners_conquests = first_part.former_owners
        state.turn.journeys = {n: j for n, j in first_part.journeys.items() if j.spent}
    for zone in zones:
        seat(game, zone, [unit for unit in aloft(game, zone) if unit.power != game.mover])
        # The mover's fighters fly by their own orders, so they no longer ride with a carrier.
        own = [unit for unit in game.own_in(zone) if game.type_of(unit).domain == "air"]
        game.alter(zone, own, aboard=None)
    if state.winner:
        return
    game.tell(TurnBegan(state.power, state.round))
    declare_winner(game, game.rules.victory.before_turn(game))
    if militia := game.rules.militias.get(game.mover):
        free = sum(game.is_friend(game.first_owner(territory)) for territory in militia.homeland)
        add_to_reserve(game, {militia.kind: free // militia.territories_for_each})


def _land_aircraft(game: Game) -> None:
    lost: dict[str, list[Unit]] = {}
    for space, unit in without_landing(game):
        lost.setdefault(space, []).append(unit)
    for space, aircraft in lost.items():
        game.remove(space, aircraft)
        game.tell(Lost(space, forces_of(aircraft), "no-landing"))
