"""The referee of Axis & Allies. It needs no server and no database.

>>> replay("Edition: revised").position["cash"]["Germany"]
40
"""

from typing import TYPE_CHECKING

from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.referee.records import Replayed

__all__ = ["Refusal", "replay"]


def replay(text: str) -> "Replayed":
    """Play a whole record. A `Refusal` names the first line that is unreadable or illegal."""
    from fieldpost.referee import records  # Whoever wants only a board loads no rules.

    return records.replay(text)
