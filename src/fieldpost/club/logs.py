"""What the host reads on standard error. No secret gets there, and nobody can forge a line."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from time import gmtime, monotonic
from typing import Any
from urllib.parse import quote

logger = logging.getLogger(__name__)

Message = Mapping[str, Any]
Send = Callable[[Message], Awaitable[None]]

HIDDEN = "[hidden]"
LONGEST_PATH = 300
# Every secret in a link is longer than any name in one. Going by length covers mistyped links too.
SECRET_IN_PATH = re.compile(r"(?<=/)[\w:.%=+-]{32,}", re.ASCII)
SECRETS = re.compile(
    r"\b[0-9]{1,12}-[0-9]{1,12}-[a-z2-7]{24}"  # a reply address's tag
    r"|(?<=://)[^\s/@:]*:[^\s/]*(?=@)"  # a user and password in a URL
    r"|\b[0-9a-f]{64}\b",  # a key, or a link of a dice chain
    re.IGNORECASE,
)


def settings_for(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"()": Formatter}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            # Only our own say more: libraries would repeat queries and mail, secrets and all.
            "fieldpost": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            # A refused order or a wrong address is the visitor's business, and they are told.
            "django.request": {"level": "ERROR"},
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            # aiosmtpd's, which would note every stranger's mistake.
            "mail.log": {"level": "ERROR"},
        },
    }


class Formatter(logging.Formatter):
    """Only an entry's first line begins at the margin."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = gmtime

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(path := getattr(request, "path", None), str):
            # Django's entries end in the path, and a fault may repeat a part of it.
            route = f"{getattr(request, 'method', '')} {shown(path)}"
            text = text.replace(f": {path}", f": {route}", 1)
            for secret in SECRET_IN_PATH.findall(path):
                text = text.replace(secret, HIDDEN)
        return "\n    ".join(map(_printable, SECRETS.sub(HIDDEN, text).split("\n")))


def _printable(line: str) -> str:
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in line)


def shown(path: str) -> str:
    return SECRET_IN_PATH.sub(HIDDEN, quote(path, "/:", errors="replace"))[:LONGEST_PATH]


class WithRequestLog:
    """At the level `debug`, a line for each request as its answer begins. Queries are left out."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        if scope["type"] != "http" or not logger.isEnabledFor(logging.DEBUG):
            await self._application(scope, receive, send)
            return
        began = monotonic()

        async def send_and_note(message: Message) -> None:
            if message["type"] == "http.response.start":
                took = round(1000 * (monotonic() - began))
                route = f"{scope['method']} {shown(scope['path'])}"
                logger.debug("%s %s in %s ms", route, message["status"], took)
            await send(message)

        await self._application(scope, receive, send_and_note)
