"""Replaying a record."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from fieldpost.dice import HANDS, Hand
from fieldpost.dice.renewal import Renewal
from fieldpost.dice.sources import DiceQueues, KeyedDice, ScriptedDice
from fieldpost.dice.verifiable import Roll
from fieldpost.referee.covert import revelation
from fieldpost.referee.events import Announced, Event, TurnBegan
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import has_begun, require_open
from fieldpost.referee.notation import body
from fieldpost.referee.notation.body import BodyReader, Item, Line, check_length
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.corrections import read_export
from fieldpost.referee.notation.edits import edited
from fieldpost.referee.notation.head import Head, read_head
from fieldpost.referee.notation.headings import begins_body
from fieldpost.referee.notation.items import Bookmark, Correction, Edit, Note, Reroll
from fieldpost.referee.notation.seals import Opened, Sealed
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import (
    Begin,
    Bid,
    EndPhase,
    GoFirst,
    Invoke,
    Keep,
    LossOrder,
    Order,
    Pass,
    PayOil,
    Resign,
)
from fieldpost.referee.phases.declarations import may_go_first
from fieldpost.referee.phases.turns import is_unopened
from fieldpost.referee.play import apply, require_unfinished
from fieldpost.referee.rerolls import up_to_round
from fieldpost.referee.search import Search
from fieldpost.referee.standing import (
    StandingOrder,
    StandingOrders,
    amended,
    default_answer,
    givers,
    next_by_default,
    unasked_answer,
)
from fieldpost.referee.state import Phase
from fieldpost.referee.summary import summary
from fieldpost.referee.unsealing import Known, with_seals_opened
from fieldpost.refusal import Refusal, Unreadable

PATIENCE = 3_000
"""Orders to try again in one turn, with other units, before it is refused."""

Happening = tuple[Phase, Event]


@dataclass(frozen=True)
class Replayed:
    game: Game
    history: list[Happening]
    notes: list[Note]
    """Misspellings that were read, lines that were skipped, and totals that do not agree."""

    @property
    def position(self) -> dict[str, Any]:
        """As `fieldpost referee --json` prints it."""
        return summary(self.game)


class _Stop:
    """The end of the record, which closes the section that it stops in."""


_Step = tuple[int, Item | _Stop, tuple[str, ...]]
"""A line's number, what it was read as, and its notes."""


def replay(text: str, notes: list[Note] | None = None) -> Replayed:
    """Play a whole record. A `Refusal` names the first line that is unreadable or illegal.

    Whoever wants the notes on a record even if it is refused passes a list for them.
    """
    notes = [] if notes is None else notes
    lines = clean_lines(text)
    head_lines = []
    for number, line in lines:
        if begins_body(line):
            lines = chain([(number, line)], lines)
            break
        head_lines.append((number, line))
        check_length(len(head_lines), number)
    head = read_head(head_lines, notes)
    rules = head.game.rules
    reader = BodyReader(rules, Phase.RESEARCH)
    script = list(read_export(rules, lines) if head.rolled else reader.read(lines))
    script = with_seals_opened(rules, script)
    known = Known(head.secrets, head.die_keys)
    progress = _Progress(head.game, _dice(head, script, text), head.standing, known, head.rolled)
    history = [(Phase.BID, event) for event in head.game.events]
    for turn in _turns(script):
        items = [item for _, item, _ in turn]
        search = Search(items, _advance, lambda progress: progress.game, PATIENCE)
        attempt = search.run(progress)
        notes += sorted(_notes(head, turn, attempt.trail), key=lambda note: note.line)
        if refusal := attempt.refusal:
            endless = refusal.rule == "dice-endless"
            refusal.line = (endless and head.dice_line) or turn[attempt.culprit][0]
            raise refusal
        history += chain.from_iterable(progress.news for progress in attempt.trail[1:])
        progress = attempt.trail[-1]
    return Replayed(progress.game, history, notes)


def _notes(head: Head, turn: list[_Step], trail: list["_Progress"]) -> Iterator[Note]:
    """As far as the turn was played. `trail` has the progress before each of its lines."""
    for (line, item, assumed), progress in zip(turn, trail, strict=False):
        yield from (Note(line, words) for words in assumed)
        if isinstance(item, Claim) and (mismatch := item.mismatch(progress.game)):
            yield Note(line, mismatch)
        stated = item.game if isinstance(item, body.TurnHeading) else None
        if None not in (head.number, stated) and stated != head.number:
            yield Note(line, f"This is game {head.number}, not {stated}.")


def _turns(script: list[Line]) -> Iterator[list[_Step]]:
    """The lines of each turn. The next turn's heading finishes one, as `Done` does."""
    turn: list[_Step] = []
    for line in script:
        if isinstance(line.item, body.TurnHeading) and turn:
            yield [*turn, (line.number, line.item, line.notes)]
            turn = []
        else:
            turn.append((line.number, line.item, line.notes))
    if script:
        yield [*turn, (max(line.number for line in script), _Stop(), ())]


def _dice(head: Head, script: list[Line], text: str) -> DiceQueues:
    if head.script:
        return ScriptedDice(head.script)
    if head.rolled:
        rolls = [line.item for line in script if isinstance(line.item, Roll)]
        # The die at the end is never played on: an order that needs it is refused.
        faces = {hand: [*chain(*(roll.faces[hand] for roll in rolls)), 1] for hand in HANDS}
        return ScriptedDice(faces)
    seed = head.seed
    if seed is None:
        seed = "\n".join(line for _, line in _readable(text)).casefold()
    return KeyedDice(seed.encode(errors="replace"))


def _readable(text: str) -> Iterator[tuple[int, str]]:
    try:
        yield from clean_lines(text)
    except Refusal:
        return


@dataclass
class _Progress:
    """How far a replay has got. Each line works on a copy, so that it can be tried again."""

    game: Game
    dice: DiceQueues
    standing: StandingOrders
    known: Known
    rolled: bool
    """Whether every die must stand in a `Roll` line."""
    shown: dict[Hand, int] = field(default_factory=lambda: dict.fromkeys(HANDS, 0))
    in_turn: bool = False
    in_section: bool = False
    paused: bool = False
    news: list[Happening] = field(default_factory=list)
    bookmarks: dict[int, "_Progress"] = field(default_factory=dict)

    def give(self, order: Order) -> None:
        if not isinstance(order, Invoke | Pass | Resign):
            self.react()
        if self.game.rules.secret_orders:
            self.known, order = self.known.take(self.game, order, self.standing)
        phase = self.game.state.phase
        self.game = apply(self.game, order, self.dice)
        self.news += [(phase, event) for event in self.game.events]

    def react(self) -> None:
        """Standing lines answer the house rules' questions that the record does not."""
        while reactions := self.game.turn.reactions:
            # An export must show each secret that acts.
            secrets = () if self.rolled else self.known.secrets
            answer = revelation(self.game, secrets, self.standing)
            self.give(
                answer or unasked_answer(self.game, self.standing) or Pass(reactions[0].power)
            )

    def fight_battles(self) -> None:
        self.react()
        while order := unasked_answer(self.game, self.standing) or next_by_default(self.game):
            self.give(order)
            self.react()

    def close_phase(self) -> None:
        if self.game.state.phase is Phase.COMBAT:
            self.fight_battles()
        self.give(EndPhase())

    def stop(self) -> None:
        if self.game.turn.cut_short:
            self.finish_turn()
        closes = self.in_section and self.game.state.phase is not Phase.INCOME
        if closes:
            self.close_phase()
        self.react()
        # Losses to guns are part of combat movement, though an OOL under `Combat:` may pick them.
        while closes and (question := self.game.turn.question) and question.kind == "flak":
            self.give(default_answer(self.game, question))

    def reach(self, phase: Phase) -> None:
        while self.game.state.phase.before(phase):
            self.close_phase()

    def finish_turn(self) -> None:
        self.reach(Phase.INCOME)
        self.close_phase()
        self.in_turn = self.in_section = False


def _advance(before: _Progress, item: Item | _Stop) -> _Progress:
    if isinstance(item, Refusal):
        raise item
    if isinstance(item, Sealed):
        known, standing = before.known.with_seal(before.game.rules, item, before.standing)
        return replace(before, known=known, standing=standing, news=[])
    if isinstance(item, Opened | Claim):
        return replace(before, news=[])
    progress = replace(before, dice=before.dice.fork(), news=[])
    if isinstance(item, Roll):
        _roll(progress, item)
        return progress
    _require_rolls_shown(progress)
    if isinstance(item, Bookmark):
        progress.bookmarks = {**before.bookmarks, item.line: before}
    elif isinstance(item, _Stop):
        if not progress.paused and not progress.game.state.winner:
            progress.stop()
            _require_rolls_shown(progress)
    elif progress.paused:
        raise Refusal("record-order", "Nothing follows `Pause`. Take it out to play on.")
    elif isinstance(item, body.Pause):
        progress.paused = True
    elif isinstance(item, Correction):
        _correct(progress, item)
    elif isinstance(item, body.TurnHeading):
        _begin_turn(progress, item)
    else:
        require_unfinished(progress.game)
        _play(progress, item)
    return progress


def _play(
    progress: _Progress, item: Order | Renewal | body.Standing | body.Section | body.Done
) -> None:
    game = progress.game
    bidding = game.state.phase is Phase.BID
    if isinstance(item, Bid | Keep | Resign):
        progress.give(item)
    elif isinstance(item, Renewal):
        _renew(progress, item)
    elif isinstance(item, body.Standing) and item.power:
        givers(game.rules, [item.power], item.order)
        progress.standing = amended(progress.standing, item.power, item.order)
    elif isinstance(item, body.Done) and bidding:
        progress.close_phase()
    elif not progress.in_turn:
        raise Unreadable(
            "record-order",
            f"A turn opens with its heading: `{game.mover} turn {game.state.round}`.",
        )
    elif isinstance(item, body.Done):
        progress.finish_turn()
    elif isinstance(item, body.Section):
        _open_section(progress, item)
    elif isinstance(item, body.Standing):
        _instruct(progress, item.order)
    elif isinstance(item, EndPhase):
        progress.reach(Phase.INCOME if game.state.phase is Phase.INCOME else game.state.phase.next)
        progress.in_section = False
    else:
        progress.give(item)
        progress.in_turn = not isinstance(item, GoFirst)


def _correct(progress: _Progress, item: Correction) -> None:
    """The game goes back, but the dice go on: none is rolled twice."""
    now = progress.game.state
    if isinstance(item, Edit):
        progress.game = edited(progress.game, ((0, change) for change in item.changes))
        words = f"the position is edited. {'. '.join(item.changes)}"
    elif not (then := progress.bookmarks.get(item.to)):
        raise Refusal("correction", f"Line {item.to} is no order.")
    else:
        progress.game, progress.in_turn, progress.in_section = then.game, then.in_turn, False
        words = f"line {item.to} and the orders after it are taken back"
        if isinstance(item, Reroll):
            progress.game = up_to_round(then.game, item.order, then.dice.fork(), item.round)
            words = f"the battle of line {item.to} is rolled again from round {item.round}"
    state = progress.game.state
    progress.news.append((now.phase, Announced(f"Correction {item.number}: {words}.")))
    if (state.power, state.round) != (now.power, now.round) and state.phase is not Phase.BID:
        progress.news.append((state.phase, TurnBegan(state.power, state.round)))


def _instruct(progress: _Progress, order: StandingOrder) -> None:
    phase = progress.game.state.phase
    if phase is Phase.COMBAT and order.kind == "losses" and order.space:
        progress.give(LossOrder(order.space, order.mentions))
    elif Phase.COMBAT.before(phase):  # Clubs send them with the non-combat moves too.
        givers(progress.game.rules, [progress.game.mover], order)
        progress.standing = amended(progress.standing, progress.game.mover, order)
        if (
            phase is Phase.INCOME
            and order == StandingOrder("cancel", None)
            and progress.game.state.oil_named_by == progress.game.mover
        ):
            progress.give(PayOil(()))
    else:
        raise Refusal("phase", "A standing order goes under `Special instructions:`.")


def _begin_turn(progress: _Progress, heading: body.TurnHeading) -> None:
    if progress.in_turn:
        require_unfinished(progress.game)
        progress.finish_turn()
    progress.reach(Phase.RESEARCH)
    if not progress.game.rules.victory.before_turn(progress.game):
        # A game that is won as a turn begins may still show that turn's heading.
        require_unfinished(progress.game)
    if heading.power == may_go_first(progress.game):
        progress.give(GoFirst(heading.power))
    state = progress.game.state
    if (heading.power, heading.round) != (state.power, state.round):
        raise Refusal(
            "turn-order",
            f"Next comes `{state.power} turn {state.round}`. To begin elsewhere, put "
            f"`Start: {heading.power} round {heading.round}` in the head.",
        )
    progress.in_turn = True
    if is_unopened(progress.game):
        progress.give(Begin())


def _open_section(progress: _Progress, section: body.Section) -> None:
    phase, now = section.phase, progress.game.state.phase
    if section.implied and not now.before(phase):
        return
    if phase.before(now):
        raise Refusal("phase", f"`{phase.heading}:` comes before `{now.heading}:` in a turn.")
    if not section.part:
        require_open(progress.game, phase)
    progress.reach(phase)
    if not section.part and progress.game.turn.second_wave == "open":
        progress.give(EndPhase())
    if section.after_battles and not has_begun(progress.game, section.part):
        progress.fight_battles()
    progress.in_section = not section.implied


def _roll(progress: _Progress, roll: Roll) -> None:
    if not progress.rolled:
        raise Refusal("record-roll", "`Roll` lines need the `Dice chain:` of the exported game.")
    progress.shown = {hand: progress.shown[hand] + len(roll.faces[hand]) for hand in HANDS}
    if progress.shown != progress.dice.used:
        raise Refusal("record-roll", "These are not as many dice as the order before them needs.")


def _renew(progress: _Progress, renewal: Renewal) -> None:
    if not progress.rolled:
        raise Refusal("record-roll", "A renewal needs the `Dice chain:` of the exported game.")
    if renewal.die_keys.keys() != progress.known.keys.keys():
        raise Refusal("record-secret", "A renewal replaces every key for secret dice, and no more.")
    progress.known = replace(progress.known, keys=renewal.die_keys)
    words = f"Renewal {renewal.number}: the dice go on from a new chain."
    progress.news.append((progress.game.state.phase, Announced(words)))


def _require_rolls_shown(progress: _Progress) -> None:
    if progress.rolled and progress.shown != progress.dice.used:
        raise Refusal(
            "record-roll",
            "Dice are needed here, and no `Roll` line gives them.",
            step=progress.game.state.step,
        )
