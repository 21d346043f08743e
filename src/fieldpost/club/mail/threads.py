"""Letters that belong together, and that can be answered."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thread:
    """One letter's place in a conversation. Every id is in angle brackets."""

    message_id: str
    references: tuple[str, ...]
    """From the first of the conversation to the one that this letter follows."""
    reply_to: str = ""
    is_answer: bool = False

    @property
    def headers(self) -> dict[str, str]:
        headers = {
            "Message-ID": self.message_id,
            "In-Reply-To": self.references[-1],
            "References": "\n ".join(self.references),
            "Auto-Submitted": "auto-replied" if self.is_answer else "auto-generated",
        }
        return headers | {"Reply-To": self.reply_to} if self.reply_to else headers
