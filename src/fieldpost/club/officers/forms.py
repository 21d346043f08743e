from typing import Any

from django import forms

from fieldpost.club.members import nicknames
from fieldpost.club.members.models import Member, Role


class MemberField(forms.CharField):
    """A member, by their nickname in any case."""

    def clean(self, value: Any) -> Member:
        nickname = super().clean(value)
        member = Member.objects.filter(nickname=nickname).first() or nicknames.holder(nickname)
        if member is None:
            raise forms.ValidationError("No member has this nickname.")
        return member


class ActForm(forms.Form):
    """Something done to a member. Its fields are named as the function's arguments."""

    member = MemberField(label="Nickname")
    reason = forms.CharField(
        required=False, max_length=500, help_text="Optional. Every member can read it in the log."
    )


class OfficeForm(ActForm):
    role = forms.TypedChoiceField(
        label="Office", choices=[("", "Choose one"), *Role.choices], coerce=Role
    )
    field_order = ["member", "role"]


class AddressForm(ActForm):
    address = forms.EmailField(
        label="E-mail address", max_length=254, help_text="The log does not show it."
    )
    field_order = ["member", "address"]


class RenameForm(ActForm):
    nickname = forms.CharField(label="New nickname")
    field_order = ["member", "nickname"]
