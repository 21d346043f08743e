"""How django-allauth is fitted to the club."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from fieldpost.club import transactions
from fieldpost.club.guards import TooOften
from fieldpost.club.limits import rates
from fieldpost.club.mail.layout import OWN_URL
from fieldpost.club.mail.outbox import OutboxBackend
from fieldpost.club.members import addresses, attempts, joining, nicknames
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

# The page itself shows that someone is signed in or out.
QUIET = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


def claim_instead(what: str) -> ValidationError:
    return ValidationError(
        format_html(
            "This {} came to the club with an old ladder, and its results are waiting. If it is "
            'yours, <a href="{}">claim the account</a> with the address that the ladder had, '
            "or ask an administrator to enter your present one.",
            what,
            reverse("account_reset_password"),
        )
    )


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Another member has this nickname.",
        "email_taken": "Another account has this address.",
        "duplicate_email": "You have given this address already.",
        "username_password_mismatch": "That nickname and password do not belong together.",
        "email_password_mismatch": "That address and password do not belong together.",
    }

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template in QUIET:
            return
        sent = message_template == "account/messages/email_confirmation_sent.txt"
        if sent and not settings.MAIL_SERVER:
            message_template = "account/messages/email_confirmation_filed.txt"
        super().add_message(request, level, message_template, *args, **kwargs)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        nickname = nicknames.clean(username)
        if not shallow and (holder := nicknames.holder(nickname)):
            if holder.is_unclaimed and not holder.is_barred:
                raise claim_instead("nickname")
            raise self.validation_error("username_taken")
        return nickname

    def save_user(self, request: HttpRequest, user: Member, form: Any) -> Member:
        # Hashing the password is slow, so it is done before the database is locked.
        super().save_user(request, user, form, commit=False)
        user.time_zone = form.cleaned_data["time_zone"]
        with transactions.alone():
            user.save()
        return user

    def set_password(self, user: Member, password: str) -> None:
        # Saving every field could undo a sanction that was passed during this request.
        user.set_password(password)
        user.save(update_fields=["password"])

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Member | None:
        name = credentials.get("email") or credentials.get("username", "")
        attempt = partial(super().authenticate, request, **credentials)
        try:
            return attempts.try_password(request, name, attempt)
        except TooOften as refusal:
            raise ValidationError(refusal.message) from None

    def pre_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse | None:
        if user.is_barred:
            return render(request, "account/account_inactive.html", {"barred": user}, status=403)
        return None

    def get_reauthentication_methods(self, user: Member) -> list[dict[str, str]]:
        return []  # No page asks for it, and one of the ways would send letters without end.

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return bool(email_address.email != email_address.user.email)

    @transactions.alone()
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        before = Member.objects.select_for_update().get(pk=email_address.user_id)
        if not EmailAddress.objects.filter(pk=email_address.pk, verified=False).exists():
            return False  # A second click, which waited for the first.
        try:
            addresses.require_free(email_address.email, before)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return False
        if not super().confirm_email(request, email_address):
            return False
        addresses.note_change(email_address.user, before.email)
        if before.last_login is None:
            joining.welcome(email_address.user)
        return True

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        rates.CONFIRMATIONS.take(attempts.folded(emailconfirmation.email_address.email))
        super().send_confirmation_mail(request, emailconfirmation, signup)

    def send_account_already_exists_mail(self, email: str) -> None:
        rates.CONFIRMATIONS.take(attempts.folded(email))
        member = Member.objects.filter(email=email).first()
        if member and member.is_unclaimed and not member.is_barred:
            form = ResetPasswordForm({"email": email})
            if form.is_valid():
                form.save(self.request)
        else:
            self.send_mail("account/email/account_already_exists", email, {"user": member})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Links go to the club's own address, whatever name this request came by.
        links = {
            name: OWN_URL + urlsplit(url).path
            for name, url in context.items()
            if name.endswith("_url")
        }
        message = self.render_mail(template_prefix, email, context | links | {"club_url": OWN_URL})
        OutboxBackend().send_messages([message])
