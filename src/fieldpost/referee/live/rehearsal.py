"""Finding all the faults of a letter, without a real die and without the enemy's secrets.

The turn is played with the best luck that it could have. What fails even then is a fault; what
needs luck is not, and is left to the real dice.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fieldpost.dice.sources import DiceQueues, ScriptedDice
from fieldpost.referee.game import Game
from fieldpost.referee.live.clerk import Clerk
from fieldpost.referee.live.ledger import Ledger
from fieldpost.referee.live.letters import Letter
from fieldpost.referee.live.script import write_script
from fieldpost.referee.live.stored import Stored
from fieldpost.referee.notation import body
from fieldpost.referee.notation.body import Line
from fieldpost.referee.orders import EndPhase, Invoke, Move, Order, Pass, Ready
from fieldpost.referee.play import closing_faults
from fieldpost.referee.points import turn as points
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, default_answer
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Fault, Note, Review

MOST_FAULTS = 25

STRUCK_OUT = "By the club's rules an impossible battle is struck out. Mend it, or leave it out."
USED_TWICE = "By the club's rules a unit in two battles voids the whole combat move. Send it anew."
MOVED_TWICE = "By the club's rules a unit that moves in both phases keeps only its combat move."


class _Rehearsal(Ledger):
    """Nothing in it is binding, and it always knows whether it has rolled."""

    def __init__(self, rules: Rules, stored: Stored, seats: Collection[str]) -> None:
        standing = {
            power: stored.standing.get(power, ())
            if power in seats
            else (StandingOrder("waive", None),)
            for power in rules.powers
        }
        own = tuple(secret for secret in stored.secrets if secret.power in seats)
        super().__init__(rules, replace(stored, standing=standing, secrets=own, waiting=None))
        self._seats, self._rolled, self._defenders_die = seats, False, 6
        attacking = self.game.mover in seats
        while attacking and (asked := self.game.turn.question) and asked.power not in seats:
            self.write(default_answer(self.game, asked), asked.power)
            self._rolled = True

    @property
    def is_real(self) -> bool:
        return not self._rolled

    def salt(self, number: int) -> bytes:
        return b""

    def die_key(self, power: str) -> str:
        return ""

    def next_dice(self, lines: Sequence[str]) -> tuple[bytes, DiceQueues]:
        self._rolled = True
        # A battle that stops for a question in every round shows in this way that nobody hits.
        stalled = (battle := self.game.turn.battle) and battle.round - battle.last_hit > 2
        die = 1 if stalled else self._defenders_die
        return b"", ScriptedDice({"attacker": [1], "defender": [die]})

    def lock(self) -> None:
        super().lock()
        self.is_binding = False

    def _hoped_for(self, order: Order) -> Order:
        """An ally's leave cannot be seen, so it counts as given."""
        question = self.game.turn.question
        if isinstance(order, Pass) and question and order.power not in self._seats:
            reaction = self.game.rules.reactions[question.matter]
            if reaction.among_own:
                return Invoke(order.power, reaction.write(reaction.among_own(self.game, question)))
        return order

    def write(self, order: Order, seat: str) -> None:
        order = self._hoped_for(order)
        closes_research = self.game.state.phase is Phase.RESEARCH and order == EndPhase()
        hooks = points.hoped_for(self.game) if closes_research else ()
        hoped = {name for hook in hooks for name in hook(self.game)}
        try:
            super().write(order, seat)
        except Refusal as refusal:
            if refusal.rule != "dice-endless":
                raise
            # Attackers who cannot hit have no luck to hope for.
            self._defenders_die = 1
            super().write(order, seat)
            self._defenders_die = 6
        rules = self.game.rules
        at_once = rules.science.method != "none" and not rules.science.waits_for_turn_end
        if closes_research and self._rolled and at_once:
            hoped |= set(rules.technologies)
        if hoped:
            self.game = self.game.draft()
            for name in hoped - set(self.game.state.technology[seat]):
                self.game.learn(name)
            self.lock()


def review(rules: Rules, stored: Stored, seats: Collection[str], letter: Letter) -> Review:
    """Each faulty order is struck out in turn, to see what else is wrong."""
    faults = [_fault(line.item) for line in letter.lines if isinstance(line.item, Refusal)]
    lines = [line for line in letter.lines if not isinstance(line.item, Refusal)]
    notes: list[Note] = []
    while len(faults) < MOST_FAULTS:
        ledger = _Rehearsal(rules, stored, seats)
        letter.open_in(ledger)
        clerk = Clerk(ledger, seats)
        refusal, notes = _try(clerk, ledger, lines), clerk.notes
        if not refusal:
            break
        blamed = [line for line in lines if line.number == refusal.line and _can_be_struck(line)]
        faults.append(_fault(refusal, _remedy(ledger.game, refusal, blamed)))
        if not blamed:
            break
        lines = [line for line in lines if line not in blamed]
    faults.sort(key=lambda fault: fault.line)
    return Review(tuple(faults[:MOST_FAULTS]), (*letter.notes, *notes), write_script(rules, lines))


def _try(clerk: Clerk, ledger: Ledger, lines: Sequence[Line]) -> Refusal | None:
    try:
        clerk.take(lines)
    except Refusal as refusal:
        return refusal
    # Combat moves stay open to change, but are of no use unless they could be closed.
    if ledger.game.state.phase is Phase.COMBAT_MOVEMENT:
        for fault in closing_faults(ledger.game):
            if line := clerk.line_of(fault):
                fault.line = line
                return fault
    return None


def _can_be_struck(line: Line) -> bool:
    return isinstance(line.item, Order | body.Standing) and not isinstance(
        line.item, EndPhase | Ready
    )


def _fault(refusal: Refusal, remedy: str = "") -> Fault:
    return Fault(refusal.line or 1, refusal.kind, refusal.rule, refusal.message, remedy)


def _remedy(game: Game, refusal: Refusal, blamed: Sequence[Line]) -> str:
    if not (move := next((line.item for line in blamed if isinstance(line.item, Move)), None)):
        return ""
    kinds = {lot.kind for lot in move.units}
    has_attacked = refusal.rule == "movement-units" and any(
        journey.route[:1] == (move.origin,) and journey.combat_steps and unit.kind in kinds
        for _, unit in game.own_units()
        for journey in [game.journey(unit)]
    )
    if game.state.phase is Phase.COMBAT_MOVEMENT:
        return USED_TWICE if has_attacked else STRUCK_OUT
    return MOVED_TWICE if has_attacked or refusal.rule == "noncombat-moved" else ""
