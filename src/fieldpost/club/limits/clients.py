"""Whom a request counts against."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def asker(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"member {request.user.pk}"
    return network_of(request)


def network_of(request: HttpRequest) -> str:
    """The client's address, or in IPv6 the /64 that one subscriber gets whole."""
    address = _read(request.META.get("REMOTE_ADDR", ""))
    # Each proxy adds its own caller at the end. What comes before that, a client may have made up.
    claimed = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while address and claimed and any(address in proxy for proxy in settings.PROXIES):
        if not (caller := _read(claimed.pop())):
            break
        address = caller
    if isinstance(address, IPv6Address):
        return str(ip_network((address.packed, 64), strict=False))
    return str(address)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # Some proxies add the port.
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
