from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.tournaments.models import FEWEST_ENTRANTS, MOST_ENTRANTS, Pairing, Tournament
from fieldpost.club.tournaments.organising import MAX_WORDS
from fieldpost.refusal import Refusal

Data = Mapping[str, Any] | None


class Form(forms.Form):
    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.rule if refusal.rule in self.fields else None, refusal.message)


class AnnouncementForm(Form):
    name = forms.CharField(max_length=80)
    words = forms.CharField(
        label="A few words",
        help_text="Optional. They go on the tournament's page, and in the letter to every member.",
        max_length=MAX_WORDS,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    ladder = forms.ModelChoiceField(
        Ladder.objects.filter(closed=False),
        empty_label=None,
        help_text="Its edition and rules are played, and its ratings give the seeds.",
        error_messages={"invalid_choice": "Choose one of the open ladders."},
    )
    format = forms.ChoiceField(choices=Tournament.Format, initial=Tournament.Format.KNOCKOUT)
    kind = forms.ChoiceField(choices=Game.Kind, initial=Game.Kind.REFEREED)
    rated = forms.BooleanField(initial=True, required=False)
    most_entrants = forms.IntegerField(
        min_value=FEWEST_ENTRANTS,
        max_value=MOST_ENTRANTS,
        initial=16,
        help_text=f"From {FEWEST_ENTRANTS} to {MOST_ENTRANTS}. It need not fill.",
    )
    closes_at = forms.DateTimeField(
        label="Entry closes", widget=forms.DateTimeInput({"type": "datetime-local"})
    )

    def __init__(self, data: Data) -> None:
        super().__init__(data)
        zone = timezone.get_current_timezone_name()
        self.fields["closes_at"].help_text = f"In {zone} time. The tournament starts then."


class ReasonForm(Form):
    reason = forms.CharField(
        max_length=MAX_WORDS,
        widget=forms.Textarea({"rows": 3}),
        help_text="It is public, and the players get it by mail.",
    )


class RulingForm(ReasonForm):
    REPLAY = "replay"

    def __init__(self, data: Data, pairing: Pairing) -> None:
        super().__init__(data)
        self.candidates = {
            str(entry.seed): entry
            for entry in pairing.players
            if not entry.gone or entry == pairing.winner
        }
        self.fields["verdict"] = forms.ChoiceField(
            choices=[(value, value) for value in (*self.candidates, self.REPLAY)],
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a ruling."),
        )
