"""House rules' lines as a letter offers them: written out, so that they can be copied."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from fieldpost.referee.game import Game
from fieldpost.referee.house.lines import Basket
from fieldpost.referee.live.forms import Form, order_forms, standing_examples
from fieldpost.referee.state import Phase
from fieldpost.tables import Passage

MOST_LINES = 12
"""A form with more has only an example."""


def orders_on_offer(game: Game, forms: Sequence[Form]) -> Iterator[Passage]:
    """A turn is mailed whole, so it also has those for the purchases, if they are still to come."""
    if game.state.phase is Phase.RESEARCH and game.rules.order_lines:
        shopping = Game(game.rules, replace(game.state, phase=Phase.PURCHASES))
        forms = [*forms, *order_forms(shopping)]
    if lines := tuple(_under_headings(forms)):
        yield Passage("House rules offer these. Put any that you want under its heading:", lines)


def standing_on_offer(game: Game, seats: Sequence[str]) -> Iterator[Passage]:
    if lines := tuple(_under_headings(standing_examples(game, seats))):
        yield Passage(
            "House rules let you give secret orders like these, after Done or by themselves. "
            "Each may end with `if SPACE is attacked by more than N units`:",
            lines,
        )


def answers(forms: Iterable[Form]) -> tuple[str, ...]:
    return tuple(form.prefix + line for form in forms for line in _lines(form))


def sections_in(game: Game, phase: Phase) -> Iterator[str]:
    """The headings that house rules add to a phase, each with how its lines read."""
    lines = [line for line in game.rules.order_lines if line.heading.is_new]
    for heading in dict.fromkeys(line.heading for line in lines if line.heading.phase is phase):
        wordings = (str(line.wordings[0]) for line in lines if line.heading == heading)
        yield f"{heading.name}:  # {'; '.join(wordings)}"


def _under_headings(forms: Iterable[Form]) -> Iterator[str]:
    forms = list(forms)
    prefixes = [form.prefix for form in forms]
    forms.sort(key=lambda form: prefixes.index(form.prefix))
    for prefix, same in groupby(forms, lambda form: form.prefix):
        yield prefix.strip()
        yield from (f"  {line}" for form in same for line in _lines(form))


def _lines(form: Form) -> list[str]:
    lines = form.plain_lines()
    if len(lines) == len(form.rows) <= MOST_LINES:
        return lines
    baskets = [cell for cell in form.rows[0] if isinstance(cell, Basket)]
    example = form.text.format(*(_sample(c) if isinstance(c, Basket) else c for c in form.rows[0]))
    budget = next((f", for up to {one.budget}" for one in baskets if one.budget is not None), "")
    return [f"{example}  # an example{budget}"]


def _sample(basket: Basket) -> str:
    shelf = basket.shelves[0]
    lot = " ".join(filter(None, (shelf.power, "1", next(iter(shelf.most)))))
    return f"{lot} in {shelf.spaces[0]}" if shelf.spaces else lot
