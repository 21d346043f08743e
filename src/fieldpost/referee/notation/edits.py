"""Changes to a position, written as in a record's head."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from fieldpost.referee.annexes import require_sheltered
from fieldpost.referee.game import Game
from fieldpost.referee.movement.command import keep_commanders
from fieldpost.referee.notation.armies import write_lots
from fieldpost.referee.notation.head import set_cash
from fieldpost.referee.notation.names import read_space, read_technology, split_power
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.orders import Lot
from fieldpost.referee.setup import set_space
from fieldpost.referee.state import Phase
from fieldpost.referee.units import Unit, forces_of
from fieldpost.refusal import Refusal, Unreadable

_KEY = re.compile(r"(?:(position|cash|tech(?:nology)?) ?: ?)?(.*)", re.I)


def may_be_edited(game: Game) -> bool:
    """Once a unit has moved, the turn remembers routes and battles that an edit would falsify."""
    phase, turn = game.state.phase, game.turn
    return phase is not Phase.BID and phase.before(Phase.COMBAT) and not (turn.legs or turn.rockets)


def edited(game: Game, lines: Iterable[tuple[int, str]]) -> Game:
    """A space's line replaces its units, and a power's technologies replace those that it had."""
    if not may_be_edited(game):
        raise Refusal(
            "correction",
            "A position is edited at the start of a turn, before any unit has moved. Wait for "
            "the next turn, or take this one's moves back first.",
        )
    draft, spaces, learnt = game.draft(), dict[str, int](), dict[str, tuple[str, ...]]()
    for number, line in lines:
        found = _KEY.fullmatch(line)
        assert found, "any line fits"
        key, value = (found[1] or "position").lower(), found[2]
        try:
            if key == "cash":
                set_cash(draft, value)
            elif key != "position":
                _read_technology(draft, value, learnt)
            elif value:
                spaces[_edit_space(draft, value, spaces)] = number
        except Refusal as refusal:
            refusal.line = number
            raise
    for space, number in reversed(spaces.items()):
        try:
            require_sheltered(draft, space)
        except Refusal as refusal:
            refusal.line = number
            raise
    draft.state.technology |= learnt
    turn, held = draft.turn, draft.state.technology[draft.mover]
    turn.breakthroughs = tuple(name for name in turn.breakthroughs if name not in held)
    turn.hostile_zones = draft.hostile_zones()
    return draft.draft()


def write_changes(before: Game, after: Game) -> list[str]:
    """The edit that leads from one to the other, in our own words."""
    old, new = before.state, after.state
    lines = [
        f"{space}: {write_space(after, space)}"
        for space in before.board.spaces | after.board.spaces
        if write_space(before, space, decks=False) != write_space(after, space, decks=False)
    ]
    for power in before.rules.powers:
        if old.cash[power] != new.cash[power]:
            lines.append(f"Cash: {power} {new.cash[power]}")
        if set(old.technology[power]) != set(new.technology[power]):
            lines.append(f"Technology: {power} {', '.join(new.technology[power]) or 'none'}")
    return lines


def write_space(game: Game, space: str, *, decks: bool = True) -> str:
    """Without `decks`, fighters are listed beside their carriers."""
    state, units = game.state, game.units_in(space)
    stowed = [u for u in units if u.aboard and (decks or game.type_of(u).domain == "land")]
    loose = [unit for unit in units if unit not in stowed]
    parts = [f"owner {state.owners[space]}"] if space in state.owners else []
    for power in game.rules.powers:
        lots = Counter(_lot(unit, stowed) for unit in loose if unit.power == power)
        counted = [_counted(game, space, lot, count) for lot, count in lots.items()]
        if counted:
            kinds = list(game.rules.units)
            counted.sort(key=lambda lot: (kinds.index(lot.kind), write_lots([lot])))
            parts.append(f"{power} {write_lots(counted)}")
    if damage := state.damage.get(space):
        parts.append(f"damage {damage}")
    return "; ".join(parts) or "empty"


def _lot(unit: Unit, stowed: list[Unit]) -> Lot:
    aboard = forces_of(item for item in stowed if item.aboard == unit.id)
    cargo = tuple(Lot(n, kind, p) for p in sorted(aboard) for kind, n in aboard[p].items())
    return Lot(1, unit.kind, cargo=cargo or None, damaged=bool(unit.hits))


def _counted(game: Game, space: str, lot: Lot, count: int) -> Lot:
    annex = game.rules.units[lot.kind].annex
    facing = game.board[annex.format(space)].faces if annex else None
    return Lot(count, lot.kind, None, lot.cargo, lot.damaged, facing)


def _edit_space(game: Game, text: str, done: Container[str]) -> str:
    where, colon, what = text.partition(":")
    if not colon:
        raise Unreadable(
            "record-position",
            f"{quoted(text)} is not a space and its units, such as `Libya: Germany 2 inf`, "
            "nor `Cash:` or `Technology:`.",
        )
    if (space := read_space(game.rules, where)) in done:
        raise Refusal("record-position", f"{space} is listed twice. Give it one line.")
    if any(unit.id in game.turn.journeys for unit in game.units_in(space)):
        raise Refusal(
            "correction", f"Units in {space} have acted in this turn. Edit it in the next."
        )
    owner = game.state.owners.get(space)
    game.state.damage.pop(space, None)
    before = game.units_in(space)
    set_space(game, space, what)
    keep_commanders(game, space, before)
    if lasting := game.state.lasting_damage.get(space):
        left = min(lasting, game.state.damage.get(space, 0))
        game.state.lasting_damage = {**game.state.lasting_damage, space: left}
    if owner != (owner := game.state.owners.get(space)):
        conquests = game.turn.partners_conquests
        game.turn.partners_conquests = {at: was for at, was in conquests.items() if at != space}
    if game.board[space].sea:
        # As at the start of any turn, the mover's fighters fly by their own orders.
        flying = [unit for unit in game.own_in(space) if game.type_of(unit).domain == "air"]
        game.alter(space, flying, aboard=None)
    elif stray := next((u for u in game.units_in(space) if game.at_war(owner, u.power)), None):
        raise Refusal(
            "record-position",
            f"{stray.power} cannot stand in {space} while {owner} holds it. "
            f"Begin with `owner {stray.power};` to hand it over.",
        )
    return space


def _read_technology(game: Game, text: str, learnt: dict[str, tuple[str, ...]]) -> None:
    power = None
    for item in filter(str.strip, re.split("[,;]", text)):
        named, name = split_power(game.rules, item.strip())
        if not (power := named or power):
            raise Unreadable("record-head", "Write the power first: `Technology: Germany rockets`.")
        found = () if name.lower() == "none" else (read_technology(game.rules, name),)
        learnt[power] = tuple(dict.fromkeys((*learnt.get(power, ()), *found)))
