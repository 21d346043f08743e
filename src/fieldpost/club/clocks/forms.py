from typing import Any

from django import forms

from fieldpost.club.clocks import forfeits
from fieldpost.club.clocks.models import NOTE_LENGTH, Claim
from fieldpost.club.clocks.wording import names
from fieldpost.club.games.reported import MAX_WORDS


def _day(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "Give a day as year, month and day, such as 2030-07-24."},
    )


def _words(label: str, hint: str, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=hint,
        required=required,
        max_length=MAX_WORDS,
        widget=forms.Textarea({"rows": 3}),
    )


class AbsenceForm(forms.Form):
    first = _day("First day away")
    last = _day("Last day away")
    note = forms.CharField(
        required=False, max_length=NOTE_LENGTH, help_text="If you like. Every member can read it."
    )


class ClaimForm(forms.Form):
    words = _words(
        "How have you tried to reach them?",
        "If you like. The players and the Commander of Games can read it.",
        required=False,
    )


class AnswerForm(forms.Form):
    words = _words("Your answer", "The players and the Commander of Games can read it.")


class VerdictForm(forms.Form):
    verdict = forms.TypedChoiceField(coerce=Claim.Stage)
    reason = _words("Your reason", "It goes to the players and in the officers' public log.")

    def __init__(self, data: Any, claim: Claim) -> None:
        super().__init__(data)
        winners = names(claim.game.side(1 - claim.team).players)
        upheld = {
            Claim.Stage.WON: (f"A win for {winners}", "A die was rolled in Germany's first turn."),
            Claim.Stage.VOID: ("Void", "No die was rolled in Germany's first turn."),
        }
        self.verdicts = [
            *((stage.value, *upheld[stage]) for stage in forfeits.outcomes(claim.game)),
            (Claim.Stage.DISMISSED.value, "Turn it down", "Play goes on, and the count restarts."),
        ]
        field = self.fields["verdict"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(value, title) for value, title, _ in self.verdicts]
