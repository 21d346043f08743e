"""The odds of the attacks on a board. A `Game` holds no secret order, so they use none."""

import dataclasses
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from fieldpost.dice.sources import KeyedDice
from fieldpost.odds import exact, limits, raids, sampling
from fieldpost.odds.bearings import bearings
from fieldpost.odds.clash import Clash, Tactics, strength
from fieldpost.odds.field import clash_in
from fieldpost.odds.results import Odds
from fieldpost.referee.battle import firing
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.raids import could_intercept
from fieldpost.referee.battle.schedule import engagements
from fieldpost.referee.battle.sides import plans, raiders_in
from fieldpost.referee.game import Game
from fieldpost.referee.movement.moves import go_ashore
from fieldpost.referee.movement.overflights import aim_guns
from fieldpost.referee.orders import Bombard, LossOrder, Mention
from fieldpost.referee.phases import combat_movement
from fieldpost.referee.points.turn import phase_closes
from fieldpost.referee.state import Battle, Engagement, Phase
from fieldpost.referee.units import Unit
from fieldpost.refusal import Refusal

Caveat = Literal[
    "sea battle first", "guns on the way", "shared bombardment", "interceptors", "standing orders"
]


@dataclass(frozen=True, slots=True)
class Attack:
    """A battle as it would be fought to its end, ready to be worked out."""

    game: Game
    battle: Battle
    clash: Clash
    caveats: tuple[Caveat, ...] = ()
    """What is not settled yet. The odds take it that it goes well."""
    begun: bool = False
    """Its first round is past."""
    unknown: bool = False
    """Dice have yet to say who defends."""

    @property
    def space(self) -> str:
        return self.battle.space

    def odds(self) -> Odds:
        if self.unknown:
            raise Refusal("odds", "The defenders are not known until combat movement closes.")
        limits.check(self.clash)
        solved = exact.solve([self.clash])
        return solved[0] if solved else sampling.sample(self.game, self.space, self.clash)


@dataclass(frozen=True, slots=True)
class Raid:
    game: Game
    space: str
    caveats: tuple[Caveat, ...] = ()

    def odds(self) -> raids.RaidOdds:
        limits.check_size("raiders", len(raiders_in(self.game, self.space)), limits.RAIDERS)
        limits.check_size(
            "interceptors", len(interceptors_in(self.game, self.space)), limits.RAIDERS
        )
        return raids.solve(self.game, self.space, Tactics())


def attacks_in(game: Game, *, keep_land_unit: bool = False) -> list[Attack | Raid]:
    """Those that are planned or still to be fought, and a battle that rests between rounds."""
    game = game.draft()
    turn, found = game.turn, list[Attack | Raid]()
    planning = game.state.phase is Phase.COMBAT_MOVEMENT
    closed = _once_closed(game) if planning and game.rules.house else game
    if planning:
        aim_guns(game)
        turn.engagements, game.state.phase = engagements(game), Phase.COMBAT
    if turn.battle:
        found += _under_way(game, turn.battle, keep_land_unit)
    for engagement in turn.engagements:
        if engagement.kind == "raid":
            found += _raid(game, engagement.space)
        elif engagement.kind != "rocket" and not (planning and engagement.optional == "ignore"):
            found += _to_come(game, engagement, keep_land_unit)
    return [_in_doubt(one, game, closed) for one in found] if game.rules.house else found


def _once_closed(game: Game) -> Game:
    """A trial of what house rules do when combat movement closes, with dice that mean nothing."""
    trial = game.draft(KeyedDice(b"trial"))
    combat_movement.close(trial)
    for hook in phase_closes(trial):
        hook(trial, Phase.COMBAT_MOVEMENT)
    return trial


def _in_doubt(attack: Attack | Raid, game: Game, closed: Game) -> Attack | Raid:
    """That the enemy could answer is public. Whether it has a line to answer with is not."""
    if isinstance(attack, Raid):
        return attack
    asks = any(game.is_enemy(question.power) for question in closed.turn.reactions)
    asks = asks or "asks" in bearings(attack.game, attack.battle).values()
    return dataclasses.replace(
        attack,
        caveats=(*attack.caveats, "standing orders") if asks else attack.caveats,
        unknown=closed.enemies_in(attack.space) != game.enemies_in(attack.space),
    )


def _under_way(game: Game, battle: Battle, keep: bool) -> list[Attack] | list[Raid]:
    if battle.kind == "raid":
        asked = game.turn.question and game.turn.question.kind == "intercept"
        return _raid(game, battle.space) if asked else []
    steps = list(game.rules.battle_steps.values())
    now = list(game.rules.battle_steps).index(battle.step)
    first, last = steps.index(firing.gun_fires), steps.index(firing.casualties_go)
    if first <= now <= last:  # Half of a round has been rolled.
        return []
    begun = battle.round > 1 or now > last
    return [Attack(game, battle, _clash(game, battle, keep, begun=begun), (), begun)]


def _raid(game: Game, space: str) -> list[Raid]:
    raiders = raiders_in(game, space)
    if not any(game.type_of(unit).raids for unit in raiders):
        return []
    caveats: dict[Caveat, bool] = {
        "guns on the way": _must_pass_guns(game, [unit.id for unit in raiders]),
        "interceptors": bool(interceptors_in(game, space)),
    }
    return [Raid(game, space, tuple(filter(caveats.__getitem__, caveats)))]


def _to_come(game: Game, engagement: Engagement, keep: bool) -> list[Attack]:
    landed = _landed(game, engagement)
    battle = line_up(landed, engagement)
    clash = _clash(landed, battle, keep)
    if not strength(clash.attackers):
        return []
    caveats: dict[Caveat, bool] = {
        "sea battle first": any(
            _awaits_battle(game, zone) and _cargo_for(game, zone, battle.space)
            for zone in engagement.zones
        ),
        "guns on the way": _must_pass_guns(game, list(battle.sides["attacker"])),
        "shared bombardment": bool(clash.bombardment) and _shares_ships(game, engagement),
    }
    return [Attack(landed, battle, clash, tuple(filter(caveats.__getitem__, caveats)))]


def _clash(game: Game, battle: Battle, keep: bool, *, begun: bool = False) -> Clash:
    def open_order(power: str) -> tuple[Mention, ...]:
        given = plans(game, battle.space, power, LossOrder)
        return (given[-1][1].mentions or ()) if given else ()

    tactics = Tactics(
        battle.loss_orders.get("attacker", open_order(game.mover)),
        battle.loss_orders.get("defender", open_order(battle.commander)),
        keep,
    )
    return clash_in(game, battle, tactics, begun=begun)


def _landed(game: Game, engagement: Engagement) -> Game:
    """As if this battle were next, and all that can still come by sea had got ashore."""
    game = game.draft()
    turn, space = game.turn, engagement.space
    for zone in engagement.zones:
        cargo = _cargo_for(game, zone, space)
        if cargo and (_awaits_battle(game, zone) or not game.hostile(zone)):
            go_ashore(game, cargo, zone, space)
    turn.battlefields += tuple(zone for zone in engagement.zones if _awaits_battle(game, zone))
    # Other landings stay, for the sake of the ships that are promised to them.
    others = (one for one in turn.engagements if engagement.zones and one.zones)
    turn.engagements = tuple(dict.fromkeys((replace(engagement, optional=""), *others)))
    turn.second_wave = "closed" if turn.second_wave else ""
    turn.battle, turn.question, turn.flak, turn.to_consult = None, None, (), ()
    turn.reactions = ()
    return game


def _cargo_for(game: Game, zone: str, territory: str) -> list[Unit]:
    return [u for u in game.own_in(zone) if u.aboard and game.journey(u).landing == territory]


def _awaits_battle(game: Game, zone: str) -> bool:
    turn = game.turn
    to_come = any(one.space == zone and one.optional != "ignore" for one in turn.engagements)
    return to_come or bool(turn.battle and turn.battle.space == zone)


def _must_pass_guns(game: Game, units: list[int]) -> bool:
    return any(set(flak.aircraft).intersection(units) for flak in game.turn.flak)


def _shares_ships(game: Game, landing: Engagement) -> bool:
    """Whether another landing would take the same ships, if it were fought first."""
    unordered = [
        one
        for one in game.turn.engagements
        if set(one.zones).intersection(landing.zones)
        and not plans(game, one.space, game.mover, Bombard)
    ]
    return landing in unordered and len(unordered) > 1


def interceptors_in(game: Game, territory: str) -> list[Unit]:
    enemies = filter(game.is_enemy, game.rules.powers)
    return [unit for power in enemies for unit in could_intercept(game, territory, power)]
