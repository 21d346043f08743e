"""Corrections at a live table. They roll nothing, so one can be tried before it is agreed."""

from collections.abc import Iterator, Sequence
from itertools import chain

import msgspec
from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.events import Announced, Event, TurnBegan
from fieldpost.referee.game import Game
from fieldpost.referee.live import course
from fieldpost.referee.live.entries import notice
from fieldpost.referee.notation.corrections import write_edit, write_take_back
from fieldpost.referee.notation.edits import edited, write_changes, write_space
from fieldpost.referee.notation.spelling import Forgiving
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.points import page
from fieldpost.referee.records import replay
from fieldpost.referee.report import sentence, status
from fieldpost.referee.units import army_text
from fieldpost.refusal import Refusal
from fieldpost.tables import (
    MAX_SUBMISSION_CHARACTERS,
    Corrected,
    Correction,
    Difference,
    Entry,
    Point,
)


class Corrector:
    """For a game whose record is `head` and `entries`, of which the first so many are locked."""

    def __init__(self, game: Game, head: list[str], entries: Sequence[Entry], locked: int) -> None:
        self._game, self._head, self._entries = game, head, entries
        self._points = course.points(game.rules, entries[:locked])
        self._number = 1 + sum(bool(entry.correction) for entry in entries)

    def make(self, wanted: Correction) -> tuple[Game, Entry]:
        if self._game.state.winner:
            raise Refusal("game-over", "The game is over. Only a ruling changes its result.")
        if self._number > limits.CORRECTIONS:
            raise Refusal("limit", f"A game has at most {limits.CORRECTIONS} corrections.")
        return self._go_back(self._point(wanted)) if wanted.entry else self._edit(wanted.edit)

    def is_final(self, wanted: Correction, after: Game) -> bool:
        """An edit is, if it changes anything that is still as it was in the final position."""
        if wanted.entry:
            return self._point(wanted).final
        if not any(point.final for point in self._points):
            return False
        first_open = next((p for p in self._points if not p.final and not p.round), None)
        final = self._go_back(first_open)[0] if first_open else self._game
        since = {one.subject for one in differences(final, self._game)}
        return any(one.subject not in since for one in differences(self._game, after))

    def _point(self, wanted: Correction) -> Point:
        for point in self._points:
            if (point.entry, point.round) == (wanted.entry, wanted.round):
                return point
        raise Refusal("correction", "The game as it now stands has no such order or round.")

    def _go_back(self, point: Point) -> tuple[Game, Entry]:
        """The position is the one that the record replays to, so the two cannot differ."""
        count = sum(1 for _ in clean_lines("\n".join(_lines(self._entries[point.entry - 1 :]))))
        lines = write_take_back(self._number, count, point.round)
        game = replay("\n".join([*self._head, *_lines(self._entries), *lines, "Pause"])).game
        if point.round:
            words = f"{point.words}, {point.chapter}, and all after it, is rolled again."
        elif earlier := self._entries[point.entry - 1].correction:
            words = f"Play goes back to where it was before correction {earlier.number}."
        else:
            words = f"Play goes back to {point.chapter}, before “{point.words.rstrip('.')}”."
        first = course.first_undone(self._entries, point.entry)
        kept = [event for event in game.events if not isinstance(event, TurnBegan | Announced)]
        more: list[Event] = [Announced("This much stands:"), *kept] if point.round and kept else []
        return game, _entry(game, lines, Corrected(self._number, first, point.round), words, more)

    def _edit(self, text: str) -> tuple[Game, Entry]:
        if len(text) > MAX_SUBMISSION_CHARACTERS:
            raise Refusal("limit", f"An edit has at most {MAX_SUBMISSION_CHARACTERS:,} characters.")
        with Forgiving():
            changes = write_changes(self._game, edited(self._game, clean_lines(text)))
        if not changes:
            raise Refusal("correction", "That edit leaves the position as it is.")
        # The record gets our words for it, never the member's, and the game follows the record.
        lines = write_edit(self._number, changes)
        if any(len(line) > limits.ORDER_CHARACTERS for line in lines):
            raise Refusal("limit", "That is too much in one space for a line of the record.")
        game = edited(self._game, enumerate(changes, 1))
        told = [
            Announced(f"{one.subject}: {one.before} → {one.after}.")
            for one in differences(self._game, game)
        ]
        return game, _entry(game, lines, Corrected(self._number), "The position is edited.", told)


def _entry(
    game: Game, lines: list[str], what: Corrected, words: str, more: Sequence[Event]
) -> Entry:
    """It belongs to the turn and phase in which play goes on."""
    events = [Announced(f"Correction {what.number}: {words}"), *more]
    return replace(
        notice(game, game.mover, tuple(lines), *map(sentence, events)),
        events=tuple(msgspec.json.decode(msgspec.json.encode(events))),
        correction=what,
    )


def differences(before: Game, after: Game) -> tuple[Difference, ...]:
    pairs = zip(_facts(before), _facts(after), strict=True)
    facts = [Difference(subject, old, new) for (subject, old), (_, new) in pairs]
    facts.append(
        Difference("House rules", _status_only(before, after), _status_only(after, before))
    )
    return tuple(fact for fact in facts if fact.before != fact.after)


def _status_only(game: Game, other: Game) -> str:
    """What house rules say of one position, and not of the other."""
    ours, theirs = ([s for hook in page.status(g) for s in hook(g)] for g in (game, other))
    return " ".join(said for said in ours if said not in theirs).removesuffix(".") or "nothing"


def _facts(game: Game) -> Iterator[tuple[str, str]]:
    state, battle = game.state, game.turn.battle
    yield "Play", status(game) + (f", round {battle.round} in {battle.space}" if battle else "")
    for space in game.rules.board.spaces | game.board.sites:
        yield space, write_space(game, space, decks=False)
    for power in game.rules.powers:
        yield f"Cash of {power}", str(state.cash[power])
        yield f"Technology of {power}", ", ".join(sorted(state.technology[power])) or "none"
        yield f"Research tokens of {power}", str(state.tokens.get(power, 0))
        yield f"Still to place for {power}", army_text(state.reserves.get(power, {}))
        yield f"Advantages of {power}", ", ".join(sorted(state.perks.get(power, ()))) or "none"


def _lines(entries: Sequence[Entry]) -> Iterator[str]:
    return chain.from_iterable(entry.lines for entry in entries)
