"""Taking a player's typed orders: who may give them, and what follows without being asked."""

import logging
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fieldpost.referee.covert import question_for_secrets
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import declined, has_begun
from fieldpost.referee.live.consulting import answer_in_absence, is_due_a_say, to_consult
from fieldpost.referee.live.forms import may_attack_again
from fieldpost.referee.live.ledger import Ledger
from fieldpost.referee.live.routine import is_idle, matter_of_course
from fieldpost.referee.live.script import write_script
from fieldpost.referee.live.stored import Waiting
from fieldpost.referee.notation import body
from fieldpost.referee.notation.body import Item, Line
from fieldpost.referee.notation.claims import Claim, Remark
from fieldpost.referee.orders import (
    Bid,
    Consult,
    Convert,
    EitherSidesOrder,
    EndPhase,
    Fight,
    FightOn,
    GoFirst,
    Instruction,
    Invoke,
    Keep,
    LossOrder,
    Order,
    Pass,
    PayOil,
    Ready,
    Resign,
    Special,
    Submerge,
    Withdraw,
    named_power,
)
from fieldpost.referee.phases.bids import cannot_bid
from fieldpost.referee.phases.combat import check_ahead, for_the_mover
from fieldpost.referee.phases.declarations import may_go_first
from fieldpost.referee.phases.turns import is_unopened
from fieldpost.referee.play import closing_faults, require_unfinished, waiting_for
from fieldpost.referee.standing import next_by_default
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Note


class _HeldUp(Refusal):
    """The attacker's next order must wait for a defender."""


class Clerk:
    def __init__(self, ledger: Ledger, seats: Collection[str]) -> None:
        self._ledger = ledger
        self._seats = [power for power in ledger.game.rules.powers if power in seats]
        self._phase_is_new = False
        self._section: Phase | None = None
        """The heading that the next line stands under, if the text has given one."""
        self._turn_is_over = False
        self._said_done = False
        self._line, self._lines_by_step = 0, dict[int, int]()
        self.notes: list[Note] = []
        self.left = ""
        """The lines that were not played, because one no longer fitted."""

    @property
    def _game(self) -> Game:
        return self._ledger.game

    @property
    def _present(self) -> Collection[str]:
        """Someone who plays both sides can answer for the defender at once."""
        return self._seats if self._game.mover in self._seats else ()

    def take(self, lines: Sequence[Line]) -> Refusal | None:
        """Play the lines. Once something is locked nothing is raised: its dice must stand."""
        for line in lines:
            if isinstance(line.item, Refusal):
                raise line.item
        for index, line in enumerate(lines):
            try:
                self._take_line(line)
                if _ends_standing_orders(lines, index):
                    self._follow_on()
            except Exception as fault:
                rest = write_script(self._game.rules, lines[index:], self._section)
                if isinstance(fault, _HeldUp) and (self._ledger.is_binding or _is_a_turn(lines)):
                    self._ledger.waiting = Waiting(tuple(self._seats), rest)
                    self.notes += _notes_on_kept(lines[index + 1 :])
                    return None
                if isinstance(fault, Refusal):
                    fault.line = self.line_of(fault) or line.number
                if not self._ledger.is_binding:
                    raise
                self._skip_new_idle_phase()
                self.left = rest
                return _stopped_by(fault, line.number)
        self._skip_new_idle_phase()
        return None

    def line_of(self, fault: Refusal) -> int | None:
        """The earlier line of this text that a closing check blames."""
        return self._lines_by_step.get(fault.step or 0)

    def _take_line(self, line: Line) -> None:
        self.notes += (Note(line.number, note) for note in line.notes)
        if isinstance(line.item, Claim):
            if self._ledger.is_real and (mismatch := line.item.mismatch(self._game)):
                self.notes.append(Note(line.number, mismatch))
            return
        self._line = line.number
        self._take(line.item)

    def _skip_new_idle_phase(self) -> None:
        if self._phase_is_new:
            self.skip_idle_phases()

    def skip_idle_phases(self) -> None:
        """Pass phases that offer nothing to do. If nothing was open to undo, nor is this."""
        if is_unopened(self._game) or question_for_secrets(self._game):
            self._follow_on()
        settled = self._ledger.is_settled
        while is_idle(self._game):
            self._write(EndPhase(), self._game.mover)
        if settled:
            self._ledger.lock()

    def _take(self, item: Item) -> None:
        require_unfinished(self._game)
        if isinstance(item, body.Standing):
            self._stand(item)
        elif isinstance(item, body.TurnHeading):
            self._check_heading(item)
        elif item == body.Section(Phase.INCOME):
            self._section = Phase.INCOME  # Standing orders may be given at any time.
        elif self._turn_is_over and not isinstance(item, Bid | Keep | Resign):
            if isinstance(item, body.Done) and not self._said_done:
                self._said_done = True
            else:
                state = self._game.state
                raise Refusal(
                    "turn-order",
                    f"That turn is over. `{state.power} turn {state.round}` begins the next.",
                )
        elif isinstance(item, Order | body.Section | body.Done):
            self._take_in_turn(item)

    def _take_in_turn(self, item: Order | body.Section | body.Done) -> None:
        self._turn_is_over = False
        if isinstance(item, body.Section):
            self._reach(item.phase)
            if item.after_battles and not has_begun(self._game, item.part):
                self._require_a_free_hand()
                self._fight_battles(self._seat_for(EndPhase()))
                self._require_a_free_hand()
                self._phase_is_new = True
            elif item.phase is Phase.COMBAT and not item.part:
                self._commit_second_wave()
            self._section = item.phase
            if item.phase is Phase.COMBAT and self._game.mover in self._seats:
                self._ledger.waiting = None  # So a bare `Combat:` withdraws kept orders.
        elif isinstance(item, body.Done | EndPhase):
            if isinstance(item, body.Done) and self._game.state.phase is not Phase.BID:
                self._reach(Phase.PLACING)
            self._turn_is_over = self._game.state.phase in (Phase.BID, Phase.PLACING)
            if not self._stops_after_battles():
                self._end_phase()
            self._section, self._said_done = None, isinstance(item, body.Done)
        else:
            self._find_place_for(item)
            self._give(item)

    def _find_place_for(self, order: Order) -> None:
        section, now = self._section, self._game.state.phase
        if section is None and not isinstance(order, Special):
            self._skip_new_idle_phase()
        elif section is Phase.INCOME and isinstance(order, PayOil):
            self._reach(Phase.PLACING)
        elif (
            section
            and section is not now
            and not isinstance(order, Convert | Resign | Invoke | Pass)
        ):
            raise Refusal("phase", f"That stands under `{section.heading}:`, and this is {now}.")

    def _stand(self, item: body.Standing) -> None:
        order = item.order
        attacking = self._game.mover in self._seats
        for_the_attack = attacking and self._section is Phase.COMBAT and not item.power
        if for_the_attack and order.kind == "losses" and order.space:
            self._give(LossOrder(order.space, order.mentions))
            return
        if item.power and item.power not in self._seats:
            raise Refusal("seat", f"You do not play {item.power}.")
        self._ledger.stand([item.power] if item.power else self._seats, order)

    def _check_heading(self, heading: body.TurnHeading) -> None:
        self._turn_is_over, self._section = False, None
        self._reach(Phase.RESEARCH)
        if heading.power == may_go_first(self._game):
            self._give(GoFirst(heading.power))
        state = self._game.state
        if (heading.power, heading.round) != (state.power, state.round):
            advice = (
                "Mend the heading or, if you mean to end this turn first, put `Done` above it."
                if state.power in self._seats
                else "Wait until it has been played."
            )
            raise Refusal("turn-order", f"This is {state.power} turn {state.round}. {advice}")

    def _reach(self, phase: Phase) -> None:
        while self._game.state.phase.before(phase):
            self._end_phase()

    def _stops_after_battles(self) -> bool:
        """`End phase` fights them, but does not pass over a chance that only they have made."""
        turn = self._game.turn
        if not (self._game.rules.house and (turn.engagements or turn.battle)) or turn.second_wave:
            return False
        self._require_a_free_hand()
        return not self._fight_battles(self._seat_for(EndPhase())) or may_attack_again(self._game)

    def _commit_second_wave(self) -> None:
        if self._game.turn.second_wave == "open":
            self._commit_attacks(self._seat_for(EndPhase()))

    def _end_phase(self) -> None:
        self._require_a_free_hand()
        seat = self._seat_for(EndPhase())
        if not self._fight_battles(seat):
            return
        if self._game.state.phase is Phase.COMBAT_MOVEMENT:
            self._commit_attacks(seat)
        else:
            self._write(EndPhase(), seat)
        if self._game.state.phase is Phase.INCOME:
            self._write(EndPhase(), seat)

    def _fight_battles(self, seat: str) -> bool:
        """False if another power must decide something first."""
        self._commit_second_wave()
        while self._game.state.phase is Phase.COMBAT and (order := next_by_default(self._game)):
            if waiting_for(self._game) != (seat,):
                return False
            self._write(order, seat)
        return True

    def _commit_attacks(self, seat: str) -> None:
        """Who is asked, or is not, must not show while the moves can still be changed."""
        game = self._game
        for defender in to_consult(game, self._ledger.secrets.standing, self._present):
            if not game.turn.second_wave and (faults := closing_faults(self._game)):
                raise faults[0]
            self._write(Consult(defender), seat)
        self._write(EndPhase(), seat)
        if is_due_a_say(game, self._present):
            self._ledger.lock()

    def _require_a_free_hand(self) -> None:
        game = self._game
        (asked, *_), attacking = waiting_for(game), game.mover in self._seats
        if attacking and game.turn.question and asked not in self._seats:
            raise _HeldUp("seat", f"The game is waiting for {asked}.")
        if attacking:
            self._ledger.waiting = None  # Newer orders take the place of those that were kept.

    def _give(self, order: Order) -> None:
        if isinstance(order, Fight) and self._game.turn.second_wave == "open":
            self._commit_second_wave()
            if order.space in self._game.turn.former_owners and not self._game.hostile(order.space):
                return  # Nobody defended it.
        if not isinstance(order, Resign):
            self._require_a_free_hand()
        order = self._signed(order)
        seat = self._seat_for(order)
        if isinstance(order, Instruction) and self._game.state.phase is Phase.COMBAT:
            if order.space in self._game.turn.former_owners:
                return  # Taken already, so its moment never comes.
            check_ahead(self._game, order)
        self._write(order, seat)
        if isinstance(order, Special) and (refusal := declined(self._game)):
            raise refusal
        # One answer does for all of a player's powers.
        for power in self._game.turn.to_consult if isinstance(order, Ready) else ():
            if power in self._seats:
                self._write(Ready(power), power)

    def _signed(self, order: Order) -> Order:
        """The order with the power that it is evidently from."""
        game, question = self._game, self._game.turn.question
        if isinstance(order, Resign) and not order.power:
            waiting = [seat for seat in self._seats if seat in waiting_for(game)]
            return Resign((waiting or self._seats)[0])
        if isinstance(order, Bid):
            traits = game.rules.units[order.units[0].kind]
            for power in (order.power, *waiting_for(game)):
                if not cannot_bid(game, power, traits, order.space):
                    return replace(order, power=power)
        if question and question.power != game.mover and isinstance(order, EitherSidesOrder):
            return replace(order, power=order.power or question.power)
        return for_the_mover(game, order)

    def _seat_for(self, order: Order) -> str:
        game, waiting = self._game, waiting_for(self._game)
        seat = named_power(order)
        if not seat and game.state.phase is Phase.BID:
            seat = next((seat for seat in self._seats if seat in waiting), None)
        seat = seat or game.mover
        its_moment = seat in waiting or (game.is_enemy(seat) and game.is_enemy(waiting[0]))
        if not isinstance(order, Resign) and not (its_moment and {*waiting} & {*self._seats}):
            raise Refusal("seat", f"The game is waiting for {' and '.join(waiting)}.")
        if seat not in self._seats:
            raise Refusal("seat", f"You do not play {seat}.")
        return seat

    def _write(self, order: Order, seat: str) -> None:
        asked = self._game.turn.question
        self._ledger.write(order, seat)
        self._lines_by_step[self._game.state.step] = self._line
        self._phase_is_new = isinstance(order, EndPhase | GoFirst | Invoke | Pass)
        # A defender who is answering for themselves may first say what their submarines do.
        aside = asked and asked.power == seat and isinstance(order, FightOn | Submerge | Withdraw)
        if not (aside and asked == self._game.turn.question):
            self._follow_on()

    def _follow_on(self) -> None:
        """Give the answers that standing orders hold, and take what nobody defends."""
        ledger = self._ledger
        settled = ledger.is_settled
        while order := (
            ledger.secrets.answer(ledger.game)
            or answer_in_absence(ledger.game, ledger.secrets.standing, self._present)
            or matter_of_course(ledger.game)
        ):
            if question := ledger.game.turn.question:
                ledger.secrets.note_use(ledger.game, question, order)
            ledger.write(order, named_power(order) or ledger.game.mover)
        if settled:
            ledger.lock()


def _is_a_turn(lines: Sequence[Line]) -> bool:
    return any(isinstance(line.item, body.Section | body.Done) for line in lines)


def _notes_on_kept(lines: Sequence[Line]) -> list[Note]:
    """Only the orders are kept, as they were read, so this is the time to say how."""
    notes = [Note(line.number, note) for line in lines for note in line.notes]
    for line in lines:
        if isinstance(line.item, Claim) and not isinstance(line.item, Remark):
            return [*notes, Note(line.number, "Results and totals from here on are not checked.")]
    return notes


def _ends_standing_orders(lines: Sequence[Line], index: int) -> bool:
    """Those that are given together are all heard before they answer a question."""
    this, *following = (isinstance(line.item, body.Standing) for line in lines[index : index + 2])
    return this and not any(following)


def _stopped_by(fault: Exception, line: int) -> Refusal:
    if not isinstance(fault, Refusal):
        logging.getLogger(__name__).error("An order failed after dice were rolled.", exc_info=fault)
        fault = Refusal("order", "The referee failed on this line.")
    advice = " The lines before it stand; send the rest again when it fits."
    return type(fault)(fault.rule, fault.message + advice, line=line)
