"""House rules' lines as forms to fill in, with every value that would be accepted."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from fieldpost.dice.sources import KeyedDice
from fieldpost.referee.covert import Secret, split
from fieldpost.referee.game import Game
from fieldpost.referee.house.answers import has_begun, would_stand
from fieldpost.referee.house.lines import Basket, OrderLine, Reaction
from fieldpost.referee.house.wording import PLURAL, Values
from fieldpost.referee.orders import Invoke, Special
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.play import apply
from fieldpost.referee.state import Question
from fieldpost.refusal import Refusal


class Form(Struct):
    """Send `prefix` and `text`, with `{0}`, `{1}` and so on filled in from one of the rows.

    A basket's lots are written `POWER N KIND in SPACE` and joined by semicolons. With no spaces on
    its shelves they end at `KIND`, and are joined by commas.
    """

    rule: str
    label: str
    prefix: str
    text: str
    blanks: list[str]
    """Their names. `(s)` is a plural's ending, which follows from the number before it."""
    rows: list[list[str | Basket]]
    standing: bool = False
    """It is secret, and may have a condition: `if SPACE is attacked by more than N units`."""

    def plain_lines(self) -> list[str]:
        """Those of its lines that need no basket filled, without the prefix."""
        return [self.text.format(*row) for row in self.rows if all(isinstance(v, str) for v in row)]


def forms_for(game: Game, secrets: Sequence[Secret] = ()) -> list[Form]:
    """For the player who must decide next."""
    if not (question := game.turn.question):
        return list(order_forms(game, secrets))
    return list(answer_forms(game, question)) if question.kind == "reaction" else []


def order_forms(game: Game, secrets: Sequence[Secret] = ()) -> Iterator[Form]:
    """With the mover's secrets they are for its eyes only, as they lack what it has given."""
    for line in game.rules.order_lines:
        heading = line.heading
        too_soon = heading.after_battles and not _may_follow_battles(game, heading.name)
        if heading.phase is game.state.phase and not too_soon:
            offers = [
                one
                for one in line.offers(game)
                if _is_open(one) or _legal(game, line, one, secrets)
            ]
            yield from _forms(game, line, f"{heading.name}: ", offers)


def answer_forms(game: Game, question: Question) -> Iterator[Form]:
    line, power = game.rules.reactions[question.matter], question.power
    offers = [
        one
        for one in line.answers(game, question)
        if _is_open(one) or would_stand(game, Invoke(power, line.write(one)))
    ]
    return _forms(game, line, f"{power} invokes ", offers)


def standing_forms(game: Game, powers: Collection[str], space: str | None) -> Iterator[Form]:
    """Those about one space or, with None, those about none in particular."""
    for line, power in _givers(game, powers):
        offers = [one for one in line.offers(game, power) if one.get("space") == space]
        yield from _forms(game, line, f"Standing orders {power}: ", offers, standing=True)


def standing_examples(game: Game, powers: Collection[str]) -> Iterator[Form]:
    """For each line, the first that any of the powers could give."""
    shown = set()
    for line, power in _givers(game, powers):
        if line not in shown and (first := list(islice(line.offers(game, power), 1))):
            shown.add(line)
            yield from _forms(game, line, f"Standing orders {power}: ", first, standing=True)


def _givers(game: Game, powers: Collection[str]) -> Iterator[tuple[Reaction, str]]:
    for line in game.rules.reactions.values():
        own = [power for power in line.givers(game.rules) if power in powers]
        own = [power for power in own if not sits_out(game, power)]
        for_a_side = not game.rules.sides.keys().isdisjoint(line.given_by)
        yield from ((line, power) for power in (own[:1] if for_a_side else own))


def may_attack_again(game: Game) -> bool:
    """Whether a section that follows the battles has anything to offer now."""
    headings = {
        f"{one.heading.name}: " for one in game.rules.order_lines if one.heading.after_battles
    }
    return bool(headings) and any(form.prefix in headings for form in order_forms(game))


def _may_follow_battles(game: Game, heading: str) -> bool:
    return has_begun(game, heading) or not game.turn.engagements


def _is_open(values: Values) -> bool:
    return any(isinstance(value, Basket) for value in values.values())


def _legal(game: Game, line: OrderLine, values: Values, secrets: Sequence[Secret]) -> bool:
    try:
        order, _ = split(game, secrets, Special(line.heading.name, line.write(values)), seal=1)
        apply(game, order, KeyedDice(b"trial"))
    except Refusal:
        return False
    return True


def _forms(
    game: Game,
    line: OrderLine | Reaction,
    prefix: str,
    offers: Iterable[Values],
    *,
    standing: bool = False,
) -> Iterator[Form]:
    """One for each shape that the line is offered in."""
    rule = next(name for name, rule in game.rules.house.items() if line in rule.lines)
    forms: dict[str, Form] = {}
    for values in offers:
        text, blanks, row = "", list[str](), list[str | Basket]()
        for piece in line.wording_for(values).pieces(values):
            if isinstance(piece, str):
                text += piece.replace(PLURAL, f"{{{len(row)}}}")
                if PLURAL in piece:
                    blanks.append(PLURAL)
                    row.append("s" * (row[-1:] != ["1"]))
            else:
                value = values[piece.name]
                text += f"{{{len(row)}}}"
                blanks.append(piece.name)
                row.append(value if isinstance(value, Basket) else piece.slot.write(value))
        shape = Form(rule, line.label, prefix, text, blanks, [], standing)
        forms.setdefault(text, shape).rows.append(row)
    return iter(forms.values())
