"""The one way in which any game says no."""

from typing import Literal


class Refusal(Exception):
    """An order or a text that was turned down: by which rule, and what would work."""

    kind: Literal["illegal", "unreadable"] = "illegal"

    def __init__(
        self, rule: str, message: str, *, line: int | None = None, step: int | None = None
    ) -> None:
        message = message.replace("S.S.R..", "S.S.R.")  # The name brings its own full stop.
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.line = line
        """The line of the text that is to blame, counted from 1."""
        self.step = step
        """The earlier order that is to blame, when it is not the one just given."""


class Unreadable(Refusal):
    """Text that was not understood."""

    kind = "unreadable"
