"""Exact odds of small battles, by taking the referee through every way that the dice can fall."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from fieldpost.odds.questions import Terms
from fieldpost.referee.battle import fighting
from fieldpost.referee.battle.sides import units_of
from fieldpost.referee.game import Game
from fieldpost.referee.orders import FightOn, Intercept, LossOrder, Lot, Mention, Submerge, Withdraw
from fieldpost.referee.skirmish import TERRITORY, stage, stage_raid
from fieldpost.referee.state import Plan

PAUSE = "pause"
NEGLIGIBLE = 1e-15


class Die:
    """Its face is settled only as far as the referee looks at it."""

    def __init__(self, dice):
        self.dice, self.low, self.high = dice, 1, 6

    def __le__(self, value):
        if self.low <= value < self.high:
            if self.dice.happens((value - self.low + 1) / (self.high - self.low + 1)):
                self.high = value
            else:
                self.low = value + 1
        return self.high <= value

    def __int__(self):
        return next(face for face in range(1, 7) if self <= face)

    def __lt__(self, other):
        return self <= int(other) - 1

    def __add__(self, number):
        return int(self) + number

    __radd__ = __add__


class BranchingDice:
    """They follow a path of yes and no. Past its end they say yes, and note the other way."""

    def __init__(self, path, untried):
        self.path, self.untried, self.taken, self.chance = path, untried, (), 1.0

    def roll(self, hand, count):
        return [Die(self) for _ in range(count)]

    def happens(self, chance):
        if len(self.taken) < len(self.path):
            yes = self.path[len(self.taken)]
        else:
            yes = True
            self.untried.append((*self.taken, False))
        self.taken += (yes,)
        self.chance *= chance if yes else 1 - chance
        return yes


def branches(game):
    """Each way that the battle can go until its next pause or its end, with its chance."""
    untried = [()]
    while untried:
        dice = BranchingDice(untried.pop(), untried)
        after = Game(game.rules, game.state.copy(), dice)
        question = fighting.go_on(after, after.turn.battle)
        assert question in (None, PAUSE), question
        yield after, dice.chance


def pause(game, battle):
    if not battle.answered:
        battle.answered = (PAUSE,)
        return PAUSE
    return None


def paused(rules, terms):
    """With a pause after every volley, at which like states merge, and the attacker's retreat."""

    def retreat(game, battle):
        left = [game.type_of(unit).domain for unit in units_of(game, battle, "attacker")]
        battle.over = (
            battle.round == terms.rounds
            or len(left) <= (terms.retreat_at or 0)
            or (terms.retreat_aircraft and set(left) == {"air"})
        )

    steps = {}
    for name, step in rules.battle_steps.items():
        steps[name] = retreat if name == "retreat" else step
        if step.__name__.endswith(("fire", "fires", "bombard", "casualties_go")):
            steps[f"after {name}"] = pause
    return replace(rules, battle_steps=steps)


def briefed(game, space, terms):
    tactics, rules = terms.tactics(game.rules), game.rules
    game = Game(paused(rules, terms), game.state)
    leave = Submerge if rules.submarines.escape == "submerge" else Withdraw
    mentions = tactics.attacker_losses
    if terms.keep_land_unit and space == TERRITORY:
        mentions = sparing_a_land_unit(game, mentions)
    sides = [(game.mover, mentions, terms.attacker_submerges)]
    for power in filter(game.is_enemy, rules.powers):
        sides.append((power, tactics.defender_losses, terms.defender_submerges))
    orders = []
    for power, losses, dives in sides:
        orders += [(power, LossOrder(space, losses)), (power, FightOn(space))]
        orders += [(power, leave(space, 0))] * dives + [(power, Intercept(space, 99))]
    game.turn.plans = tuple(Plan(step, *order) for step, order in enumerate(orders))
    fighting.begin(game, game.turn.engagements[0])
    return game


def sparing_a_land_unit(game, mentions):
    """The order of losses with every kind named, and its last land unit moved to the end."""
    cheapest_first = sorted(game.rules.units.values(), key=lambda traits: traits.cost)
    mentions += tuple(Mention(t.kind) for t in cheapest_first if Mention(t.kind) not in mentions)
    left = Counter(u.kind for u in game.own_in(TERRITORY) if game.type_of(u).domain == "land")
    last = None
    for place, mention in enumerate(mentions):
        if left[mention.kind]:
            last = place, left[mention.kind], mention.kind
            left[mention.kind] -= 1 if mention in mentions[place + 1 :] else left[mention.kind]
    if last is None:
        return mentions
    place, count, kind = last
    later = [mention for mention in mentions[place:] if mention.kind != kind]
    return (*mentions[:place], *[Mention(kind)] * (count - 1), *later, Mention(kind))


def likeness(game, *, counts_rounds):
    battle = game.turn.battle
    if battle:
        shown = battle.round if counts_rounds else min(battle.round, 2)
        battle = structs.replace(battle, round=shown, last_hit=0, fallen=())
    return repr((battle, game.state.units, game.state.owners, ended(game)[1:]))


def ended(game):
    """The rounds fought, and whether each side is still in the battle; nothing until its end."""
    for event in game.events:
        if type(event).__name__ == "BattleEnded":
            return event.rounds, bool(event.attackers), bool(event.defenders)
    return ()


def endings(game, *, counts_rounds):
    """Each game that a battle can leave with its chance, and the expected number of rounds."""
    if not game.turn.battle:
        return [(game, 1.0)], 0.0
    games, moves, rounds = {"": game}, {}, 1.0
    running, over = {"": 1.0}, defaultdict(float)
    while running:
        before, running = running, defaultdict(float)
        for key, mass in before.items():
            if key not in moves:
                moves[key], began = Counter(), games[key].turn.battle.round
                for after, chance in branches(games[key]):
                    games.setdefault(to := likeness(after, counts_rounds=counts_rounds), after)
                    now = after.turn.battle.round if after.turn.battle else ended(after)[0]
                    moves[key][to, now - began] += chance
            for (to, more), chance in moves[key].items():
                rounds += mass * chance * more
                if mass * chance > NEGLIGIBLE:
                    (running if games[to].turn.battle else over)[to] += mass * chance
    return [(games[key], mass) for key, mass in over.items()], rounds


class Side(NamedTuple):
    lots: tuple[Lot, ...]
    roster: frozenset
    worth: int


def side_of(game, *, attacking):
    """All that a side has on the board, wherever it went, but for the ships that bombard."""
    lots, worth = [], 0
    for space, units in game.state.units.items():
        for unit in units:
            bombards = game.type_of(unit).domain == "sea" and TERRITORY in game.turn.battlefields
            if (unit.power == game.mover) == attacking and not bombards:
                worth += game.type_of(unit).cost * game.type_of(unit).fights
                cargo = tuple(Lot(1, item.kind) for item in game.cargo_of(unit, space))
                lots += [Lot(1, unit.kind, unit.power, cargo or None)] * (not unit.aboard)
    fights = (lot for lot in lots if game.rules.units[lot.kind].fights)
    roster = Counter((lot.power, lot.kind) for lot in fights)
    return Side(tuple(lots), frozenset(roster.items()), worth)


def tally(figures, before, after, chance):
    for hand in ("attacker", "defender"):
        began, left = (side_of(game, attacking=hand == "attacker") for game in (before, after))
        figures[f"{hand}_loss"] += chance * (began.worth - left.worth)
        figures[hand, left.roster] += chance


def wave_figures(waves, defender, **terms):
    """For each wave, `Odds`' figures by name, and the chance of each (hand, roster)."""
    given = Terms(**terms)
    first = given.skirmish(waves[0], defender)
    standing, answers, sums = {(first.defenders, False): 1.0}, [], Counter()
    for attacker in waves:
        skirmish = given.skirmish(attacker, defender)
        given = structs.replace(given, bombard=None)
        figures, before, standing = Counter(sums), standing, defaultdict(float)
        for (defenders, taken), mass in before.items():
            staged = stage(structs.replace(skirmish, defenders=() if taken else defenders))
            game = briefed(staged, skirmish.space, given)
            games, rounds = endings(game, counts_rounds=bool(given.rounds))
            figures["expected_rounds"] += mass * rounds
            for after, chance in games:
                tally(figures, game, after, mass * chance)
                ours, theirs = (side_of(after, attacking=hand) for hand in (True, False))
                names = ("both_destroyed", "attacker_wins", "defender_wins", "undecided")
                figures[names[bool(ours.roster) + 2 * bool(theirs.roster)]] += mass * chance
                captured = taken or after.state.owners[TERRITORY] == after.mover
                cleared = skirmish.sea and ended(after)[1:] in ((True, False), ())
                figures["takes"] += mass * chance * (captured or cleared)
                standing[theirs.lots, captured] += mass * chance
        answers.append(figures)
        sums = {
            name: figures[name] for name in ("expected_rounds", "attacker_loss", "defender_loss")
        }
    return answers


def raid_figures(attacker, defender, *, value, cash, damage=0, **terms):
    """The same for a raid, with the chance of each ("harm", amount)."""
    given = Terms(**terms)
    skirmish = given.skirmish(attacker, defender)
    game = stage_raid(skirmish, value)
    game.state.cash[skirmish.defender], game.state.damage[TERRITORY] = cash, damage
    game, figures = briefed(game, TERRITORY, given), Counter()
    for after, chance in branches(game):
        tally(figures, game, after, chance)
        paid = cash - after.state.cash[skirmish.defender]
        figures["harm", paid + after.state.damage[TERRITORY] - damage] += chance
    return figures
