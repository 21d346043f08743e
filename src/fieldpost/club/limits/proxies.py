"""The setting that says whose `X-Forwarded-For` is believed."""

from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network

from fieldpost.club.environment import SetupError


def read(variables: Mapping[str, str], club_url: str) -> list[IPv4Network | IPv6Network]:
    # The server itself speaks only HTTP, so an https address means that there is a proxy.
    usual = "127.0.0.1, ::1" if club_url.startswith("https:") else ""
    listed = variables.get("FIELDPOST_PROXIES", "").strip() or usual
    try:
        return [ip_network(entry, strict=False) for entry in listed.replace(",", " ").split()]
    except ValueError:
        raise SetupError(
            "FIELDPOST_PROXIES must list the IP addresses or networks of the reverse proxies, "
            f"such as '127.0.0.1, 10.0.0.0/8', not {listed!r}."
        ) from None
