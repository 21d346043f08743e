"""How django-allauth is fitted to the club."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

# The page itself shows that someone is signed in or out.
QUIET = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "Another member has this nickname.",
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

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        super().send_mail(template_prefix, email, {"club_url": settings.CLUB_URL} | context)
