"""`GET /healthz`. It is answered beside Django, so it takes any `Host` and needs no session.

`fieldpost doctor` asks here too. To a request that proves knowledge of the club's key, the answer
is a short event stream that says how the request arrived.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.utils.crypto import constant_time_compare, salted_hmac

from fieldpost.club.backups.models import ClubKey
from fieldpost.club.games import live

Message = Mapping[str, Any]
Send = Callable[[Message], Awaitable[None]]

PATH = "/healthz"
SECONDS_FOR_THE_DATABASE = 3
PROBE = "x-fieldpost-doctor"
SECONDS_BETWEEN_EVENTS = 1.0
PROXY_HEADERS = ("host", "x-forwarded-for", "x-forwarded-proto")


def password(role: str, nonce: str) -> str:
    """By which the doctor and the club know each other."""
    return salted_hmac(
        f"health {role}", nonce, settings.SIGNING_KEY, algorithm="sha256"
    ).hexdigest()


class WithHealth:
    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._asker = ThreadPoolExecutor(1, "health")
        self._asking: asyncio.Future[bool] | None = None

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in (PATH, f"{PATH}/"):
            await self._application(scope, receive, send)
            return
        headers = _headers(scope)
        nonce, _, given = headers.get(PROBE, "").partition(" ")
        if scope["method"] not in ("GET", "HEAD"):
            await _answer(send, 405, "use GET")
        elif given and constant_time_compare(given, password("doctor", nonce)):
            await _tell_the_doctor(send, nonce, headers, scope["client"][0])
        elif await self._database_answers():
            await _answer(send, 200, "ok")
        else:
            await _answer(send, 503, "no database")

    async def _database_answers(self) -> bool:
        """Requests that overlap share one question, so they cannot pile up behind a hung one."""
        if self._asking is None or self._asking.done():
            self._asking = asyncio.get_running_loop().run_in_executor(self._asker, _ask)
        try:
            return await asyncio.wait_for(asyncio.shield(self._asking), SECONDS_FOR_THE_DATABASE)
        except TimeoutError:
            return False


def _ask() -> bool:
    try:
        return ClubKey.objects.exists()
    except Error:
        return False
    finally:
        connection.close()


def _headers(scope: Message) -> dict[str, str]:
    """One that is repeated counts as a list."""
    found: dict[str, list[str]] = {}
    for name, value in scope["headers"]:
        found.setdefault(name.decode("latin-1"), []).append(value.decode("latin-1"))
    return {name: ",".join(values) for name, values in found.items()}


async def _answer(send: Send, status: int, word: str) -> None:
    body = json.dumps({"status": word}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    if status == 405:
        headers.append((b"allow", b"GET, HEAD"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _tell_the_doctor(send: Send, nonce: str, headers: Mapping[str, str], peer: str) -> None:
    """Two events with a pause between them, which a proxy that buffers would swallow."""
    seen = {name: headers.get(name, "") for name in PROXY_HEADERS}
    seen |= {"password": password("club", nonce), "url": settings.CLUB_URL}
    seen["unknown proxy"] = "" if _is_a_known_proxy(peer) else peer
    await send({"type": "http.response.start", "status": 200, "headers": live.HEADERS})
    event = f"data: {json.dumps(seen)}\n\n".encode()
    await send({"type": "http.response.body", "body": event, "more_body": True})
    await asyncio.sleep(SECONDS_BETWEEN_EVENTS)
    await send({"type": "http.response.body", "body": b"data: {}\n\n"})


def _is_a_known_proxy(peer: str) -> bool:
    address = ip_address(peer.removeprefix("::ffff:"))
    return any(address in network for network in settings.PROXIES)
