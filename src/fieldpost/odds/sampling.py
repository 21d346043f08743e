"""Odds by fighting a battle many times through the referee, for rules that no solver knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from fieldpost.dice import Dice
from fieldpost.dice.sources import KeyedDice
from fieldpost.odds.clash import Clash, Tactics, Troop, mentions_of, strength
from fieldpost.odds.results import Odds, Survivors, columns_for
from fieldpost.referee import play
from fieldpost.referee.battle.bearing import declared
from fieldpost.referee.battle.losses import mentions_left
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.events import BattleEnded, Captured, Event, Lost
from fieldpost.referee.game import Game
from fieldpost.referee.orders import (
    Fight,
    FightOn,
    Instruction,
    LossOrder,
    Lot,
    Mention,
    Submerge,
    Withdraw,
)
from fieldpost.referee.points.battle import attackers_retreat
from fieldpost.referee.rules import Rules
from fieldpost.referee.skirmish import Skirmish, stage
from fieldpost.referee.standing import default_answer
from fieldpost.referee.state import Battle, Plan

WORK = 60_000
"""Units over all the battles of one sample: a few seconds."""
FEWEST, MOST = 100, 2500

Roster = Counter[tuple[str, str]]
"""Units by power and kind."""


@dataclass
class _Fate:
    """How one series of waves stands."""

    defenders: Roster
    attackers: Roster = field(default_factory=Roster)
    taken: bool = False
    rounds: int = 0
    attacker_loss: int = 0
    defender_loss: int = 0


def sample(game: Game, space: str, clash: Clash, battles: int = 0, seed: bytes = b"") -> Odds:
    """For the battle under way in a space, or the next to begin there."""
    ready, dice = (
        _briefed(game, space, clash, _retreating(game.rules, clash.tactics)),
        KeyedDice(seed),
    )
    start = _Fate(_roster(clash.defenders))
    fates = [
        _fight(ready, space, clash, start, dice) for _ in range(battles or affordable([clash]))
    ]
    return _odds(clash, fates)


def sample_waves(
    skirmishes: Sequence[Skirmish], clashes: Sequence[Clash], battles: int = 0, seed: bytes = b""
) -> list[Odds]:
    fates = [_Fate(_roster(clashes[0].defenders))] * (battles or affordable(clashes))
    dice, answers = KeyedDice(seed), list[Odds]()
    for skirmish, clash in zip(skirmishes, clashes, strict=True):
        skirmish = structs.replace(skirmish, rules=_retreating(skirmish.rules, clash.tactics))
        games: dict[frozenset[object], Game] = {}
        for index, fate in enumerate(fates):
            if fate.taken and not fate.defenders and not clash.sea:
                fates[index] = replace(fate, attackers=_roster(clash.attackers))
                continue
            if (key := frozenset(fate.defenders.items())) not in games:
                left = tuple(_still_there(skirmish, fate.defenders, rested=bool(answers)))
                game = stage(structs.replace(skirmish, defenders=left))
                games[key] = _briefed(
                    game, skirmish.space, _against(clash, clashes[0], fate.defenders), game.rules
                )
            fates[index] = _fight(games[key], skirmish.space, clash, fate, dice)
        answers.append(_odds(clash, fates))
    return answers


def affordable(clashes: Sequence[Clash]) -> int:
    units = sum(strength(clash.attackers) + strength(clash.defenders) for clash in clashes)
    return min(max(WORK // units, FEWEST), MOST)


def _roster(troops: Sequence[Troop]) -> Roster:
    return sum((Roster({(t.power, t.traits.kind): t.units}) for t in troops), Roster())


def _still_there(skirmish: Skirmish, roster: Roster, *, rested: bool) -> Iterator[Lot]:
    left, units = roster.copy(), skirmish.rules.units
    for lot in sorted(skirmish.defenders, key=lambda lot: not lot.cargo):
        name = (lot.power or "", lot.kind)
        count = min(lot.count, left[name]) if units[lot.kind].fights else lot.count
        left[name] -= count
        yield structs.replace(lot, count=count, damaged=lot.damaged and not rested)


def _against(clash: Clash, first: Clash, roster: Roster) -> Clash:
    """With the rest of the defender's order of losses, which runs on through the waves."""
    fallen = (
        Mention(kind, power) for power, kind in (_roster(first.defenders) - roster).elements()
    )
    left = mentions_left(clash.tactics.defender_losses, fallen)
    return structs.replace(clash, tactics=structs.replace(clash.tactics, defender_losses=left))


def _retreating(rules: Rules, tactics: Tactics) -> Rules:
    """The battle stops when the attacker would retreat, whether or not it has a way back.

    Nobody is asked what a standing line would answer.
    """

    def stop(game: Game, battle: Battle) -> None:
        left = [game.type_of(unit) for unit in units_of(game, battle, "attacker")]
        battle.over = (
            battle.round == tactics.rounds
            or len(left) <= tactics.retreat_at
            or (tactics.retreat_aircraft and all(traits.domain == "air" for traits in left))
        )

    steps = {
        name: _pass if declared(step) == "asks" else step
        for name, step in rules.battle_steps.items()
    }
    return replace(rules, battle_steps=steps, plugs={**rules.plugs, attackers_retreat: (stop,)})


def _pass(game: Game, battle: Battle) -> None:
    return None


def _briefed(game: Game, space: str, clash: Clash, rules: Rules) -> Game:
    """With every choice of both sides made beforehand."""
    game, tactics = Game(rules, game.state.copy()), clash.tactics
    leave = Submerge if rules.submarines.escape == "submerge" else Withdraw
    orders: list[tuple[str, Instruction]] = []
    for power in (game.mover, *filter(game.is_enemy, rules.powers)):
        attacking = power == game.mover
        mentions = mentions_of(clash.attackers) if attacking else tactics.defender_losses
        orders += [(power, LossOrder(space, mentions)), (power, FightOn(space))]
        if tactics.attacker_submerges if attacking else tactics.defender_submerges:
            orders.append((power, leave(space, 0)))
    game.turn.reactions = ()
    others = (
        plan for plan in game.turn.plans if not isinstance(plan.instruction, Submerge | Withdraw)
    )
    game.turn.plans = (*others, *(Plan(-n, *order) for n, order in enumerate(orders, 1)))
    return game


def _fight(game: Game, space: str, clash: Clash, before: _Fate, dice: Dice) -> _Fate:
    past = game.turn.battle.round if game.turn.battle else 0
    game = play.apply(game, Fight(space, to_the_end=True), dice)
    events: list[Event] = list(game.events)
    while game.turn.battle and game.turn.question:
        game = play.apply(game, default_answer(game, game.turn.question), dice)
        events += game.events
    fate = replace(before, defenders=before.defenders.copy(), attackers=_roster(clash.attackers))
    fate.taken = clash.sea and not fate.defenders
    for event in events:
        if isinstance(event, Lost) and event.cause != "no-landing":
            _mourn(game, fate, event)
        elif isinstance(event, BattleEnded):
            fate.rounds += event.rounds - past
            fate.taken = clash.sea and bool(event.attackers) and not event.defenders
        elif isinstance(event, Captured) and not clash.sea:
            fate.taken = True
    return fate


def _mourn(game: Game, fate: _Fate, lost: Lost) -> None:
    for power, army in lost.forces.items():
        types = game.types_of(power)
        cost = sum(count * types[kind].cost for kind, count in army.items())
        fallen = Roster({(power, k): n for k, n in army.items() if lost.cause != "cargo"})
        if game.is_enemy(power):
            fate.defenders, fate.defender_loss = fate.defenders - fallen, fate.defender_loss + cost
        else:
            fate.attackers, fate.attacker_loss = fate.attackers - fallen, fate.attacker_loss + cost


def _odds(clash: Clash, fates: list[_Fate]) -> Odds:
    battles = len(fates)
    left = Counter((bool(fate.attackers), bool(fate.defenders)) for fate in fates)
    return Odds(
        attacker_wins=left[True, False] / battles,
        defender_wins=left[False, True] / battles,
        both_destroyed=left[False, False] / battles,
        undecided=left[True, True] / battles,
        takes=sum(fate.taken for fate in fates) / battles,
        expected_rounds=sum(fate.rounds for fate in fates) / battles,
        attacker_loss=sum(fate.attacker_loss for fate in fates) / battles,
        defender_loss=sum(fate.defender_loss for fate in fates) / battles,
        attacker_survivors=_survivors(clash.attackers, [fate.attackers for fate in fates]),
        defender_survivors=_survivors(clash.defenders, [fate.defenders for fate in fates]),
        samples=battles,
    )


def _survivors(troops: list[Troop], rosters: list[Roster]) -> Survivors:
    names, columns = columns_for(troops)
    keys = dict(zip(columns, ((t.power, t.traits.kind) for t in troops), strict=True)).values()
    counts = np.array([[roster[key] for key in keys] for roster in rosters], np.int64)
    return Survivors.merging(names, counts, np.full(len(rosters), 1 / len(rosters)))
