"""The headers that tell a browser what the club's pages may do."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

Message = Mapping[str, Any]
Send = Callable[[Message], Awaitable[None]]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
ALWAYS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    # Links in mail hold secrets, which must not follow their reader to another site.
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "permissions-policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
    # Most pages depend on who looks. One that may be kept says so itself.
    "cache-control": "no-store",
}
UNDER_HTTPS = {"strict-transport-security": f"max-age={365 * 24 * 60 * 60}"}


class WithHeaders:
    """Outermost, so that static files, live pages and early refusals get them too."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        headers = ALWAYS | (UNDER_HTTPS if settings.CLUB_URL.startswith("https:") else {})
        self._headers = [(name.encode(), value.encode()) for name, value in headers.items()]

    async def __call__(self, scope: Message, receive: object, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                named = {name.lower() for name, _ in own}
                own += [header for header in self._headers if header[0] not in named]
                message = {**message, "headers": own}
            await send(message)

        await self._application(scope, receive, send_with_headers)
