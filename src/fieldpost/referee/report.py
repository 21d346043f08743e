"""Events in plain words."""

from fieldpost.referee import events
from fieldpost.referee.events import Event, Fired, Shots
from fieldpost.referee.game import Game
from fieldpost.referee.state import Phase
from fieldpost.referee.units import army_text, forces_text

_VOLLEYS = {
    ("gun", "defender"): "The gun fires",
    ("bombardment", "attacker"): "Ships bombard",
    ("submarines", "attacker"): "Attacking submarines fire",
    ("submarines", "defender"): "Defending submarines fire",
    ("surprise", "attacker"): "Attackers strike first",
    ("surprise", "defender"): "Defenders strike first",
    ("main", "attacker"): "Attackers fire",
    ("main", "defender"): "Defenders fire",
}
_MOVES = {
    "move": "to",
    "board": "to board in",
    "land": "to land in",
    "raid": "to raid",
    "escort": "to escort the raid on",
    "drop": "to drop on",
}
_LOSSES = {
    "battle": "Lost",
    "gun": "Shot down",
    "cargo": "Sunk as cargo",
    "defenceless": "Sunk without a fight",
    "demolished": "Demolished",
    "surrendered": "Surrendered",
    "no-landing": "Lost with nowhere to land",
}


def status(game: Game) -> str:
    state = game.state
    if state.winner:
        return f"Won by the {state.winner}"
    if state.phase is Phase.BID:
        return f"{next(iter(state.bids))} {game.rules.bid_name}"
    return f"Round {state.round}, {state.power}: {state.phase}"


def sentence(event: Event) -> str:  # noqa: C901 - one case for each event
    match event:
        case events.TurnBegan(power, number):
            return f"{power} begins turn {number}."
        case events.Kept(power, cash):
            return f"{power} keeps {_count(cash, 'IPC')}."
        case events.Researched(power, technology, faces, found, _):
            result = "a breakthrough" if found else "no breakthrough"
            return f"{power} rolls {_faces(faces)} for {technology or 'research'}: {result}."
        case events.Discovered(power, technology, faces):
            return f"{power} rolls {_faces(faces)} on the chart, and discovers {technology}."
        case events.Paid(power, cash, reason):
            return _stop(
                f"{power} {'pays' if cash < 0 else 'gets'} {_count(abs(cash), 'IPC')} for {reason}"
            )
        case events.Converted(power, forces, space):
            return _stop(f"{power} takes over {forces_text(forces)} in {space}")
        case events.Refitted(power, space, before, after):
            return f"{power} turns {army_text(before)} in {space} into {army_text(after)}."
        case events.Announced(text) | events.Declined(_, text):
            return text
        case events.Moved(power, army, route, "withdraw"):
            return f"{power} withdraws {army_text(army)} to {route[-1]}."
        case events.Moved(power, army, route, "assist"):
            return f"{power} sends {army_text(army)} from {route[0]} to defend {route[-1]} too."
        case events.Bought(power, army, cost):
            return f"{power} buys {army_text(army)} for {cost} IPCs."
        case events.Moved(power, army, route, "divert"):
            return f"{power} lands {army_text(army)} from {route[0]} in {route[-1]}."
        case events.Moved(power, army, route, how, ally):
            who = forces_text({power: army}) if ally else army_text(army)
            via = f" via {', '.join(route[1:-1])}" if len(route) > 2 else ""
            return _stop(f"{who} from {route[0]} {_MOVES[how]} {route[-1]}{via}")
        case events.RocketAimed(_, origin, target):
            return _stop(f"A rocket in {origin} is aimed at {target}")
        case events.BattleBegan(space, attackers, defenders):
            return f"Battle in {space}: {forces_text(attackers)} against {forces_text(defenders)}."
        case events.Fired():
            return _fired(event)
        case events.Damaged(_, forces):
            return f"Damaged: {forces_text(forces)}."
        case events.Lost(space, forces, cause):
            where = f" in {space}" if cause in ("no-landing", "demolished", "surrendered") else ""
            return f"{_LOSSES[cause]}{where}: {forces_text(forces)}."
        case events.Retreated(space, power, army, to):
            way = f"retreats to {to}" if to else f"breaks off over {space}"
            return f"{power} {way} with {army_text(army)}."
        case events.Submerged(_, power, count):
            return f"{power} submerges {count} sub."
        case events.BattleEnded(space, rounds, attackers, defenders):
            left = forces_text({**attackers, **defenders})
            return f"The battle in {space} ends after {_count(rounds, 'round')}. Left: {left}."
        case events.Bombed(space, _, by, faces, 0, damage) if damage:
            return f"The {by} on {space} rolls {_faces(faces)}: {damage} damage."
        case events.Bombed(space, _, by, faces, 0, _):
            return f"The {by} on {space} rolls {_faces(faces)}, and does no more harm."
        case events.Bombed(space, victim, by, faces, cash, damage) if damage:
            harm = f"{damage} damage, and {victim} pays {_count(cash, 'IPC')}"
            return f"The {by} on {space} rolls {_faces(faces)}: {harm}."
        case events.Bombed(space, victim, by, faces, cash, _):
            return (
                f"The {by} on {space} rolls {_faces(faces)}: {victim} pays {_count(cash, 'IPC')}."
            )
        case events.Captured(space, by, owner):
            return _stop(
                f"{by} takes {space}" if by == owner else f"{by} frees {space} for {owner}"
            )
        case events.Returned(space, owner):
            return f"{space} returns to {owner}."
        case events.Plundered(power, victim, cash):
            return f"{power} seizes {victim}'s {_count(cash, 'IPC')}."
        case events.Placed(power, army, space):
            return _stop(f"{power} places {army_text(army)} in {space}")
        case events.Forfeited(power, army):
            return f"{power} loses {army_text(army)}, bought but not placed."
        case events.Collected(power, income, cash):
            return f"{power} collects {_count(income, 'IPC')} and has {cash}."
        case events.Won(side, reason):
            return f"Victory for the {side}, {reason}."
    raise AssertionError(event)


def _fired(event: Fired) -> str:
    who = _VOLLEYS[event.volley, event.hand]
    when = f"Round {event.round}: " if event.round else f"Over {event.space}: "
    shots = "; ".join(_shots(group, event.volley == "gun") for group in event.shots)
    return f"{when}{who[0].lower()}{who[1:]} ({shots}): {_count(event.hits, 'hit')}."


def _shots(shots: Shots, gun: bool) -> str:
    if shots.kind:
        who = (
            f"at {shots.count} {'aircraft' if shots.kind == 'aa' else shots.kind}"
            if gun
            else f"{shots.count} {shots.kind} at {shots.value}"
        )
        return f"{who}: {_faces(shots.faces)}"
    certain = shots.hits - sum(face <= shots.value for face in shots.faces)
    chance = f", a die at {shots.value}: {_faces(shots.faces)}" if shots.faces else ""
    return f"{certain} certain{chance}"


def _faces(faces: list[int]) -> str:
    return " ".join(map(str, faces))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _stop(text: str) -> str:
    """Karelia S.S.R. brings its own full stop."""
    return text.removesuffix(".") + "."
