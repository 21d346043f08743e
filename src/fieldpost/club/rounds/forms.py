from collections.abc import Mapping
from typing import Any

from django import forms

from fieldpost.catalogue import SimultaneousInfo
from fieldpost.club.games.forms import RulingForm as TwoSidedRulingForm
from fieldpost.club.lobby.forms import EntropyForm, NicknamesField
from fieldpost.club.rounds.gathering import MOST_HOURS
from fieldpost.club.rounds.models import Motion

USUAL_SIZE = 5
USUAL_HOURS = 48


class ShareForm(EntropyForm):
    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields["entropy"].label = "Your share in the shuffles"


class InviteForm(forms.Form):
    invited = NicknamesField("Invite", most=7)


class NewGameForm(ShareForm, InviteForm):
    hours = forms.IntegerField(
        label="Hours a round",
        help_text="A round is evaluated sooner if everyone is ready.",
        min_value=1,
        max_value=MOST_HOURS,
        initial=USUAL_HOURS,
    )
    rated = forms.BooleanField(required=False)
    brisk = forms.BooleanField(required=False)
    chain_end = forms.CharField(max_length=64)

    def __init__(self, data: Mapping[str, Any] | None, edition: SimultaneousInfo) -> None:
        super().__init__(data)
        self.edition = edition
        self.fields["size"] = forms.TypedChoiceField(
            label="Players",
            help_text="You included. You can start with fewer.",
            choices=[(n, n) for n in range(edition.fewest, len(edition.sides) + 1)],
            coerce=int,
            initial=USUAL_SIZE,
        )
        for one in edition.settings:
            self.fields[f"setting-{one.name}"] = forms.IntegerField(
                label=one.title,
                min_value=one.least,
                max_value=one.most,
                initial=one.default,
                required=False,
            )

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[f"setting-{one.name}"] for one in self.edition.settings]

    def chosen_settings(self) -> dict[str, int]:
        given = {o.name: self.cleaned_data[f"setting-{o.name}"] for o in self.edition.settings}
        given |= self.edition.sets["brisk"] if self.cleaned_data["brisk"] else {}
        return {name: value for name, value in given.items() if value is not None}


class OrdersForm(forms.Form):
    round = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    step = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    text = forms.CharField(
        label="Your orders, one a line",
        help_text="Nobody else sees them until the round is evaluated.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocapitalize": "off"}),
    )


class VoteForm(forms.Form):
    round = forms.IntegerField(min_value=0)
    step = forms.IntegerField(min_value=0, required=False)
    motion = forms.TypedChoiceField(choices=Motion.choices, coerce=Motion)
    agrees = forms.BooleanField(required=False)


class RulingForm(forms.Form):
    verdict = forms.CharField(error_messages={"required": "Choose a ruling."})
    reason = TwoSidedRulingForm.base_fields["reason"]
