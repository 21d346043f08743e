from collections.abc import Mapping
from typing import Any

from django import forms

from fieldpost.catalogue import EditionInfo, OptionInfo
from fieldpost.club.games.models import Game
from fieldpost.club.games.models.players import WORDS_LENGTH
from fieldpost.club.games.teams import MAX_TEAM
from fieldpost.club.members.models import NICKNAME_LENGTH, Member


class EntropyForm(forms.Form):
    entropy = forms.CharField(
        label="Your share in the dice",
        help_text="Keep these random letters or type any words. They are public once play starts.",
        max_length=WORDS_LENGTH,
        required=False,
        widget=forms.TextInput(
            {"data-entropy": True, "autocomplete": "off", "spellcheck": "false"}
        ),
    )


class ReportInForm(EntropyForm):
    bid = forms.IntegerField(
        min_value=0, required=False, widget=forms.NumberInput({"autocomplete": "off"})
    )

    def __init__(self, data: Mapping[str, Any] | None, game: Game) -> None:
        super().__init__(data)
        if option := game.edition_info.bids.get(game.bid_for):
            self.fields["bid"].label = f"Your bid for the {game.bid_for}"
            settled = (s for r in game.house.rules for s in r.settings if s.bid_for == game.bid_for)
            hints = (f"The lower bid is this game's “{one.heading}”." for one in settled)
            self.fields["bid"].help_text = next(hints, option.description)


class NicknamesField(forms.CharField):
    """Members, by their nicknames with commas between them."""

    def __init__(self, label: str, most: int = MAX_TEAM) -> None:
        super().__init__(
            label=label,
            help_text="Nicknames, with commas between them. Each is invited.",
            max_length=most * (NICKNAME_LENGTH + 2),
            required=False,
        )

    def clean(self, value: object) -> list[Member]:
        nicknames = (nickname.strip() for nickname in super().clean(value).split(","))
        return [member_called(nickname) for nickname in nicknames if nickname]


def member_called(nickname: str) -> Member:
    if member := Member.objects.invitable().filter(nickname__iexact=nickname).first():
        return member
    raise forms.ValidationError(f"No member is called {nickname}.")


class OptionsForm(EntropyForm):
    """An edition's own options, and the dice. `lobby/options.html` draws it."""

    chain_end = forms.CharField(max_length=64)

    def __init__(self, data: Mapping[str, Any] | None, edition: EditionInfo) -> None:
        super().__init__(data)
        self.edition = edition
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

    def chosen_options(self) -> list[str]:
        chosen = self.cleaned_data
        return [
            *chosen["options"],
            *(chosen[group] for group in self.groups if chosen[group]),
            *(f"{o.name}-{chosen[o.name]}" for o in self.numbers if chosen[o.name] is not None),
        ]


class NewGameForm(OptionsForm):
    kind = forms.ChoiceField(choices=Game.Kind.choices, initial=Game.Kind.REFEREED, required=False)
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
    partners = NicknamesField("Your partners")
    their_partners = NicknamesField("Their partners")

    def __init__(self, data: Mapping[str, Any] | None, edition: EditionInfo, member: Member):
        super().__init__(data, edition)
        self.member, self.initial["side"] = member, next(iter(edition.sides))
        self.bids = {f"bid for {side}": side for side in edition.bids}
        self.fields["side"] = forms.ChoiceField(
            choices=[(side, side) for side in (*edition.sides, *self.bids)]
        )

    def clean_nickname(self) -> Member | None:
        match self.cleaned_data.get("opponent"), self.cleaned_data["nickname"]:
            case "self", _:
                return self.member
            case "member", "":
                raise forms.ValidationError("Say whom you want to invite.")
            case "member", nickname:
                return member_called(nickname)
        return None
