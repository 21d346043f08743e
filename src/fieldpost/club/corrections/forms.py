from hashlib import sha256
from typing import Any

from django import forms

from fieldpost.club.corrections.models import MAX_WORDS
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS, Correction


def _words(label: str, hint: str, *, required: bool = True) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=label, help_text=hint, required=required, max_length=MAX_WORDS, widget=widget
    )


class ProposalForm(forms.Form):
    point = forms.RegexField(
        r"\A[1-9][0-9]{0,8}-[0-9]{1,4}\Z",
        error_messages=dict.fromkeys(["required", "invalid"], "Pick one from the list."),
    )
    edit = forms.CharField(
        label="The changes, one a line",
        max_length=MAX_SUBMISSION_CHARACTERS,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    reason = _words("Why?", "It goes into the game's history, which anyone can read.")

    def __init__(self, data: Any, *, editing: bool) -> None:
        super().__init__(data)
        del self.fields["point" if editing else "edit"]

    def correction(self) -> Correction:
        entry, _, round_ = self.cleaned_data.get("point", "0-0").partition("-")
        return Correction(int(entry), int(round_), self.cleaned_data.get("edit", ""))

    def preview_mark(self, step: int) -> str:
        """What is sent must be what was previewed, and for the same position."""
        return sha256(f"{step} {self.correction()!r}".encode()).hexdigest()


class AnswerForm(forms.Form):
    words = _words("If you refuse, say why", "Optional. Anyone can read it.", required=False)


class RulingForm(forms.Form):
    words = _words("Your reason", "It is logged and mailed to the players.")
    step = forms.IntegerField(widget=forms.HiddenInput)
