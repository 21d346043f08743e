"""Which addresses the club will call: only those on hosts that its operator has listed."""

import re
from urllib.parse import SplitResult, urlsplit

from django.conf import settings

from fieldpost.club.environment import origin
from fieldpost.club.webhooks.models import URL_LENGTH
from fieldpost.refusal import Refusal

# No user, no backslash and no spaces: nothing that two parsers could read as different hosts.
_PLAIN_URL = re.compile(
    r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?/[\w.~%!$&'()*+,;=:@/?-]+", re.I | re.A
)


def allowed() -> list[str]:
    return [entry.removeprefix("https://") for entry in settings.WEBHOOK_ORIGINS]


def require_allowed(address: str) -> SplitResult:
    if not settings.WEBHOOK_ORIGINS:
        raise Refusal("webhook-host", "This club sends no webhooks.")
    try:
        url = urlsplit(address)
        host = origin(url)
    except ValueError:
        host = ""
    if not host or len(address) > URL_LENGTH or not _PLAIN_URL.fullmatch(address):
        raise Refusal(
            "webhook-address",
            "Paste the webhook's whole address, such as https://discord.com/api/webhooks/…",
        )
    if host not in settings.WEBHOOK_ORIGINS:
        raise Refusal(
            "webhook-host",
            f"This club does not send to {host}. It sends to {', '.join(allowed())}.",
        )
    return url
