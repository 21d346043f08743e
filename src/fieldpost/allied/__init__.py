"""Allied, Bene's game of simultaneous orders. It needs no server and no database.

>>> replay("Edition: allied\\nPlayers: Ann, Bo, Cy").position["players"]["Ann"]["stock"]
20
"""

from typing import TYPE_CHECKING

from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.allied.records import Replayed

__all__ = ["Refusal", "replay"]


def replay(text: str) -> "Replayed":
    """Play a whole record. A `Refusal` names the first line that is unreadable or illegal."""
    from fieldpost.allied import records  # Whoever wants only the board loads no rules.

    return records.replay(text)
