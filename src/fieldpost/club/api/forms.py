from django import forms

from fieldpost.club.api.models import NAME_LENGTH


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        help_text="What it is for, such as “My bot”. Only you see it.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    read_only = forms.BooleanField(required=False)
