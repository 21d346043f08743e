"""What a record shows of its secrets, and whether play has kept to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fieldpost.dice.verifiable import Roll
from fieldpost.referee import covert
from fieldpost.referee.covert import Secret
from fieldpost.referee.game import Game
from fieldpost.referee.notation.items import Line
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.notation.seals import Opened, Sealed, key_digest, read_contents
from fieldpost.referee.orders import Invoke, Order, Pass
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrder, StandingOrders, amended
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal


def with_seals_opened(rules: Rules, script: Sequence[Line]) -> list[Line]:
    """An opened seal must be what was sealed. Its contents then stand where it was made."""
    sealed: dict[int, Sealed] = {}
    contents: dict[int, str] = {}
    lines: list[Line] = []
    for line in script:
        if isinstance(seal := line.item, Sealed) and seal.number not in sealed:
            sealed[seal.number] = seal
            if rules.secret_orders:
                lines.insert(_place_for(rules, seal, lines), line)
        elif not isinstance(seal, Sealed | Opened):
            lines.append(line)
        elif isinstance(seal, Opened) and seal.fits(sealed.get(seal.number)):
            contents[seal.number] = seal.text
        else:
            message = f"This is not what was sealed as number {seal.number}."
            lines.append(Line(line.number, Refusal("record-roll", message)))
    return [
        replace(line, item=replace(line.item, text=contents.get(line.item.number)))
        if isinstance(line.item, Sealed)
        else line
        for line in lines
    ]


def _place_for(rules: Rules, seal: Sealed, lines: Sequence[Line]) -> int:
    """An order that is locked at once has its seal just after it, and after its dice."""
    last = len(lines) - 1 - (bool(lines) and isinstance(lines[-1].item, Roll))
    its_own = last >= 0 and covert.seal_named(rules, lines[last].item) == seal.number
    return last if its_own else len(lines)


@dataclass(frozen=True)
class Known:
    """The secrets of a record so far. A written one gives them all; an export, those it opens."""

    secrets: tuple[Secret, ...] = ()
    keys: Mapping[str, str] = field(default_factory=dict)
    """In an export, the digest of each power's key for secret dice."""
    unopened: frozenset[int] = field(default_factory=frozenset)

    def with_seal(
        self, rules: Rules, seal: Sealed, standing: StandingOrders
    ) -> tuple["Known", StandingOrders]:
        if seal.text is None:
            return replace(self, unopened=self.unopened | {seal.number}), standing
        powers, line, key = read_contents(seal.text)
        if not (found := covert.read_whole(rules, line)):
            for power, order in _standing_orders(rules, powers, line):
                standing = amended(standing, power, order)
            return self, standing
        if found[0].rolls and self.keys.get(powers[0]) != key_digest(key):
            fixed = "the head fixed, or the latest renewal"
            raise _fault(f"The key in seal {seal.number} is not the one that {fixed}.")
        secret = Secret(seal.number, powers[0], found[0].name, line, key)
        return replace(self, secrets=(*self.secrets, secret)), standing

    def take(self, game: Game, order: Order, standing: StandingOrders) -> tuple["Known", Order]:
        """With the order as the game is to be given it."""
        if isinstance(order, Invoke | Pass) and covert.question_for_secrets(game):
            self._check_answer(game, order, standing)
        elif seal := covert.seal_named(game.rules, order):
            self._check_public_part(game, order, seal)
        seals = (*self.unopened, *(secret.seal for secret in self.secrets))
        order, secret = covert.split(game, self.secrets, order, max(seals, default=0) + 1)
        return replace(self, secrets=(*self.secrets, secret)) if secret else self, order

    def _check_public_part(self, game: Game, order: Order, seal: int) -> None:
        if seal in self.unopened:
            return
        secret = next((one for one in self.secrets if one.seal == seal), None)
        if not secret or secret.power != game.mover:
            raise _fault(f"{game.mover} has no such order under seal {seal}. Write it out in full.")
        whole = covert.whole_order(game.rules, secret)
        if covert.split(game, self.secrets, whole, seal)[0] != order:
            raise _fault(f"Seal {seal} holds `{secret.line}`, and this is not its public part.")

    def _check_answer(self, game: Game, answer: Invoke | Pass, standing: StandingOrders) -> None:
        restrained = game.rules.secret_orders[game.turn.reactions[0].matter].restraint
        # A seal that is still closed may hold a standing line that bears on it.
        certain = not (restrained and self.unopened)
        due = covert.revelations(game, self.secrets, standing if certain else {})
        if isinstance(answer, Invoke) and answer not in due:
            raise _fault("That is not what was sealed and opened, or it is not due now.")
        if isinstance(answer, Pass) and certain and (secret := next(iter(due.values()), None)):
            raise _fault(f"Seal {secret.seal}, `{secret.line}`, was due here and is held back.")


def _standing_orders(
    rules: Rules, powers: Sequence[str], line: str
) -> Iterator[tuple[str, StandingOrder]]:
    try:
        order = read_order(rules, line, Phase.INCOME)
    except Refusal:
        return  # Then it restrains no secret.
    if isinstance(order, StandingOrder):
        yield from ((power, order) for power in powers)


def _fault(message: str) -> Refusal:
    return Refusal("record-secret", message)
