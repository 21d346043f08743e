"""A game of Axis & Allies in play, as the club keeps it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import dropwhile

import msgspec

from fieldpost.dice.verifiable import EMPTY_DIGEST, Chain, Terms, digest_after
from fieldpost.referee.editions import rules_for
from fieldpost.referee.game import Game
from fieldpost.referee.live.clerk import Clerk
from fieldpost.referee.live.entries import entry_for
from fieldpost.referee.live.ledger import Ledger
from fieldpost.referee.live.offers import Offers, offers_for
from fieldpost.referee.live.standing_choices import StandingChoices, standing_choices
from fieldpost.referee.live.stored import VERSION, Stored, Submission, entries_of
from fieldpost.referee.live.view import View, view_of
from fieldpost.referee.notation.body import BodyReader
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import EndPhase, Resign
from fieldpost.referee.play import waiting_for
from fieldpost.referee.report import status
from fieldpost.referee.setup import new_game
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry, Outcome


class RefereedTable:
    """See `fieldpost.tables.Table` for what each member does."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self.game = Game(rules_for(stored.edition, stored.options), stored.state)

    @classmethod
    def open(cls, edition: str, options: Sequence[str], terms: Terms) -> Outcome:
        rules = rules_for(edition, tuple(options))
        game = new_game(rules)
        game.state.live = True
        first = entry_for(game, game, game.mover, () if game.events else ("",))
        head = _head(rules.edition, rules.options, terms)
        digest = digest_after(EMPTY_DIGEST, [*head, *first.lines]).hex()
        ledger = Ledger(
            rules, Stored(VERSION, edition, rules.options, terms, game.state, digest=digest)
        )
        Clerk(ledger, ()).skip_idle_phases()
        return Outcome(cls(ledger.stored()), (first, *ledger.locked))

    @property
    def step(self) -> int:
        return self._stored.step

    @property
    def sides(self) -> Mapping[str, tuple[str, ...]]:
        return self.game.rules.sides

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return waiting_for(self.game)

    @property
    def winner(self) -> str | None:
        return self.game.state.winner

    @property
    def status(self) -> str:
        return status(self.game)

    @property
    def open_entries(self) -> tuple[Entry, ...]:
        return tuple(entries_of(self._stored.submissions))

    def play(self, seats: Collection[str], text: str, chain: Chain) -> Outcome:
        ledger = Ledger(self.game.rules, self._stored, chain)
        refusal = Clerk(ledger, seats).take(text)
        table, locked = RefereedTable(ledger.stored()), tuple(ledger.locked)
        return Outcome(
            table,
            locked,
            refusal,
            finished_turns=tuple(entry.seat for entry in locked if _ends_turn(entry)),
            resigned=bool(table.winner) and any(map(_is_resignation, locked)),
        )

    def would_resign(self, text: str) -> bool:
        phase = self.game.state.phase
        bidder = self.waiting_for[0] if phase is Phase.BID else None
        lines = BodyReader(self.game.rules, phase, bidder).read(clean_lines(text))
        return any(isinstance(line.item, Resign) for line in lines)

    def has_been_fought(self, locked: Iterable[Entry]) -> bool:
        """A die has been rolled in the first turn of the Axis, or since."""
        openings = {f"{power} turn 1" for power in self.sides["Axis"]}
        since = dropwhile(lambda entry: entry.chapter not in openings, locked)
        return any(line.lstrip().startswith("Roll ") for entry in since for line in entry.lines)

    def undo(self, seats: Collection[str], number: int) -> Outcome:
        submission = next((one for one in self._undoable(seats) if one.number == number), None)
        if not submission:
            raise Refusal(
                "undo",
                "You can take back your own orders of this phase, or your latest, "
                "until dice are rolled or the turn ends.",
            )
        ledger = Ledger(self.game.rules, self._stored)
        ledger.remove(submission)
        return Outcome(RefereedTable(ledger.stored()))

    def view(self, seats: Collection[str]) -> View:
        return view_of(self.game, seats, self._stored.standing, self._undoable(seats))

    def last_view(self, seats: Collection[str], winner: str | None) -> View:
        own = [power for power in self.game.rules.powers if power in seats]
        return msgspec.structs.replace(
            self.view(()), over=True, seats=own, winner=winner, waiting_for=(), battle=None
        )

    def offers(self, seats: Collection[str], units: Sequence[int]) -> Offers:
        if self.game.mover not in seats or self.winner:
            return Offers([], "It is not your move.")
        return offers_for(self.game, units)

    def standing_choices(self, seats: Collection[str], space: str) -> StandingChoices:
        return standing_choices(self.game, seats, space)

    def record(self, locked: Sequence[Entry]) -> str:
        stored = self._stored
        lines = _head(stored.edition, stored.options, stored.terms)
        lines += [line for entry in (*locked, *self.open_entries) for line in entry.lines]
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


def _ends_turn(entry: Entry) -> bool:
    return entry.section == Phase.INCOME.value and "Done" in entry.lines


def _is_resignation(entry: Entry) -> bool:
    return f"{entry.seat} resigns" in entry.lines


def _head(edition: str, options: Sequence[str], terms: Terms) -> list[str]:
    named = [f"Options: {', '.join(options)}"] if options else []
    return [f"Edition: {edition}", *named, *terms.head_lines()]
