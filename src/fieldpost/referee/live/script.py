"""A player's text as lines to be taken, and back."""

from collections.abc import Iterable, Iterator

from fieldpost.dice.renewal import Renewal
from fieldpost.dice.verifiable import Roll
from fieldpost.referee.game import Game
from fieldpost.referee.notation import body
from fieldpost.referee.notation.body import BodyReader, Line
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.seals import Opened, Sealed
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Bid, Consult, Keep, Order, Special
from fieldpost.referee.play import require_unfinished, waiting_for
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS


def read_script(game: Game, text: str) -> list[Line]:
    """A line that cannot be taken from a player comes as a `Refusal`."""
    if len(text) > MAX_SUBMISSION_CHARACTERS:
        raise Refusal("limit", f"Send at most {MAX_SUBMISSION_CHARACTERS:,} characters at once.")
    require_unfinished(game)
    bidder = waiting_for(game)[0] if game.state.phase is Phase.BID else None
    reader = BodyReader(game.rules, game.state.phase, bidder)
    if not (lines := list(reader.read(clean_lines(text), onward=True))):
        raise Unreadable("order", "There is no order in that.", line=1)
    return [
        Line(
            line.number,
            Refusal(
                "order", "That line belongs in an exported record, not in orders.", line=line.number
            ),
        )
        if isinstance(line.item, body.Pause | Roll | Renewal | Sealed | Opened | Consult)
        else line
        for line in lines
    ]


def write_script(rules: Rules, lines: Iterable[Line], under: Phase | None = None) -> str:
    """As we write orders, to be sent as it stands. `under` is the heading of the first lines."""
    items = [line.item for line in lines if not isinstance(line.item, Claim | Refusal)]
    if under and items and isinstance(items[0], Order | body.Standing):
        items.insert(0, body.Section(under))
    return "\n".join(_written(rules, items))


def _written(rules: Rules, items: Iterable[body.Item]) -> Iterator[str]:
    heading: str | None = None
    for item in items:
        # Lists such as `Result:` imply a heading, which the text may have as well.
        if isinstance(item, body.Section) and (item.part or item.phase.heading) == heading:
            continue
        if isinstance(item, body.Section):
            heading = item.part or item.phase.heading
        elif not isinstance(item, Order) or isinstance(item, Bid | Keep):
            heading = None
        if isinstance(item, body.TurnHeading):
            yield f"{item.power} turn {item.round}"
        elif isinstance(item, body.Section):
            yield f"{heading}:"
        elif isinstance(item, body.Done):
            yield "Done"
        elif isinstance(item, body.Standing):
            whose = f"Standing orders {item.power}: " if item.power else "  "
            yield whose + write_standing_order(rules, item.order)
        elif isinstance(item, Bid | Keep):
            yield f"Bid {item.power}: {write_order(item)}"
        elif isinstance(item, Special) and item.heading != heading:
            yield f"{(heading := item.heading)}: {item.line}"
        elif isinstance(item, Order):
            yield f"  {write_order(item)}"
