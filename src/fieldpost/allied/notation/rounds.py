"""A round of a record: its event, if it names one, and each player's lines."""

import re
from dataclasses import dataclass, field

from fieldpost.allied.notation.head import head_key
from fieldpost.allied.notation.lines import blaming, split, uncommented
from fieldpost.allied.notation.names import EVENT, Names, key, players_named
from fieldpost.allied.notation.outline import Numbered
from fieldpost.allied.state import State
from fieldpost.referee.notation.text import quoted
from fieldpost.refusal import Refusal, Unreadable

_LABEL = re.compile(r"(?i)(?:orders (?:of |for )?)?([^:]+?)(?:(?:'s)? orders)? ?(?:: ?(.*))?")
_ORDER = re.compile(r"(?i)`|[*!#]|([0-9]+ ?)?(a|f|x|n-i|i-n)\b|(card|discard|lose|def|capital)\b")


@dataclass
class Script:
    event: str | None = None
    event_line: int = 0
    orders: dict[str, Numbered] = field(default_factory=dict)


def read_round(state: State, lines: Numbered) -> Script:
    script, players = Script(), players_named(state.players)
    own: Numbered | None = None
    for number, text in lines:
        found = _LABEL.fullmatch(uncommented(text))
        label, rest = (found[1], found[2]) if found and text[0] not in "#*!" else ("", None)
        with blaming(number):
            if name := players.find(label):
                if state.players[name].eliminated:
                    raise Refusal("eliminated", f"{name} is out of the game, and gives no orders.")
                own = script.orders.setdefault(name, [])
                own += ((number, order) for order in _inline(text.partition(":")[2]))
            elif rest is not None and head_key(label) == "event" and not script.event:
                script.event, script.event_line = EVENT.read(rest), number
            elif rest is not None and not _ORDER.match(text) and _is_heading(label, rest):
                _refuse_heading(label, players)
            elif own is not None:
                own.append((number, text))
            elif not re.match("//|#(?! ?[0-9])", text):
                raise Unreadable(
                    "record-player",
                    f"Whose order is {quoted(text)}? Put a line such as "
                    f"`{next(iter(state.players))}:` above it.",
                )
    return script


def _inline(text: str) -> list[str]:
    """Orders on their player's own line: each in backticks, or else with `;` between them."""
    if ticked := re.findall("`([^`]+)`", text):
        return ticked
    orders, slashes, comment = text.partition("//")
    listed = [] if key(orders) in ("none", "nothing") else split(orders, ";")
    return [*listed, slashes + comment] if slashes else listed


def _is_heading(label: str, rest: str) -> bool:
    """As opposed to a faulty order, which is only rejected."""
    return not rest or bool(head_key(label) or _ORDER.match(rest))


def _refuse_heading(label: str, players: Names) -> None:
    if head_key(label):
        raise Unreadable(
            "record-order",
            f"{quoted(label)} belongs in the head, above the first round. "
            "A round begins with a line such as `Round 6`.",
        )
    players.read(label)
