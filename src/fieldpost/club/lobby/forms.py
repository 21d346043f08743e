from collections.abc import Mapping
from typing import Any

from django import forms

from fieldpost.catalogue import EditionInfo, OptionInfo
from fieldpost.club.members.models import NICKNAME_LENGTH, Member


class EntropyForm(forms.Form):
    entropy = forms.CharField(
        label="Your share in the dice",
        help_text="Keep these random letters or type any words. They are public once play starts.",
        max_length=200,
        required=False,
        widget=forms.TextInput(
            {"data-entropy": True, "autocomplete": "off", "spellcheck": "false"}
        ),
    )


class NewGameForm(EntropyForm):
    side = forms.ChoiceField()
    opponent = forms.ChoiceField(
        choices=[(name, name) for name in ("anyone", "member", "self")], initial="anyone"
    )
    nickname = forms.CharField(
        label="Their nickname",
        max_length=NICKNAME_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "members", "autocomplete": "off"}),
    )
    chain_end = forms.CharField(max_length=64)

    def __init__(self, data: Mapping[str, Any] | None, edition: EditionInfo, member: Member):
        super().__init__(data, initial={"side": next(iter(edition.sides))})
        self.edition, self.member = edition, member
        self.fields["side"] = forms.ChoiceField(choices=[(side, side) for side in edition.sides])
        self.switches = [o for o in edition.options if not o.group and not o.numbered]
        self.numbers = [option for option in edition.options if option.numbered]
        self.groups: dict[str, list[OptionInfo]] = {}
        for option in edition.options:
            if option.group and not option.numbered:
                self.groups.setdefault(option.group, []).append(option)

        self.fields["options"] = forms.MultipleChoiceField(
            choices=[(option.name, option.title) for option in self.switches],
            initial=[option.name for option in self.switches if option.default],
            required=False,
        )
        for option in self.numbers:
            self.fields[option.name] = forms.IntegerField(
                label=option.title, help_text=option.description, min_value=0, required=False
            )
        for group, options in self.groups.items():
            self.fields[group] = forms.ChoiceField(
                choices=[(option.name, option.title) for option in options],
                initial=next((option.name for option in options if option.default), ""),
                required=False,
            )

    def number_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.numbers]

    def group_fields(self) -> list[tuple[forms.BoundField, list[OptionInfo]]]:
        return [(self[group], options) for group, options in self.groups.items()]

    def clean(self) -> None:
        if self.cleaned_data.get("opponent") == "member" and "nickname" in self.cleaned_data:
            nickname = self.cleaned_data["nickname"]
            if not nickname:
                self.add_error("nickname", "Say whom you want to invite.")
            elif not Member.objects.invitable().filter(nickname__iexact=nickname).exists():
                self.add_error("nickname", f"No member is called {nickname}.")

    def chosen_opponent(self) -> Member | None:
        match self.cleaned_data["opponent"]:
            case "self":
                return self.member
            case "member":
                return Member.objects.get(nickname__iexact=self.cleaned_data["nickname"])
        return None

    def chosen_options(self) -> list[str]:
        chosen = self.cleaned_data
        return [
            *chosen["options"],
            *(chosen[group] for group in self.groups if chosen[group]),
            *(f"{o.name}-{chosen[o.name]}" for o in self.numbers if chosen[o.name] is not None),
        ]
