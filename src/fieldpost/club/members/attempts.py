"""The rate limits of django-allauth's pages. Its own are off: they count in one process only."""

from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from allauth.account.signals import password_reset
from django.dispatch import receiver
from django.http import HttpRequest

from fieldpost.club.limits import clients, rates
from fieldpost.club.members.models import Member

PAGES = {
    "account_login": (rates.SIGN_INS, clients.network_of),
    "account_signup": (rates.SIGN_UPS, clients.network_of),
    "account_reset_password": (rates.RESETS, clients.network_of),
    "account_reset_password_from_key": (rates.LINKS, clients.network_of),
    "account_confirm_email": (rates.LINKS, clients.network_of),
    "account_change_password": (rates.PASSWORD_CHANGES, clients.asker),
    "account_set_password": (rates.PASSWORD_CHANGES, clients.asker),
    "admin:login": (rates.PASSWORD_CHANGES, clients.asker),
    "admin:password_change": (rates.PASSWORD_CHANGES, clients.asker),
    "account_email": (rates.ADDRESS_CHANGES, clients.asker),
}


def count(request: HttpRequest) -> None:
    """Raises `TooOften`."""
    page = request.resolver_match.view_name if request.resolver_match else ""
    if page not in PAGES or request.method in ("GET", "HEAD"):
        return
    limit, who = PAGES[page]
    limit.take(who(request))
    if address := folded(request.POST.get("email", "")):
        if page == "account_reset_password":
            rates.RESET_LETTERS.take(address)
        elif page == "account_signup":
            rates.CONFIRMATIONS.check(address)  # before there is an account that no letter reaches


def try_password(
    request: HttpRequest, name: str, attempt: Callable[[], Member | None]
) -> Member | None:
    """It counts as failed until it succeeds, so that guesses cannot slip by side by side."""
    network, name = clients.network_of(request), folded(name)
    rates.WRONG_PASSWORDS.check(name)
    rates.FAILED_SIGN_INS.take(network)
    rates.WRONG_PASSWORDS.take(name)
    if member := attempt():
        rates.FAILED_SIGN_INS.give_back(network)
        rates.WRONG_PASSWORDS.give_back(name)
    return member


def folded(name: str) -> str:
    """The same for every spelling that could find one account."""
    return normalize("NFKC", name.strip()).upper().casefold()


@receiver(password_reset)
def _let_in_again(user: Member, **_: Any) -> None:
    for name in (user.nickname, user.email):
        rates.WRONG_PASSWORDS.forget(folded(name))
