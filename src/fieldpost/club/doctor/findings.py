import ipaddress
import socket
import ssl
from dataclasses import dataclass
from enum import StrEnum

SECONDS_TO_WAIT = 10


class Verdict(StrEnum):
    GOOD = "ok"
    NOTE = "note"
    WARNING = "WARNING"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str
    """For a warning or a fault, it ends with the remedy."""


def good(text: str) -> Finding:
    return Finding(Verdict.GOOD, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def warning(text: str) -> Finding:
    return Finding(Verdict.WARNING, text)


def fault(text: str) -> Finding:
    return Finding(Verdict.FAULT, text)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def unreachable(error: Exception, host: str, port: int, setting: str, advice: str = "") -> Finding:
    """The ways in which a connection fails are the same for every protocol."""
    match error:
        case ssl.SSLCertVerificationError():
            return fault(
                f"The certificate of {host} is not accepted: {error.verify_message.rstrip('.')}. "
                "Renew it, use the name that it was made for, or name a private authority's "
                "certificate in SSL_CERT_FILE."
            )
        case ssl.SSLError():
            return fault(
                f"{host} does not speak TLS on port {port}. Check the scheme and port in {setting}."
            )
        case socket.gaierror() | UnicodeError():
            return fault(f"The name {host} is not known. Check {setting}, and the name's DNS.")
    cause = getattr(error, "strerror", None) or str(error).rstrip(".") or "it hung up"
    return fault(
        f"No proper answer from {host}, port {port}: {cause}. {advice}Check the scheme, host and "
        f"port in {setting}, and the firewall."
    )
