"""What the inbox needs of whoever plays the letters."""

from collections.abc import Sequence
from typing import Protocol


class Desk(Protocol):
    def is_ours(self, address: str, /) -> bool: ...

    def receive(self, recipients: Sequence[str], raw: bytes, /) -> None:
        """Returns once the message is durably dealt with. Raises if it should be tried again."""
