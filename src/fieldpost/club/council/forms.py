from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.text import Truncator

from fieldpost.club.council import sanctions
from fieldpost.club.council.models import Deed, Offence
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.ladders.rule_sets import write
from fieldpost.club.members.access import Forbidden
from fieldpost.club.talk.models import REASON_LENGTH, TITLE_LENGTH
from fieldpost.refusal import Refusal

OFFERS = {
    Deed.REJECT: ("Dismiss the report", "No breach of the code. The log does not name the member."),
    Deed.SETTLE: ("Already dealt with", "There was a breach, and it needs no further sanction."),
    Deed.WARN: ("Warn", "A letter, and a line in their record."),
    Deed.MUTE: ("Mute", "They play on and vote, but cannot post, talk or propose."),
    Deed.DISMISS: ("Dismiss the member", "The account is closed, and begun games are lost."),
    Deed.BAN: ("Ban for cheating", "The account is closed, and all their games are nulled."),
    Deed.RETIRE: (
        "Retire the account",
        "They leave the standings, and can come back as they were.",
    ),
    Deed.UNMUTE: ("Lift the mute", "They may write again at once."),
    Deed.REINSTATE: ("Reinstate", "They can sign in again. Lost games stay lost."),
    Deed.UNBAN: ("Lift the ban", "Their finished games count again."),
}


@contextmanager
def refusal_on(form: forms.Form) -> Iterator[None]:
    """Show a refusal above the form, with all that was typed."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, refusal.message)


class ReportForm(forms.Form):
    offence = forms.TypedChoiceField(
        label="What is it about?", choices=[("", "Choose one"), *Offence.choices], coerce=Offence
    )
    game = forms.IntegerField(
        label="Game number", required=False, min_value=1, help_text="If it happened in a game."
    )
    words = forms.CharField(
        label="What happened?",
        widget=forms.Textarea({"rows": 6}),
        help_text="Say where an officer can see it for themselves.",
    )

    def clean_game(self) -> Game | None:
        if (number := self.cleaned_data["game"]) is None:
            return None
        if not (game := Game.objects.filter(number=number).first()):
            raise forms.ValidationError("No game has this number.")
        return game


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Every member can read it in the log.",
    )


class DecisionForm(ReasonForm):
    # Any deed is a valid choice, so that one which is not on offer is refused with its cause.
    deed = forms.TypedChoiceField(
        choices=Deed.choices, coerce=Deed, error_messages={"required": "Choose what to do."}
    )
    days = forms.IntegerField(
        label="Days of the mute",
        required=False,
        initial=7,
        min_value=1,
        max_value=sanctions.LONGEST_MUTE,
    )

    def __init__(self, deeds: Sequence[Deed], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.deeds = deeds
        self.offers = [(deed, *OFFERS[deed]) for deed in deeds]


class ProposalForm(forms.Form):
    title = forms.CharField(max_length=TITLE_LENGTH)
    text = forms.CharField(
        label="The rule, and why",
        widget=forms.Textarea({"rows": 8}),
        help_text="It cannot be edited once members are voting on it.",
    )
    setting = forms.ChoiceField(
        label="Ladder setting",
        required=False,
        help_text="Optional. If the proposal passes, it changes by itself, for new games only.",
    )
    value = forms.CharField(label="Its new value", required=False, max_length=300)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ladders = Ladder.objects.filter(closed=False).prefetch_related("versions")
        self.ladders = {ladder.slug: ladder for ladder in ladders}
        groups = [(ladder.name, _settings_of(ladder)) for ladder in ladders]
        self.fields["setting"].choices = [("", "None: a rule in words"), *groups]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("setting") and given.get("value") == "":
            self.add_error("value", "Say what the setting should become.")
        if given.get("value") and given.get("setting") == "":
            self.add_error("setting", "Choose the setting that this value is for.")
        slug, _, name = given.get("setting", "").partition(":")
        return given | {"ladder": self.ladders.get(slug), "setting": name}


def _settings_of(ladder: Ladder) -> list[tuple[str, str]]:
    return [
        (f"{ladder.slug}:{name}", f"{ladder}: {setting.label} (now {now})")
        for name, setting in ladder.settings.items()
        for now in [Truncator(write(ladder.rules[name])).chars(80)]
    ]
