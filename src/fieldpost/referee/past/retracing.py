"""Earlier positions, found by playing stored entries again with the dice that they had."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from fieldpost.dice import HANDS
from fieldpost.dice.renewal import announces_renewal
from fieldpost.dice.sources import KeyedDice, ScriptedDice
from fieldpost.dice.verifiable import Roll
from fieldpost.referee.editions import rules_for
from fieldpost.referee.events import Event
from fieldpost.referee.game import Game
from fieldpost.referee.live.stored import load
from fieldpost.referee.notation import body
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import Begin, EndPhase, LossOrder, Order
from fieldpost.referee.phases.turns import is_unopened
from fieldpost.referee.play import apply
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry


@dataclass(frozen=True)
class Retraced:
    game: Game
    """It has no secrets: those are kept beside a state, and were left in the snapshot."""
    missed: int = 0
    """How many of the last entries it lacks, since today's rules play one of them differently."""


def settled_in(snapshot: bytes) -> Game:
    """The position that a snapshot's locked entries lead to."""
    stored = load(snapshot)
    return Game(rules_for(stored.edition, stored.options), stored.checkpoint or stored.state)


def retrace(game: Game, entries: Sequence[Entry]) -> Retraced:
    for index, entry in enumerate(entries):
        if not (after := _after(game, entry)):
            return Retraced(game, len(entries) - index)
        game = after
    return Retraced(game)


def is_notice(lines: Iterable[str], events: Sequence[object]) -> bool:
    """Whether an entry only tells of a standing order, and moves nothing."""
    return not events and all(line.startswith("Seal ") for line in lines)


def read_entry(rules: Rules, entry: Entry) -> tuple[Order | None, Roll | None]:
    """The order that an entry was written for, and its dice."""
    if entry.correction or is_notice(entry.lines, entry.events) or announces_renewal(entry.lines):
        return None, None
    reader = body.BodyReader(rules, Phase(entry.section))
    items = [line.item for line in reader.read(clean_lines("\n".join(entry.lines)), exported=True)]
    roll = next((item for item in items if isinstance(item, Roll)), None)
    for item in items:
        if isinstance(item, Refusal):
            raise item
        if isinstance(item, Order):
            return item, roll
        if isinstance(item, body.Standing) and item.order.space:
            return LossOrder(item.order.space, item.order.mentions), roll
    if entry.section == Phase.RESEARCH and all(item is roll for item in items):
        return Begin(), roll
    # The end of placing has no line of its own.
    ends = not items or any(isinstance(item, body.Section | body.Done) for item in items)
    return EndPhase() if ends else None, roll


def _after(game: Game, entry: Entry) -> Game | None:
    """None unless the entry's order still causes just what it did then."""
    if entry.correction:
        return None  # Its position is in a snapshot of its own.
    try:
        order, roll = read_entry(game.rules, entry)
        if order is None:
            return game
        if is_unopened(game) and order != Begin():
            game = apply(game, Begin(), KeyedDice(b""))  # It caused nothing, and so left no entry.
        if (game.state.phase, entry.section) == (Phase.PLACING, Phase.INCOME):
            game = apply(game, EndPhase())  # It caused nothing, and so left no entry.
        # The spare die keeps a row from being empty. Using it would change the events.
        faces = {hand: [*(roll.faces[hand] if roll else ()), 1] for hand in HANDS}
        after = apply(game, order, ScriptedDice(faces))
        return after if after.events == msgspec.convert(entry.events, list[Event]) else None
    except (Refusal, ValueError, msgspec.ValidationError):
        return None
