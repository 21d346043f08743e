"""Whether a letter that was written for an earlier position is plainly meant for this one."""

from collections.abc import Collection, Sequence

from fieldpost.referee.game import Game
from fieldpost.referee.live.entries import ends_turn
from fieldpost.referee.live.letters import says_ready
from fieldpost.referee.live.script import read_script
from fieldpost.referee.notation import body
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.orders import Resign
from fieldpost.referee.play import waiting_for
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry, Timing


def timing_of(game: Game, seats: Collection[str], text: str, since: Sequence[Entry]) -> Timing:
    items = [line.item for line in read_script(game, text)]
    heading = next((item for item in items if isinstance(item, body.TurnHeading)), None)
    if heading == body.TurnHeading(game.mover, game.state.round):
        return "meant"
    if all(map(_is_timeless, items)) and not says_ready(text):
        return "timeless"
    movers = waiting_for(game) if game.state.phase is Phase.BID else (game.mover,)
    own_turn = not set(movers).isdisjoint(seats) and not any(map(ends_turn, since))
    return "meant" if own_turn else "stale"


def _is_timeless(item: body.Item) -> bool:
    """A line that cannot be read is no reason to call a letter stale: it is a fault."""
    special = item == body.Section(Phase.INCOME)
    return special or isinstance(item, body.Standing | Resign | Claim | Refusal)
