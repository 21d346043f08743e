"""The odds of the attacks on a board. A `Game` holds no secret order, so they use none."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from fieldpost.odds import exact, limits, raids, sampling
from fieldpost.odds.clash import Clash, Tactics
from fieldpost.odds.field import clash_in
from fieldpost.odds.results import Odds
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.schedule import engagements
from fieldpost.referee.battle.sides import plans
from fieldpost.referee.game import Game
from fieldpost.referee.movement.moves import go_ashore
from fieldpost.referee.movement.overflights import aim_guns
from fieldpost.referee.orders import LossOrder, Mention
from fieldpost.referee.state import Battle, Engagement, Phase

Caveat = Literal["sea battle first", "guns on the way"]


@dataclass(frozen=True, slots=True)
class Attack:
    """A battle as it would be fought to its end, ready to be worked out."""

    game: Game
    space: str
    clash: Clash
    caveats: tuple[Caveat, ...] = ()
    """What must go well first. The odds take it that it does."""

    def odds(self) -> Odds:
        limits.check(self.clash)
        solved = exact.solve([self.clash])
        return solved[0] if solved else sampling.sample(self.game, self.space, self.clash)


@dataclass(frozen=True, slots=True)
class Raid:
    game: Game
    space: str
    caveats: tuple[Caveat, ...] = ()

    def odds(self) -> raids.RaidOdds:
        return raids.solve(self.game, self.space, Tactics())


def attacks_in(game: Game, *, keep_land_unit: bool = False) -> list[Attack | Raid]:
    """Those that are planned or still to be fought, and a battle that rests between rounds."""
    game = game.draft()
    turn, found = game.turn, list[Attack | Raid]()
    if game.state.phase is Phase.COMBAT_MOVEMENT:
        aim_guns(game)
        turn.engagements, game.state.phase = engagements(game), Phase.COMBAT
    if (
        turn.battle
        and turn.battle.kind == "battle"
        and not turn.battle.marked
        and not turn.battle.hits
    ):
        begun = turn.battle.round > 1 or bool(turn.question and turn.question.round)
        found.append(_attack(game, turn.battle, (), keep_land_unit, begun=begun))
    for engagement in turn.engagements:
        if engagement.kind == "raid":
            found.append(Raid(game, engagement.space, _caveats(game, engagement)))
        elif engagement.kind != "rocket":
            landed = _landed(game, engagement)
            battle, caveats = line_up(landed, engagement), _caveats(game, engagement)
            if battle.attacking:
                found.append(_attack(landed, battle, caveats, keep_land_unit))
    return found


def _attack(
    game: Game, battle: Battle, caveats: tuple[Caveat, ...], keep: bool, *, begun: bool = False
) -> Attack:
    def open_order(power: str) -> tuple[Mention, ...]:
        given = plans(game, battle.space, power, LossOrder)
        return (given[-1][1].mentions or ()) if given else ()

    tactics = Tactics(
        battle.loss_orders.get("attacker", open_order(game.mover)),
        battle.loss_orders.get("defender", open_order(battle.commander)),
        keep,
    )
    return Attack(game, battle.space, clash_in(game, battle, tactics, begun=begun), caveats)


def _landed(game: Game, engagement: Engagement) -> Game:
    """As if this battle were next, and all that comes by sea had got ashore."""
    game = game.draft()
    turn, space = game.turn, engagement.space
    for zone in engagement.zones:
        if cargo := [u for u in game.own_in(zone) if u.aboard and game.journey(u).landing == space]:
            go_ashore(game, cargo, zone, space)
    turn.battlefields += tuple(one.space for one in turn.engagements if one.kind == "sea")
    turn.engagements = (replace(engagement, optional=""),)
    turn.battle, turn.question, turn.flak, turn.to_consult = None, None, (), ()
    return game


def _caveats(game: Game, engagement: Engagement) -> tuple[Caveat, ...]:
    turn, here = game.turn, {unit.id for unit in game.own_in(engagement.space)}
    at_sea = {one.space for one in turn.engagements if one.optional != "ignore"}
    found: dict[Caveat, bool] = {
        "sea battle first": any(zone in at_sea or game.hostile(zone) for zone in engagement.zones),
        "guns on the way": any(here.intersection(flak.aircraft) for flak in turn.flak),
    }
    return tuple(caveat for caveat, applies in found.items() if applies)
