from django import forms

from fieldpost.club.limits import clients, rates
from fieldpost.club.members.access import MemberRequest
from fieldpost.club.officers.forms import MemberField


class EraseForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: MemberRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> str:
        rates.PASSWORD_CHANGES.take(clients.asker(self.request))
        if not self.request.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was erased.")
        return ""


class EraseForForm(EraseForm):
    member = MemberField(label="Their nickname")
    field_order = ["member", "password"]
