"""The prompts of the combat phase."""

from collections.abc import Hashable, Iterator
from itertools import product

from fieldpost.referee import orders
from fieldpost.referee.battle.bombardment import most_ships, promised_ships, ready_ships
from fieldpost.referee.battle.diversions import homeless, refuges
from fieldpost.referee.battle.escape import able_to_escape, bolt_holes
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.losses import by_default, caps, suggestion, worth_telling_apart
from fieldpost.referee.battle.raids import could_intercept, interception, possible_flights
from fieldpost.referee.battle.retreat import cannot_retreat, free_to_go, retreats, ways_back
from fieldpost.referee.battle.schedule import open_to_fight
from fieldpost.referee.battle.sides import attackers_in, defenders_in, plans, raiders_in
from fieldpost.referee.game import Game
from fieldpost.referee.live.prompts import (
    Cap,
    Casualty,
    Choice,
    ChoicePrompt,
    CombatPrompt,
    ConsultPrompt,
    Fight,
    LossesPrompt,
    LossOrderPrompt,
    Prompt,
    choice,
)
from fieldpost.referee.movement import overflights
from fieldpost.referee.notation.armies import write_lots
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.orders import Lot, Mention, lots_in
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Battle, Engagement, Question
from fieldpost.referee.units import Unit, army_of, army_text, forces_of, units_text


def combat_prompt(game: Game) -> Prompt:
    if game.turn.question:
        return _question(game, game.turn.question)
    ready = open_to_fight(game)
    waiting = dict.fromkeys([*ready, *game.turn.engagements])
    return CombatPrompt([_fight(game, one, one in ready) for one in waiting])


def _fight(game: Game, engagement: Engagement, ready: bool) -> Fight:
    kind, space = engagement.kind, engagement.space
    if kind in ("rocket", "raid"):
        raiders = forces_of(raiders_in(game, space)) if kind == "raid" else {}
        opposed = kind == "raid" and game.rules.raids.escorts
        targets = forces_of(
            unit
            for unit in game.enemies_in(space)
            if not game.type_of(unit).fights or (opposed and game.type_of(unit).intercept)
        )
        first = next((one for one in open_to_fight(game) if one.space == space), None)
        go = choice("Launch the rocket" if kind == "rocket" else "Bomb", orders.Fight(space))
        return Fight(kind, space, raiders, targets, {}, [go] if first == engagement else [])
    at_sea = [u for zone in engagement.zones for u in game.own_in(zone) if u.aboard]
    guns = [unit for unit in game.enemies_in(space) if game.type_of(unit).gun and not unit.aboard]
    return Fight(
        kind,
        space,
        forces_of(attackers_in(game, space)),
        forces_of(defenders_in(game, space) + guns),
        army_of(unit for unit in at_sea if game.journey(unit).landing == space),
        _openings(game, engagement) if ready else [],
    )


def _openings(game: Game, engagement: Engagement) -> list[Choice]:
    space, battle = engagement.space, line_up(game, engagement)
    begin = orders.Fight(space)
    choices = [choice("Fight", begin), choice("Fight to the end", orders.Fight(space, True))]
    if engagement.optional:
        armed = any(game.movers_type(kind).attack for kind in battle.attacking)
        label = "Ignore them" if engagement.kind == "sea" else "Do not attack"
        ignore = choice(label, orders.Engage(space, attack=False))
        choices *= armed
        choices.insert(0 if engagement.optional == "ignore" else len(choices), ignore)
    if game.rules.submarines.escape_before_round_1:
        for count in range(len(able_to_escape(game, battle, game.mover)), 0, -1):
            choices.append(
                choice(
                    f"Submerge {count} sub before any shot", orders.Submerge(space, 0, count), begin
                )
            )
    ships = [ship for zone in engagement.zones for ship in ready_ships(game, zone, space)]
    free = [ship for ship in ships if ship not in promised_ships(game)][: most_ships(game, battle)]
    if free and battle.ashore and not plans(game, space, game.mover, orders.Bombard):
        choices.append(choice("Fight without bombarding", orders.Bombard(space), begin))
        for count in range(1, len(free)):
            some = lots_in(army_of(free[:count]))
            label = f"Bombard with only {units_text(free[:count])}"
            choices.append(choice(label, orders.Bombard(space, some), begin))
    return choices


def _question(game: Game, question: Question) -> Prompt:
    space, battle = question.space, game.turn.battle
    power = None if question.power == game.mover else question.power
    if question.kind == "consult":
        attacked = ", ".join(dict.fromkeys(one.space for one in game.turn.engagements))
        text = f"{game.mover} attacks {attacked}. Give your standing orders before any die."
        ready = choice("I am ready", orders.Ready(question.power))
        attend = write_standing_order(game.rules, StandingOrder("attend", None, this_turn=True))
        return ConsultPrompt(
            game.turn.engagements[0].space,
            text,
            [ready, Choice("Ask me in each battle", f"{attend}\n{ready.orders}")],
            attacks=[_fight(game, one, ready=False) for one in game.turn.engagements],
        )
    if question.kind == "flak":
        losses = [
            choice(
                f"Lose 1 {unit.kind} bound for {goal}",
                orders.Lose(space, (Lot(1, unit.kind),), (orders.Pin(unit.id),)),
                space=goal,
            )
            for goal, unit in overflights.choices(game)
        ]
        return ChoicePrompt(space, f"The gun in {space} has hit an aircraft on its way.", losses)
    if not battle:
        fighters = units_text(homeless(game, space, question.power))
        choices = [
            choice(f"Land in {refuge}", orders.Divert(space, refuge, power), space=refuge)
            for refuge in refuges(game, space, question.power)
        ]
        text = f"{fighters} in {space} must find a place to land."
        return ChoicePrompt(space, text, choices, on_map=True)
    if question.kind == "loss-order":
        return _loss_order(game, battle)
    if question.kind == "losses":
        return _losses(game, battle, power)
    if question.kind == "intercept":
        flights = possible_flights(could_intercept(game, space, question.power))
        choices = [
            choice(
                f"Intercept with {units_text(flight)}" if flight else "Stay on the ground",
                interception(space, flight, power),
                count=len(flight) if {unit.kind for unit in flight} == {"ftr"} else None,
            )
            for flight in ([], *flights)
        ]
        raiders = army_text(battle.attacking)
        return ChoicePrompt(
            space, f"{space} is raided by {raiders}. Interceptors join no other battle.", choices
        )
    return _staying_or_going(game, battle, question, power)


def _staying_or_going(game: Game, battle: Battle, question: Question, power: str | None) -> Prompt:
    space, after = battle.space, question.round
    rest = orders.FightOn(space, None, power) if power else orders.Fight(space, to_the_end=True)
    choices = [
        choice("Fight on", orders.FightOn(space, after, power)),
        choice("Fight to the end", rest),
    ]
    for to in retreats(game, battle) if question.kind == "retreat" else ():
        label = f"Retreat to {to}" if to else "Withdraw the aircraft"
        choices.append(choice(label, orders.Retreat(space, after, to), space=to))
    if question.kind == "retreat" and game.rules.retreats.in_part:
        choices += _partial_retreats(game, battle, after)
    for count in range(len(able_to_escape(game, battle, question.power)), 0, -1):
        if game.rules.submarines.escape == "submerge":
            dive = orders.Submerge(space, after, count, power)
            choices.append(choice(f"Submerge {count} sub", dive, count=count))
            continue
        for to in bolt_holes(game, battle, question.power):
            leave = orders.Withdraw(space, after, count, to, power)
            choices.append(choice(f"Withdraw {count} sub to {to}", leave, space=to, count=count))
    text = f"Round {after} in {space} is over."
    if not after or battle.marked:
        text = f"Your submarines in {space} may submerge instead of firing."
    return ChoicePrompt(space, text, choices)


def _partial_retreats(game: Game, battle: Battle, after: int) -> Iterator[Choice]:
    """One kind at a time. The question is put again after each."""
    aircraft, others = free_to_go(game, battle)
    for units, ways in ((others, ways_back(game, battle)), (aircraft, [None])):
        forces = forces_of(units)
        for to, (power, army) in product(ways, forces.items()):
            for kind, there in army.items():
                for count in range(min(there, len(battle.sides["attacker"]) - 1), 0, -1):
                    part = (Lot(count, kind, power if len(forces) > 1 else None),)
                    order = orders.Retreat(battle.space, after, to, units=part)
                    label = f"Retreat {write_lots(part)}" + (f" to {to}" if to else "")
                    if not cannot_retreat(game, battle, order):
                        yield choice(label, order, space=to, count=count)


def _loss_order(game: Game, battle: Battle) -> LossOrderPrompt:
    space, power = battle.space, battle.commander
    defenders = by_default(game, battle, "defender")
    submarines = []
    if any(game.type_of(unit).submarine and unit.power == power for unit in defenders):
        way = game.rules.submarines.escape
        leave = (
            orders.Submerge(space, 1, power=power)
            if way == "submerge"
            else orders.Withdraw(space, 1, power=power)
        )
        submarines = [
            choice(f"{way.capitalize()} at the next chance", leave),
            choice(f"Never {way}", orders.FightOn(space, None, power)),
        ]
    return LossOrderPrompt(
        space,
        f"{space}: {power} OOL = ",
        [Mention(unit.kind, unit.power) for unit in defenders],
        [
            choice("Cheapest first", orders.LossOrder(space, (), power)),
            choice("Ask me in each round", orders.LossOrder(space, None, power)),
        ],
        submarines,
    )


def _losses(game: Game, battle: Battle, power: str | None) -> LossesPrompt:
    space = battle.space
    targets, usual, _ = suggestion(game, battle)
    groups: dict[Hashable, list[Unit]] = {}
    for unit in targets:
        groups.setdefault(worth_telling_apart(game, unit, space), []).append(unit)
    casualties = [
        Casualty(
            units[0].kind,
            units[0].power,
            [unit.id for unit in units],
            units_text(cargo) if (cargo := game.cargo_of(units[0], space)) else "",
            sum(unit in usual for unit in units),
        )
        for units in groups.values()
    ]
    always = choice("Cheapest first from now on", orders.LossOrder(space, (), power))
    prefix = f"{space}: {f'{power} ' if power else ''}lose "
    return LossesPrompt(
        space, prefix, len(usual), casualties, [Cap(*cap) for cap in caps(game, battle)], [always]
    )
