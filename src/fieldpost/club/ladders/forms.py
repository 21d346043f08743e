from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from django import forms

from fieldpost import catalogue
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Entrant, Ladder
from fieldpost.club.ladders.rule_sets import LOW_LUCK, RuleSet, Setting, left_to_players
from fieldpost.club.members.models import Member

Data = Mapping[str, Any] | None


def member_called(nickname: str) -> Member | None:
    return (
        Member.objects.filter(nickname__iexact=nickname).first() if "\0" not in nickname else None
    )


class MembersField(forms.CharField):
    def __init__(self, label: str, help_text: str) -> None:
        widget = forms.TextInput({"list": "members", "autocomplete": "off"})
        super().__init__(
            label=label, help_text=help_text, max_length=200, required=False, widget=widget
        )

    def clean(self, value: Any) -> list[Member]:
        members = []
        for nickname in filter(None, map(str.strip, super().clean(value).split(","))):
            if not (member := member_called(nickname)):
                raise forms.ValidationError(f"No member is called {nickname}.")
            members.append(member)
        return members


class PlayersForm(forms.Form):
    opponents = MembersField("Your opponent", "A nickname. For a team, put commas between them.")
    partners = MembersField("Your partners", "Only for a team game. Each player must agree.")


class EitherField(forms.ChoiceField):
    """Two radio buttons, read as whether the first was chosen."""

    def __init__(self, yes: str, no: str, *, initial: str) -> None:
        super().__init__(choices=[(yes, yes), (no, no)], initial=initial, required=False)
        self.yes = yes

    def clean(self, value: Any) -> bool:
        return bool((super().clean(value) or self.initial) == self.yes)


class AnswerForm(forms.Form):
    technology = EitherField("yes", "no", initial="yes")


class TermsForm(AnswerForm):
    kind = forms.ChoiceField(choices=Game.Kind.choices, initial=Game.Kind.REFEREED)
    dice = EitherField(LOW_LUCK, "standard", initial="standard")


class ProfileForm(forms.Form):
    slot_open = forms.BooleanField(required=False)
    dice = forms.ChoiceField(label="Dice that I accept", choices=Entrant.Dice.choices)


class StarsForm(forms.Form):
    receiver = forms.ModelChoiceField(Member.objects.all())
    count = forms.IntegerField()


class SearchForm(forms.Form):
    find = forms.CharField(max_length=100, required=False)

    @property
    def words(self) -> str:
        return str(self.cleaned_data["find"]) if self.is_valid() else ""


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, required=False, help_text="Members can read it in the officers' log."
    )


class NameForm(forms.Form):
    name = forms.CharField(max_length=60)

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class NewLadderForm(NameForm):
    edition = forms.ChoiceField(choices=[(e.name, e.title) for e in catalogue.EDITIONS.values()])
    rule_set = forms.ChoiceField(choices=RuleSet.choices, initial=RuleSet.MEMBERS)


class SettingsForm(NameForm, ReasonForm):
    def __init__(self, data: Data, ladder: Ladder) -> None:
        rules = ladder.rules
        super().__init__(data, initial={**rules.values, "name": ladder.name})
        self.settings = [s for s in ladder.settings.values() if s.name != "options"]
        self.fields["version"] = forms.IntegerField()
        self.fields.update({setting.name: _field(setting) for setting in self.settings})

        theirs = left_to_players(ladder.edition, rules.values.get("bid_for", ""))
        offered = [option for option in ladder.edition_info.options if option.name not in theirs]
        self.switches = [option for option in offered if not option.numbered]
        self.numbers = [option for option in offered if option.numbered]
        self.fields["options"] = forms.MultipleChoiceField(
            choices=[(option.name, option.title) for option in self.switches], required=False
        )
        sums = dict(option.rpartition("-")[::2] for option in rules["options"])
        for option in self.numbers:
            self.fields[option.name] = forms.IntegerField(
                label=option.title,
                help_text=option.description,
                initial=sums.get(option.name),
                min_value=0,
                required=False,
            )

    def number_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.numbers]

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = groupby(self.settings, key=lambda setting: setting.group)
        return [(group, [self[s.name] for s in settings]) for group, settings in groups]

    def typed(self, house_rules: Sequence[str]) -> dict[str, str]:
        chosen = self.cleaned_data
        sums = (f"{o.name}-{chosen[o.name]}" for o in self.numbers if chosen[o.name] is not None)
        typed = {setting.name: str(chosen[setting.name]) for setting in self.settings}
        return typed | {"options": " ".join([*chosen["options"], *sums, *house_rules])}


def _field(setting: Setting) -> forms.Field:
    if setting.choices:
        choices = [(choice, choice) for choice in setting.choices]
        return forms.ChoiceField(label=setting.label, help_text=setting.help, choices=choices)
    return forms.IntegerField(
        label=setting.label, help_text=setting.help, min_value=setting.least, max_value=setting.most
    )
