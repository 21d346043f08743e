"""A battle's events in the words of a table at which there is only an attacker and a defender."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from fieldpost.dice import HANDS, Hand
from fieldpost.referee import events
from fieldpost.referee.battle.fighting import line_up
from fieldpost.referee.battle.sides import hand_of, unmarked
from fieldpost.referee.events import Event, Shots
from fieldpost.referee.game import Game
from fieldpost.referee.report import sentence
from fieldpost.referee.units import Forces, army_text, forces_of, forces_text

_VOLLEYS = {
    "gun": "the gun fires",
    "bombardment": "ships bombard",
    "submarines": "the {hand}'s submarines fire",
    "surprise": "the {hand} strikes first",
    "main": "the {hand} fires",
}
_CAUSES = {"gun": " to the gun", "cargo": " as cargo", "defenceless": " without a fight"}


class Throw(Struct, frozen=True):
    """The dice of one kind of unit."""

    who: str
    value: int
    faces: list[int]


class Line(Struct, frozen=True, omit_defaults=True):
    kind: Literal["choice", "volley", "news", "outcome"]
    text: str
    hand: Hand | None = None
    throws: tuple[Throw, ...] = ()


def tell(game: Game, happened: Sequence[Event]) -> list[Line]:
    lines: list[Line] = []
    for event in happened:
        if isinstance(event, events.BattleEnded):
            # What follows, such as where fighters land, depends on a board that is not here.
            taken = any(isinstance(later, events.Captured) for later in happened)
            return [*lines, Line("outcome", _outcome(game, event, taken))]
        if isinstance(event, events.Fired):
            lines.append(_volley(event))
        elif not isinstance(event, events.BattleBegan):
            lines.append(Line("news", _news(game, event)))
    return lines


def standing_forces(game: Game) -> str:
    """Who is in the battle and not hit, as `2 inf against 1 inf`."""
    battle = game.turn.battle or line_up(game, game.turn.engagements[0])
    sides = []
    for hand in HANDS:
        units = unmarked(game, battle, hand)
        if hand == "defender" and battle.round == 1:
            units += [unit for unit in game.enemies_in(battle.space) if game.type_of(unit).gun]
        damaged = sum(bool(unit.hits) for unit in units)
        sides.append(_forces(forces_of(units)) + f" ({damaged} damaged)" * bool(damaged))
    return " against ".join(sides)


def _volley(event: events.Fired) -> Line:
    who = _VOLLEYS[event.volley].format(hand=event.hand)
    text = f"Round {event.round}: {who}, {event.hits} hit{'s' * (event.hits != 1)}."
    throws = (Throw(_who(s, event.volley == "gun"), s.value, s.faces) for s in event.shots)
    return Line("volley", text, event.hand, tuple(throws))


def _who(shots: Shots, gun: bool) -> str:
    if not shots.kind:
        certain = shots.hits - sum(face <= shots.value for face in shots.faces)
        return f"{certain} certain" + f", a die at {shots.value}" * bool(shots.faces)
    if gun:
        return f"at {shots.count} {'aircraft' if shots.kind == 'aa' else shots.kind}"
    return f"{shots.count} {shots.kind} at {shots.value}"


def _news(game: Game, event: Event) -> str:
    match event:
        case events.Lost(_, forces, cause):
            losses = (
                f"The {hand} loses {_forces(own)}{_CAUSES.get(cause, '')}."
                for hand in HANDS
                if (own := {p: army for p, army in forces.items() if hand_of(game, p) == hand})
            )
            return " ".join(losses)
        case events.Damaged(_, forces):
            return f"The {hand_of(game, next(iter(forces)))} has {_forces(forces)} damaged."
        case events.Retreated(_, _, army, to):
            return f"The attacker {'retreats' if to else 'breaks off'} with {army_text(army)}."
        case events.Submerged(_, power, count):
            return f"The {hand_of(game, power)} submerges {count} sub."
        case events.Moved(power, army, _, _):
            return f"The {hand_of(game, power)} withdraws {army_text(army)}."
    return sentence(event)


def _outcome(game: Game, end: events.BattleEnded, taken: bool) -> str:
    attackers, defenders = _forces(end.attackers), _forces(end.defenders)
    if taken:
        return f"The attacker takes the territory with {attackers}."
    if end.attackers and end.defenders:
        return f"Neither side can hit the other: {attackers} against {defenders}."
    if end.defenders:
        return f"The defender holds with {defenders}."
    if not end.attackers:
        return "Neither side has a unit left in the battle."
    if game.board[end.space].sea:
        return f"The attacker is left in the sea zone with {attackers}."
    return f"The attacker wins with {attackers}, but has no land unit to take the territory."


def _forces(forces: Forces) -> str:
    """A power is named only to tell it from another."""
    return army_text(*forces.values()) if len(forces) == 1 else forces_text(forces)
