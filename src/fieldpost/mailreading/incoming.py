"""A whole mail, read."""

import hashlib
from dataclasses import dataclass

from fieldpost.mailreading import headers, mime
from fieldpost.mailreading.body import Words, words_of
from fieldpost.refusal import Unreadable

MOST_BYTES = 10 * 1024 * 1024


@dataclass(frozen=True)
class Incoming:
    text: str
    """The writer's own new words, or the orders that they attached."""
    left_out: str
    """What else they wrote, and was taken for a greeting, a signature or a covering note."""
    sender: str
    """The address on the From line, which anyone can forge."""
    addressed_to: tuple[str, ...]
    shown_to: tuple[str, ...]
    """Only those on the To and Cc lines, which every recipient sees."""
    subject: str
    message_id: str
    """With its angle brackets, or empty."""
    references: tuple[str, ...]
    """The messages that it answers, newest first."""
    automatic: bool
    """An auto-reply, a bounce or a list's mail, which must get no answer."""
    digest: str
    """The same for the same message, by whichever way it comes."""


class UnreadableMail(Unreadable):
    def __init__(self, rule: str, message: str, incoming: Incoming) -> None:
        super().__init__(rule, message)
        self.incoming = incoming
        """All but the text, so that the writer can be told."""


def read(raw: bytes) -> Incoming:
    """Raises `UnreadableMail` if the mail is too large, or has no text of the writer's own."""
    message = mime.Part.read(raw)
    try:
        if len(raw) > MOST_BYTES:
            raise Unreadable(
                "limit",
                f"A mail may hold at most {MOST_BYTES // 2**20} MB. Send your orders again "
                "without the attachments.",
            )
        return _incoming(message, words_of(message, headers.writer(message)))
    except Unreadable as refusal:
        raise UnreadableMail(refusal.rule, refusal.message, _incoming(message, Words())) from None


def _incoming(message: mime.Part, words: Words) -> Incoming:
    sender, message_id = headers.sender(message), headers.message_id(message)
    references = headers.references(message)
    # Only what no relay rewrites. The text counts since some programs reuse an id for a new draft.
    marks = [message_id, sender, *message.header("date").split(), *references, *words.text.split()]
    return Incoming(
        text=words.text,
        left_out=words.left_out,
        sender=sender,
        addressed_to=headers.addressed_to(message),
        shown_to=headers.shown_to(message),
        subject=headers.subject(message),
        message_id=message_id,
        references=references,
        automatic=headers.is_automatic(message),
        digest=hashlib.sha256("\n".join(marks).encode()).hexdigest(),
    )
