"""A game of Axis & Allies in play, as the club keeps it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import dropwhile
from typing import NoReturn

import msgspec

from fieldpost.dice.verifiable import EMPTY_DIGEST, Chain, Terms, digest_after
from fieldpost.referee.covert import Secret
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import declined
from fieldpost.referee.live import course
from fieldpost.referee.live.bulletin import bulletin_of, part_of
from fieldpost.referee.live.clerk import Clerk
from fieldpost.referee.live.correcting import Corrector, differences
from fieldpost.referee.live.entries import entry_for
from fieldpost.referee.live.ledger import Ledger
from fieldpost.referee.live.letters import Letter, read_letter
from fieldpost.referee.live.offers import Offers, offers_for
from fieldpost.referee.live.rehearsal import review
from fieldpost.referee.live.renewing import renewed
from fieldpost.referee.live.script import read_script
from fieldpost.referee.live.secrets import opening
from fieldpost.referee.live.standing_choices import StandingChoices, standing_choices
from fieldpost.referee.live.stored import VERSION, Stored, Submission, Waiting, entries_of
from fieldpost.referee.live.timing import timing_of
from fieldpost.referee.live.view import View
from fieldpost.referee.live.viewing import public_view, view_of
from fieldpost.referee.notation.edits import may_be_edited
from fieldpost.referee.notation.head import write_options
from fieldpost.referee.notation.items import Line
from fieldpost.referee.notation.seals import key_digest
from fieldpost.referee.orders import EndPhase, Fight, Resign
from fieldpost.referee.play import waiting_for
from fieldpost.referee.report import status
from fieldpost.referee.rules import Rules
from fieldpost.referee.setup import new_game
from fieldpost.referee.standing import StandingOrder
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import (
    Amendment,
    Bulletin,
    Correction,
    Entry,
    Faulty,
    Outcome,
    Point,
    Remainder,
    Review,
    Timing,
    undone,
)


class RefereedTable:
    """See `fieldpost.tables.Table` for what each member does."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self.game = Game(rules_for(stored.edition, stored.options), stored.state)

    @classmethod
    def open(
        cls,
        edition: str,
        options: Sequence[str],
        terms: Terms,
        chain: Chain | None = None,
        renewals: Sequence[Chain] = (),
        step: int = 0,
    ) -> Outcome:
        """The chain is for house rules that roll as the first turn begins.

        `renewals` have taken its place while the game was waiting for its players.
        """
        rules = rules_for(edition, tuple(options))
        game = new_game(rules)
        game.state.live = True
        first = entry_for(game, game, game.mover, () if game.events else ("",))
        rolls_secretly = any(kind.rolls for kind in rules.secret_orders.values())
        keys = {p: key_digest(chain.die_key(p)) for p in rules.seats if rolls_secretly and chain}
        stored = Stored(VERSION, edition, rules.options, terms, game.state, step, die_keys=keys)
        digest = digest_after(EMPTY_DIGEST, [*_head(rules, stored), *first.lines]).hex()
        stored, entries = msgspec.structs.replace(stored, digest=digest), [first]
        for new in renewals:
            stored, entry = renewed(game, stored, new)
            entries.append(entry)
        ledger = Ledger(rules, stored, renewals[-1] if renewals else chain)
        Clerk(ledger, ()).skip_idle_phases()
        return Outcome(cls(ledger.stored()), (*entries, *ledger.locked))

    @property
    def step(self) -> int:
        return self._stored.step

    @property
    def sides(self) -> Mapping[str, tuple[str, ...]]:
        rules = self.game.rules
        return {
            side: tuple(filter(rules.seats.__contains__, powers))
            for side, powers in rules.sides.items()
        }

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.game.rules.seat_of, waiting_for(self.game))))

    def _powers(self, seats: Collection[str]) -> list[str]:
        """Some powers have no seat of their own."""
        return self.game.rules.played_from(seats)

    @property
    def winner(self) -> str | None:
        return self.game.state.winner

    @property
    def status(self) -> str:
        return status(self.game)

    @property
    def part(self) -> str:
        return part_of(self.game.state.phase)

    @property
    def open_entries(self) -> tuple[Entry, ...]:
        return tuple(entries_of(self._stored.submissions))

    def play(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        self._require_a_seat(seats)
        ledger = Ledger(self.game.rules, self._stored, chain)
        return self._play(self._powers(seats), self._typed(text), ledger)

    def play_ahead(self, seats: Collection[str], text: str) -> Outcome | None:
        """What `play` would give or raise, or None if the orders could not be undone.

        It stops before the first die, and before anything else that would lock them.
        """
        self._require_a_seat(seats)
        ledger = _OpenLedger(self.game.rules, self._stored)
        try:
            return self._play(self._powers(seats), self._typed(text), ledger)
        except _Binding:
            return None

    def review(self, seats: Collection[str], text: str, *, typed: bool = False) -> Review:
        self._require_a_seat(seats)
        seats = self._powers(seats)
        letter = self._typed(text) if typed else read_letter(self.game, self._stored, seats, text)
        return review(self.game.rules, self._stored, seats, letter)

    def post(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        self._require_a_seat(seats)
        seats = self._powers(seats)
        letter = read_letter(self.game, self._stored, seats, text)
        if (found := review(self.game.rules, self._stored, seats, letter)).faults:
            raise Faulty(found)
        return self._play(seats, letter, Ledger(self.game.rules, self._stored, chain))

    def _typed(self, text: str) -> Letter:
        return Letter(read_script(self.game, text), None, [])

    def _require_a_seat(self, seats: Collection[str]) -> None:
        if set(seats).isdisjoint(self.game.rules.seats):
            raise Refusal("seat", "Only a player of this game gives orders in it.")

    def _play(self, seats: Collection[str], letter: Letter, ledger: Ledger) -> Outcome:
        letter.open_in(ledger)
        clerk = Clerk(ledger, seats)
        refusal = clerk.take(letter.lines)
        own = next(seat for seat in (self.game.mover, *self.game.rules.powers) if seat in seats)
        remainder = (
            Remainder(self.game.rules.seat_of(own), clerk.left, refusal.message)
            if refusal
            else None
        )
        if ledger.waiting and ledger.waiting is not self._stored.waiting:
            remainder = Remainder(self.game.rules.seat_of(ledger.game.mover), ledger.waiting.text)
        interrupted = _go_on(ledger)
        table, locked = RefereedTable(ledger.stored()), tuple(ledger.locked)
        finished, seated = [e.seat for e in locked if course.ends_turn(e)], self.game.rules.seats
        return Outcome(
            table,
            locked,
            refusal,
            finished_turns=tuple(power for power in finished if power in seated),
            resigned=bool(table.winner) and any(map(_is_resignation, locked)),
            notes=(*letter.notes, *clerk.notes),
            remainder=remainder,
            interrupted=interrupted,
            extra_turns=tuple(
                self.game.rules.seat_of(power) for power in finished if power not in seated
            ),
        )

    def timing(self, seats: Collection[str], text: str, since: Sequence[Entry]) -> Timing:
        timing = timing_of(self.game, self._powers(seats), text, since)
        # It may be the same turn still, but it is not the position that the letter answers.
        corrected = any(entry.correction for entry in since)
        return "stale" if corrected and timing == "meant" else timing

    def bulletin(
        self,
        seats: Collection[str],
        told: Sequence[Entry],
        untold: Sequence[Entry],
        *,
        over: bool,
        start: int,
    ) -> Bulletin:
        view = self.last_view(seats, self.winner) if over else self.view(seats)
        gone = undone([*told, *untold], start)
        standing = [entry for number, entry in enumerate(told, start) if number not in gone]
        return bulletin_of(self.game, self._stored, view, standing, untold)

    def would_resign(self, text: str) -> bool:
        return any(isinstance(line.item, Resign) for line in read_script(self.game, text))

    def has_been_fought(self, locked: Iterable[Entry]) -> bool:
        """A die has been rolled in the first turn of the Axis, or since."""
        openings = {f"{power} turn 1" for power in self.sides["Axis"]}
        since = dropwhile(lambda entry: entry.chapter not in openings, locked)
        return any(line.lstrip().startswith("Roll ") for entry in since for line in entry.lines)

    def undo(self, seats: Collection[str], number: int) -> Outcome:
        submission = next(
            (one for one in self._undoable(self._powers(seats)) if one.number == number), None
        )
        if not submission:
            raise Refusal(
                "undo",
                "You can take back your own orders of this phase, or your latest, "
                "until dice are rolled or the turn ends.",
            )
        ledger = Ledger(self.game.rules, self._stored)
        ledger.remove(submission)
        return Outcome(RefereedTable(ledger.stored()))

    def points(self, locked: Sequence[Entry]) -> list[Point]:
        return course.points(self.game.rules, locked)

    @property
    def may_be_edited(self) -> bool:
        return may_be_edited(self.game)

    def correct(self, locked: Sequence[Entry], correction: Correction) -> Amendment:
        stored, entries = self._stored, [*locked, *self.open_entries]
        head = _head(self.game.rules, stored)
        corrector = Corrector(self.game, head, entries, len(locked))
        game, entry = corrector.make(correction)
        ledger = Ledger(self.game.rules, stored)
        ledger.correct(game, entry)
        turns = course.finished_turns([*entries, entry])
        turns.subtract(course.finished_turns(entries))
        return Amendment(
            Outcome(RefereedTable(ledger.stored()), tuple(ledger.locked)),
            differences(self.game, game),
            corrector.is_final(correction, game),
            {seat: change for seat, change in turns.items() if change},
        )

    def resume(self, chain: Chain) -> Outcome:
        game, ledger = self.game, Ledger(self.game.rules, self._stored, chain)
        # Everyone counts as present: a choice that is made anew is not made by default.
        clerk = Clerk(ledger, game.rules.powers)
        if game.turn.battle and not game.turn.question:
            clerk.take([Line(1, Fight(game.turn.battle.space))])
        clerk.skip_idle_phases()
        if (asked := ledger.game.turn.question) and asked.space and game.is_enemy(asked.power):
            # Or the default would answer for them, as it does for a defender who is away.
            ledger.stand([asked.power], StandingOrder("attend", asked.space, this_turn=True))
        ledger.lock()
        return Outcome(RefereedTable(ledger.stored()), tuple(ledger.locked))

    def renew(self, chain: Chain, step: int) -> Outcome:
        stored, entry = renewed(self.game, self._stored, chain)
        return Outcome(RefereedTable(msgspec.structs.replace(stored, step=step)), (entry,))

    def view(self, seats: Collection[str]) -> View:
        seats = self._powers(seats)
        return view_of(self.game, self._public, seats, self._stored, self._undoable(seats))

    @cached_property
    def _public(self) -> View:
        return public_view(self.game, self._stored)

    def last_view(self, seats: Collection[str], winner: str | None) -> View:
        own = self._powers(seats)
        return msgspec.structs.replace(
            self.view(()), over=True, seats=own, winner=winner, waiting_for=(), battle=None
        )

    def offers(self, seats: Collection[str], units: Sequence[int]) -> Offers:
        if self.game.mover not in self._powers(seats) or self.winner:
            return Offers([], "It is not your move.")
        return offers_for(self.game, units)

    def standing_choices(self, seats: Collection[str], space: str) -> StandingChoices:
        return standing_choices(self.game, self._stored.standing, self._powers(seats), space)

    def secrets_of(self, power: str) -> list[Secret]:
        return [secret for secret in self._stored.secrets if secret.power == power]

    def record(self, locked: Sequence[Entry], *, over: bool = False) -> str:
        stored = self._stored
        lines = _head(self.game.rules, stored)
        lines += [line for entry in (*locked, *self.open_entries) for line in entry.lines]
        lines += [str(opening(seal)) for seal in stored.seals if over or self.winner]
        return "\n".join(lines if self.winner else [*lines, "Pause"]) + "\n"

    def snapshot(self) -> bytes:
        return msgspec.json.encode(self._stored)

    def _undoable(self, seats: Collection[str]) -> list[Submission]:
        """The latest submission and, in a phase of independent orders, the others of that phase."""
        found: list[Submission] = []
        for one in reversed(self._stored.submissions):
            ends_phase = EndPhase() in one.orders
            if not (found and ends_phase):
                found.append(one)
            if ends_phase or self.game.state.phase is Phase.COMBAT:
                break
        return [one for one in reversed(found) if one.seat in seats]


class _Binding(Exception):
    """The orders have come to something that could not be undone."""


class _OpenLedger(Ledger):
    """It has no chain, and takes only orders that stay open to undo."""

    def lock(self) -> None:
        if entries_of(self._open):
            raise _Binding
        super().lock()

    def salt(self, number: int) -> NoReturn:
        raise _Binding

    def die_key(self, power: str) -> NoReturn:
        raise _Binding

    def next_dice(self, lines: Sequence[str]) -> NoReturn:
        raise _Binding


def _go_on(ledger: Ledger) -> Remainder | None:
    """Play the rest of the attacker's turn, if it was waiting for the answer just given."""
    waiting, game = ledger.waiting, ledger.game
    if not waiting or waiting.stopped_by or waiting_for(game) != (game.mover,):
        return None
    clerk, ledger.waiting = Clerk(ledger, waiting.seats), None
    try:
        if lapsed := declined(game):
            raise lapsed
        refusal, left = clerk.take(read_script(game, waiting.text)), clerk.left
    except Refusal as unread:
        # Whatever is wrong with them, the defender's answer and its dice must stand.
        refusal, left = unread, waiting.text
    if not refusal:
        return None
    ledger.waiting = Waiting(waiting.seats, left, refusal.message)
    return Remainder(game.rules.seat_of(game.mover), left, refusal.message)


def _is_resignation(entry: Entry) -> bool:
    return f"{entry.seat} resigns" in entry.lines


def _head(rules: Rules, stored: Stored) -> list[str]:
    keys = (f"Secret dice: {power} {digest}" for power, digest in stored.die_keys.items())
    return [f"Edition: {rules.edition}", *write_options(rules), *keys, *stored.terms.head_lines()]
