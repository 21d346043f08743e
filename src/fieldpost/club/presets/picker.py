"""The part of a form in which house rules are picked. `presets/picker.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.http import QueryDict

from fieldpost import catalogue
from fieldpost.club.members.models import Member
from fieldpost.club.presets import keeping
from fieldpost.club.presets.models import NAME_LENGTH
from fieldpost.referee.house.choosing import known_settings, rules_of, switched_on
from fieldpost.referee.house.rule import HouseRule, Setting
from fieldpost.refusal import Refusal


@dataclass(frozen=True)
class Row:
    rule: HouseRule
    ticked: bool
    needs: dict[str, str]
    """Titles, by name."""
    excludes: dict[str, str]


@dataclass(frozen=True)
class Group:
    title: str
    rows: list[Row]
    settings: list[tuple[forms.BoundField, Setting, list[str]]]
    """Each with the rules that have it."""

    @property
    def ticked(self) -> int:
        return sum(row.ticked for row in self.rows)


class Picker(forms.Form):
    """Its buttons that load and save a preset send the whole form, so nothing typed is lost."""

    preset_name = forms.CharField(
        label="Save them as", required=False, widget=forms.TextInput({"maxlength": NAME_LENGTH})
    )

    def __init__(
        self,
        data: QueryDict | None,
        edition: str,
        member: Member,
        *,
        options: Sequence[str] = (),
        auctioned: bool = False,
    ) -> None:
        """With `auctioned` every game has a sealed bid, so what that settles is not asked."""
        self.edition, self.member, self.rules = edition, member, rules_of(edition)
        self.settings = {
            setting.prefix.rstrip("-"): (setting, users)
            for setting, users in known_settings().items()
            if self.rules.keys() & users and not (auctioned and setting.bid_for)
        }
        self.presets = keeping.presets_for(member) if self.rules else {}
        self.loads = data is not None and "load_preset" in data
        self.saves = data is not None and "save_preset" in data
        self.notice = ""
        if data is not None and self.loads:
            wanted = data.get("load_preset", "")
            data, options = None, self.presets.get(wanted, ())
        super().__init__(data, initial=self._values(options))
        self.fields["house"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in self.rules],
            required=False,
            error_messages={"invalid_choice": "This edition has no house rule “%(value)s”."},
        )
        self.fields.update({name: _field(one) for name, (one, _) in self.settings.items()})

    def runs_errand(self) -> bool:
        """Whether the form was sent only for a preset's sake. If to save one, this does so."""
        if self.saves and self.is_valid():
            try:
                catalogue.check_house_rules(self.edition, self.options())
                saved = keeping.save(self.member, self.cleaned_data["preset_name"], self.options())
            except Refusal as refusal:
                self.add_error("preset_name", refusal.message)
            else:
                self.presets[saved.name] = saved.options
                self.notice = f"“{saved}” is saved."
        return self.loads or self.saves

    def options(self) -> list[str]:
        """A setting counts only while a rule that has it is on."""
        chosen = self.cleaned_data
        on = switched_on(self.edition, chosen["house"])
        settings = (
            setting.prefix + str(chosen[name]).replace(" ", "-")
            for name, (setting, users) in self.settings.items()
            if on.keys() & users and chosen[name] not in (None, "", setting.default)
        )
        return [*(name for name in self.rules if name in chosen["house"]), *settings]

    def preset(self) -> str:
        """The name of a preset that has just what is picked, if any has."""
        picked = self._values(self.options())
        return next((name for name, own in self.presets.items() if self._values(own) == picked), "")

    def groups(self) -> list[Group]:
        titles = catalogue.EDITIONS[self.edition].titles
        ticked, groups = self["house"].value() or (), dict[str, Group]()
        for name, rule in self.rules.items():
            needs, excludes = (
                {other: titles[other] for other in others if other in titles}
                for others in (rule.needs, rule.excludes)
            )
            group = groups.setdefault(rule.group, Group(rule.group, [], []))
            group.rows.append(Row(rule, name in ticked, needs, excludes))
        for name, (setting, users) in self.settings.items():
            first = next(self.rules[user] for user in users if user in self.rules)
            groups[first.group].settings.append((self[name], setting, users))
        return list(groups.values())

    @property
    def is_open(self) -> bool:
        return bool(self.loads or self.saves or self.errors or self["house"].value())

    def _values(self, options: Sequence[str]) -> dict[str, object]:
        values: dict[str, object] = {"house": [name for name in self.rules if name in options]}
        for name, (setting, _) in self.settings.items():
            given = (setting.value_in(one) for one in options if one.startswith(setting.prefix))
            values[name] = next(given, setting.default)
        return values


def _field(setting: Setting) -> forms.Field:
    label, hint = setting.heading, setting.description
    if setting.choices:
        choices = [(choice, choice) for choice in setting.choices]
        return forms.ChoiceField(label=label, help_text=hint, choices=choices, required=False)
    return forms.IntegerField(label=label, help_text=hint, min_value=0, required=False)
