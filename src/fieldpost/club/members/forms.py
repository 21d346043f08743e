"""django-allauth's forms in the club's words, and a member's settings."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from fieldpost.club.mail.kinds import OPTIONAL
from fieldpost.club.members import addresses, joining, zones
from fieldpost.club.members.accounts import claim_instead
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

PASSWORD_HINT = "At least 8 characters."


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "email", "password1"])
        self.fields["username"].label = "Nickname"
        self.fields["username"].help_text = "What opponents and spectators will see."
        self.fields["email"].label = "E-mail address"
        self.fields["email"].help_text = "For word that it is your move. Only officers see it."
        self.fields["password1"].help_text = PASSWORD_HINT

    def validate_unique_email(self, value: str) -> str:
        # With a mail server the way there comes by letter, and strangers learn nothing.
        waiting = Member.objects.unclaimed().filter(email=value, is_active=True)
        if not settings.MAIL_SERVER and waiting.exists():
            raise claim_instead("address")
        if not settings.MAIL_SERVER and addresses.is_closed(value):
            raise forms.ValidationError("Another account has this address.")
        return str(super().validate_unique_email(value))

    def clean_time_zone(self) -> str:
        """The browser fills it in, so a member could not mend it."""
        return zones.listed_name(self.cleaned_data["time_zone"] or "") or "UTC"

    def try_save(self, request: HttpRequest) -> tuple[Member | None, HttpResponse | None]:
        try:
            member, response = super().try_save(request)
        except IntegrityError:
            taken = "That nickname or address has just been taken. If it was by you, sign in."
            messages.info(request, taken)
            return None, redirect("account_login")
        if member and not settings.MAIL_SERVER:
            joining.welcome(member)
        return member, response


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Nickname or e-mail address"


class NewAddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    """A confirmed address serves until the new one is. Any other is replaced at once."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "New address"
        self.confirms = bool(settings.MAIL_SERVER)
        self.at_once = not (self.confirms and self.user.is_confirmed)

    def clean_email(self) -> str:
        address: str = super().clean_email()
        try:
            if self.at_once:
                addresses.require_free(address, self.user)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        if not self.at_once:
            return super().save(request)
        address = addresses.replace(self.user, self.cleaned_data["email"])
        if self.confirms:
            address.send_confirmation(request)
        messages.success(request, f"Your letters now go to {address.email}.")
        return address


class NewPasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = "Present password"
        _word_new_password(self.fields)


class ForgottenPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "E-mail address"


class PasswordByLinkForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self.fields)

    def save(self) -> None:
        super().save()
        joining.confirm_by_password_link(self.user)


def _word_new_password(fields: dict[str, forms.Field]) -> None:
    fields["password1"].label, fields["password1"].help_text = "New password", PASSWORD_HINT
    fields["password2"].label = "New password again"


class SettingsForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=zones.choices,
        help_text="For every time on these pages and in your letters.",
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )
    wanted_mail = forms.MultipleChoiceField(
        choices=[(kind.value, kind.label) for kind in OPTIONAL],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    uses_dice_server = forms.BooleanField(required=False)

    def __init__(self, member: Member, data: Any = None) -> None:
        initial = {
            "time_zone": zones.listed_name(member.time_zone),
            "wanted_mail": [kind for kind in OPTIONAL if kind not in member.unwanted_mail],
            "uses_dice_server": member.uses_dice_server,
        }
        super().__init__(data, initial=initial)
        self.member = member

    def save(self) -> None:
        member, chosen = self.member, self.cleaned_data
        member.time_zone = chosen["time_zone"]
        member.unwanted_mail = [kind for kind in OPTIONAL if kind not in chosen["wanted_mail"]]
        member.uses_dice_server = chosen["uses_dice_server"]
        member.save(update_fields=["time_zone", "unwanted_mail", "uses_dice_server"])
