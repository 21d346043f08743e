"""Orders that come as a letter: a whole turn, one of its parts, or a defender's answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from fieldpost.referee.covert import given_this_turn
from fieldpost.referee.game import Game
from fieldpost.referee.live.ledger import Ledger
from fieldpost.referee.live.script import read_script
from fieldpost.referee.live.stored import Stored
from fieldpost.referee.notation import body
from fieldpost.referee.notation.body import Line
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.remarks import is_prose
from fieldpost.referee.notation.text import clean_lines, quoted
from fieldpost.referee.orders import Fight, FightOn, Instruction, Move, Ready, Resign, Special
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable
from fieldpost.tables import Note

_READY = re.compile(r"(?im)^[ \t]*(?:i am |i'm )?ready[.!]?[ \t]*\r?$")
_RESERVATION = re.compile(
    r"(?i)\b(?:check|try|test|draft|plan|would|if|unless|until|yet|not|never|hold|ignore|ask"
    r"|contact|cancel|undo|back|agree|refuse|concede|bid)|n't\b|\bdont\b|\?"
)


@dataclass(frozen=True)
class Letter:
    lines: list[Line]
    replaces: Phase | None
    """From the start of this phase on, it takes the place of orders that are still open."""
    notes: list[Note]

    def open_in(self, ledger: Ledger) -> None:
        if self.replaces:
            ledger.rewind(self.replaces)


def says_ready(text: str) -> bool:
    return bool(_READY.search(text))


def read_letter(game: Game, stored: Stored, seats: Collection[str], text: str) -> Letter:
    question = game.turn.question
    consulted = question.power if question and question.kind == "consult" else ""
    if consulted in seats:
        text = _READY.sub(f"{consulted} is ready", text)
    lines = [_for_this_game(line, stored.terms.game) for line in read_script(game, text)]
    lines, notes = _without_covering_words(game, text, lines)
    replaces, end = None, max(line.number for line in lines)
    heading = body.TurnHeading(game.mover, game.state.round)
    if game.mover in seats and any(line.item == heading for line in lines):
        settled = Game(game.rules, stored.checkpoint or stored.state)
        lines, on_the_copy = _without_what_is_played(settled, stored, lines)
        notes += on_the_copy
        if replaces := _resent(stored, lines):
            notes.append(Note(lines[0].number, f"This replaces your orders from {replaces} on."))
    if consulted in seats and not any(isinstance(line.item, Ready | Resign) for line in lines):
        lines.append(Line(end, Ready(consulted)))
    elif game.mover in seats and _ends_with_battles(lines):
        lines.append(Line(end, _after_the_battles(game, lines)))
    return Letter(lines, replaces, notes)


def _without_covering_words(
    game: Game, text: str, lines: list[Line]
) -> tuple[list[Line], list[Note]]:
    """Sentences above a turn or after its end, unless they could be an order or a reservation."""
    top = next((line.number for line in lines if isinstance(line.item, body.TurnHeading)), 0)
    unread = {line.number for line in lines if isinstance(line.item, Unreadable)}
    foot = max(line.number for line in lines)
    if any(isinstance(line.item, body.Done) for line in lines):
        foot = max((line.number for line in lines if line.number not in unread), default=foot)
    skipped = {
        number: words
        for number, words in clean_lines(text)
        if not top <= number <= foot and number in unread and len(words.split()) > 2
        if is_prose(game.rules, words) and not _RESERVATION.search(words)
    }
    notes = [
        Note(n, f"{quoted(words)} was skipped: it is no order.") for n, words in skipped.items()
    ]
    return [line for line in lines if line.number not in skipped], notes


def _for_this_game(line: Line, number: int) -> Line:
    """A turn that is meant for another game may well be legal in this one."""
    if isinstance(line.item, body.TurnHeading) and line.item.game not in (None, number):
        message = f"This is game {number}, and that turn is headed game {line.item.game}."
        return Line(line.number, Refusal("turn-order", message, line=line.number))
    return line


def _by_section(lines: Sequence[Line]) -> Iterator[tuple[Phase | None, Line]]:
    """The lines of the first turn, with their headings. Those of later turns have none."""
    section, headings = None, 0
    for line in lines:
        headings += isinstance(line.item, body.TurnHeading)
        if isinstance(line.item, body.Section):
            section = line.item.phase
        elif isinstance(line.item, body.Done):
            section = None
        yield section if headings < 2 else None, line


def _without_what_is_played(
    settled: Game, stored: Stored, lines: list[Line]
) -> tuple[list[Line], list[Note]]:
    """By the club's custom, the end of a turn is sent with a copy of its beginning."""
    turn = settled.turn
    over = set(turn.battlefields) - {turn.battle.space if turn.battle else ""}
    # A second wave may attack a space again, and has instructions of its own.
    again = next((line.number for line in lines if _follows_battles(line.item)), inf)
    to_come = {one.space for one in turn.engagements} if turn.second_wave else over

    def is_played(section: Phase | None, line: Line) -> bool:
        item = line.item
        if section is None or isinstance(item, Refusal | Resign):
            return False
        done = over - to_come if line.number > again else over
        fought = isinstance(item, Instruction | Fight) and item.space in done
        rolled = section is Phase.RESEARCH and turn.researched
        if isinstance(item, Special) and not section.before(settled.state.phase):
            return item in (*turn.given, *given_this_turn(settled, stored.secrets))
        return section.before(settled.state.phase) or fought or rolled

    kept, skipped, too_late = [], [], []
    for section, line in _by_section(lines):
        if is_played(section, line):
            skipped.append(line.number)
            if section is Phase.COMBAT_MOVEMENT and (space := _new_target(settled, line.item)):
                words = f"There was no battle in {space} this turn, and none can be added now."
                too_late.append(Note(line.number, words))
        elif (
            section
            or not isinstance(line.item, Claim)
            or settled.state.phase.before(Phase.COMBAT_MOVEMENT)
        ):
            kept.append(line)
    message = "Lines {} to {} belong to a part of the turn that is over, and change nothing."
    skipped.sort()
    notes = [Note(skipped[0], message.format(skipped[0], skipped[-1]))] if skipped else []
    return kept, notes + too_late


def _new_target(game: Game, item: body.Item) -> str | None:
    """Where a move in the copy attacks, if the turn itself did not."""
    if not isinstance(item, Move) or item.mission:
        return None
    space, turn = item.destination, game.turn
    if space in turn.battlefields or any(one.space == space for one in turn.engagements):
        return None
    # Ships may share a sea zone with an enemy without fighting.
    return space if not game.board[space].sea and game.hostile(space) else None


def _resent(stored: Stored, lines: Sequence[Line]) -> Phase | None:
    """The first section that the letter gives again, or that comes before one already given."""
    given = [Phase(entry.section) for one in stored.submissions for entry in one.entries]
    opened = ((phase, line.item) for phase, line in _by_section(lines) if phase)
    # A section that a house rule adds to a phase does not replace the phase's own orders.
    first = next((phase for phase, item in opened if _is_a_phases_heading(item)), None)
    return first if first and given and not given[-1].before(first) else None


def _ends_with_battles(lines: Sequence[Line]) -> bool:
    """Then all are fought, unless the writer steers them round by round."""
    sections = [line.item for line in lines if isinstance(line.item, body.Section | body.Done)]
    steered = any(
        (isinstance(item, Fight) and not item.to_the_end)
        or (isinstance(item, FightOn) and item.round)
        for item in (line.item for line in lines)
    )
    return sections[-1:] == [body.Section(Phase.COMBAT)] and not steered


def _after_the_battles(game: Game, lines: Sequence[Line]) -> body.Section:
    """The heading that fights them. It leaves open any chance to attack again."""
    later = [line.heading for line in game.rules.order_lines if line.heading.after_battles]
    passed_up = (
        game.state.phase is Phase.COMBAT and not game.turn.question and not game.turn.engagements
    )
    had = game.turn.second_wave or any(_follows_battles(line.item) for line in lines)
    if later and not had and not passed_up and not Phase.COMBAT.before(game.state.phase):
        return body.Section(Phase.COMBAT, part=later[0].name, after_battles=True)
    return body.Section(Phase.NONCOMBAT)


def _follows_battles(item: body.Item) -> bool:
    return isinstance(item, body.Section) and item.after_battles


def _is_a_phases_heading(item: body.Item) -> bool:
    return isinstance(item, body.Section) and item.part in ("", "Declare")
