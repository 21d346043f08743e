"""Replaying a record. docs/allied.md gives the format."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fieldpost.allied import opening, play
from fieldpost.allied.events import Step
from fieldpost.allied.notation.head import read_head
from fieldpost.allied.notation.lines import blaming
from fieldpost.allied.notation.outline import Section, outline
from fieldpost.allied.notation.reading import read_lines
from fieldpost.allied.notation.rounds import Script, read_round
from fieldpost.allied.notation.start import start
from fieldpost.allied.state import State
from fieldpost.allied.summary import summary
from fieldpost.refusal import Refusal
from fieldpost.tables import Note


@dataclass(frozen=True)
class Replayed:
    state: State
    """After the last evaluation, and before the next opening."""
    history: tuple[tuple[int, Step], ...]
    """Each deal, opening, renewal, evaluation or agreement, with its round."""
    notes: tuple[Note, ...]
    """What was assumed, and the lines that were rejected."""

    @cached_property
    def position(self) -> dict[str, Any]:
        """What `fieldpost referee --json` prints."""
        return summary(self.state, self.history)


def replay(text: str) -> Replayed:
    head, sections = outline(text)
    notes: list[Note] = []
    first = start(read_head(head), sections[0].number if sections else None, notes)
    history = [(first.state.round, first)]
    for section in sections:
        state = history[-1][1].state
        with blaming(section.line):
            history += ((state.round, step) for step in _play(state, section))
        rejected = (one for one in history[-1][1].outcomes if one.status == "rejected")
        notes += (Note(one.line, f"This line is rejected. {one.reason}") for one in rejected)
    notes.sort(key=lambda note: note.line)
    return Replayed(history[-1][1].state, tuple(history), tuple(notes))


def _play(state: State, section: Section) -> list[Step]:
    play.check_running(state)
    if renewal := section.renewal:
        for number, text in section.lines:
            if not text.startswith(("//", "#")):
                raise Refusal("round-order", "A round's heading follows a renewal.", line=number)
        opened = opening.open_round(state)
        renewed = opening.reseed(opened.state, renewal.seed, renewal.number)
        return [Step(renewed.state, (*opened.events, *renewed.events))]
    if section.draw:
        drawn = play.agree_draw(state)
        for number, text in section.lines:
            if not text.startswith(("//", "#")):
                with blaming(number):
                    play.check_running(drawn.state)
        return [drawn]
    if section.number not in (None, state.round):
        raise Refusal("round-order", f"Round {state.round} comes next, not {section.number}.")
    script = read_round(state, section.lines)
    opened = _open(state, script)
    orders = {name: read_lines(opened.state, name, own) for name, own in script.orders.items()}
    return [opened, play.evaluate(opened.state, orders)]


def _open(state: State, script: Script) -> Step:
    if not script.event:
        return opening.open_round(state)
    if not state.round or state.event:
        message = "Round 0 has no event." if not state.round else "The head has named the event."
        raise Refusal("round-event", message, line=script.event_line)
    revealed = opening.reveal(state, script.event)
    return revealed if state.opened else opening.draw(revealed)
