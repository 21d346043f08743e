"""A turn that was played once, written out so that it can be played again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fieldpost.referee import orders
from fieldpost.referee.covert import Secret, seal_named, whole_order
from fieldpost.referee.live.script import write_script
from fieldpost.referee.notation import body
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import EndPhase, Fight, Move, Order
from fieldpost.referee.past.retracing import read_entry
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry

_OF_THE_MOMENT = (
    orders.FightOn,
    orders.Lose,
    orders.Consult,
    orders.GoFirst,
    orders.Resign,
    orders.Invoke,
    orders.Pass,
)
"""They answer dice that will fall otherwise, or follow by themselves."""


def write_plan(
    rules: Rules, power: str, round_: int, entries: Sequence[Entry], secrets: Sequence[Secret] = ()
) -> str:
    """The power's own orders of that turn. They name no unit by its number."""
    turn = [e for e in entries if e.chapter == f"{power} turn {round_}" and e.seat == power]
    whole = {secret.seal: whole_order(rules, secret) for secret in secrets}
    given = (whole.get(seal_named(rules, item) or 0, item) for item in _items(rules, turn))
    items = [body.TurnHeading(power, round_), *given]
    return write_script(rules, (body.Line(0, item) for item in items))


def proofread(rules: Rules, text: str) -> list[body.Line]:
    """A plan's lines as they are read, which takes no position."""
    return list(body.BodyReader(rules, Phase.RESEARCH).read(clean_lines(text), onward=True))


def _items(rules: Rules, turn: Sequence[Entry]) -> Iterator[body.Item]:
    section = None
    for entry in turn:
        try:
            order, _ = read_entry(rules, entry)
        except Refusal:
            continue
        phase = Phase(entry.section)
        if order == EndPhase() and phase is Phase.INCOME:
            yield body.Done()
        elif order and not isinstance(order, EndPhase):
            under = Phase.PURCHASES if isinstance(order, orders.Convert) else phase
            kept = _chosen_battle(rules, entry) if isinstance(order, Fight) else _lasting(order)
            # The bare heading `Combat:` is what has the battles fought.
            if under is not section and (kept or under is Phase.COMBAT):
                section = under
                yield body.Section(under)
            if kept:
                yield kept


def _chosen_battle(rules: Rules, entry: Entry) -> Order | None:
    """Battles are fought without a word, but not with ships that could be sailed past."""
    match entry.events:
        case ({"event": "BattleBegan", "space": space, "defenders": defenders}, *_):
            blocked = any(rules.units[kind].blocks for army in defenders.values() for kind in army)
            if rules.board[space].sea and not blocked:
                return orders.Engage(space, attack=True)
    return None


def _lasting(order: Order) -> Order | None:
    if isinstance(order, Move):
        return replace(order, using=())
    if isinstance(order, orders.LossOrder) and not order.mentions:
        return None
    return None if isinstance(order, _OF_THE_MOMENT) else order
