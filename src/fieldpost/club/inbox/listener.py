"""Taking mail by SMTP or LMTP. It keeps nothing itself and passes nothing on."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from typing import Any, AnyStr, TypeVar
from weakref import WeakSet

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session
from django.db import connection

from fieldpost.club.guards import TooOften
from fieldpost.club.inbox.desk import Desk
from fieldpost.mailreading import MOST_BYTES

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_RECIPIENTS = 20
MOST_CONNECTIONS = 50
SECONDS_OF_SILENCE = 300
SECONDS_TO_FINISH = 2
TRY_AGAIN = "451 4.3.0 The club cannot take mail just now. Try again later."


class Listener:
    """Answers on a listening socket, in a thread, for as long as its `with` block lasts."""

    def __init__(self, door: socket.socket, protocol: str, name: str, desk: Desk) -> None:
        self._door, self._name = door, name
        self._conversation = _Lmtp if protocol == "lmtp" else _Smtp
        self._clerk = _Clerk(desk)
        self._stopping = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run, name="mail listener", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(SECONDS_TO_FINISH)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._listen())

    async def _listen(self) -> None:
        server = await self._loop.create_server(self._converse, sock=self._door)
        await self._stopping.wait()
        server.close()
        # Whoever is cut off has had no 250, and so sends the message again.
        await asyncio.to_thread(self._clerk.threads.shutdown)
        for conversation in list(self._clerk.conversations):
            if conversation.transport:
                conversation.transport.close()

    def _converse(self) -> asyncio.Protocol:
        if sum(bool(one.transport) for one in self._clerk.conversations) >= MOST_CONNECTIONS:
            return _Busy()
        conversation = self._conversation(
            self._clerk,
            data_size_limit=MOST_BYTES,
            enable_SMTPUTF8=True,
            hostname=self._name,
            ident="Fieldpost",
            timeout=SECONDS_OF_SILENCE,
            loop=self._loop,
        )
        self._clerk.conversations.add(conversation)
        return conversation


class _Busy(asyncio.Protocol):
    def connection_made(self, transport: Any) -> None:
        transport.write(b"421 4.3.2 Too many connections. Try again later.\r\n")
        transport.close()


class _Smtp(SMTP):
    # Phones send a whole HTML body as one line, whatever the standard says.
    line_length_limit = 1024 * 1024


class _Lmtp(_Smtp, LMTP):
    """LMTP answers a message once for each of its recipients, which aiosmtpd leaves undone."""

    _answers_owed = 1

    async def push(self, status: AnyStr) -> None:
        times, self._answers_owed = self._answers_owed, 1
        if str(status).startswith("354") and self.envelope:
            self._answers_owed = len(self.envelope.rcpt_tos)
        for _ in range(times):
            await super().push(status)


class _Clerk:
    """The hooks that aiosmtpd calls, by its names for them."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.conversations: WeakSet[SMTP] = WeakSet()
        self.threads = ThreadPoolExecutor(2, "mail desk")

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients."
        if not address.isprintable() or not await self._ask(self._desk.is_ours, address):
            return "550 5.1.1 No such address here. Reply to one of the club's letters."
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope
    ) -> str:
        # Only the envelope shows the empty sender of a bounce, so the last server writes it down.
        sender = "".join(filter(str.isprintable, envelope.mail_from or "")).strip("<>")
        raw = f"Return-Path: <{sender}>\r\n".encode() + (envelope.original_content or b"")
        try:
            await self._ask(self._desk.receive, envelope.rcpt_tos, raw)
        except TooOften as refusal:
            return f"451 4.7.0 {refusal.message}"
        except Exception as error:
            # Were it to escape, aiosmtpd would keep these recipients for the next message.
            return await self.handle_exception(error)
        return "250 2.0.0 OK"

    async def handle_exception(self, error: Exception) -> str:
        logger.error("A mail could not be taken. Its sender will try again.", exc_info=error)
        return TRY_AGAIN

    async def _ask(self, question: Callable[..., T], *arguments: object) -> T:
        def ask() -> T:
            try:
                return question(*arguments)
            finally:
                connection.close()

        return await asyncio.get_running_loop().run_in_executor(self.threads, ask)
