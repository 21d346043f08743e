"""Every field has a default, so that one press of the button starts a game."""

from collections.abc import Mapping
from typing import Any

from django import forms

from fieldpost.catalogue import EditionInfo, SimultaneousInfo
from fieldpost.club.lobby.forms import OptionsForm, member_called
from fieldpost.club.members.models import NICKNAME_LENGTH, Level, Member
from fieldpost.club.rounds.forms import NewGameForm
from fieldpost.referee.editions import rules_for

Data = Mapping[str, Any] | None


def _level() -> forms.Field:
    return forms.TypedChoiceField(choices=Level.choices, coerce=Level, initial=Level.STRONG.value)


class TwoSidedForm(OptionsForm):
    level = _level()
    guest = forms.CharField(
        label="Your guest's nickname",
        help_text="They are invited, and the game starts when they have reported in.",
        max_length=NICKNAME_LENGTH,
        required=False,
    )

    def __init__(self, data: Data, edition: EditionInfo, member: Member) -> None:
        super().__init__(data, edition)
        self.member, rules = member, rules_for(edition.name, ())
        self.fields["side"] = forms.ChoiceField(
            choices=[(one, one) for one in (*edition.sides, "powers", "watch")],
            initial=rules.side_of[rules.powers[0]],
        )
        holders = [("", "Computer"), ("me", "Me"), ("guest", "My guest")]
        for side, powers in edition.sides.items():
            self.fields[f"level-{side}"] = forms.ChoiceField(
                label=f"The computer's level for the {side}",
                choices=[("", "As above"), *Level.choices],
                required=False,
            )
            for power in powers:
                self.fields[f"power-{power}"] = forms.ChoiceField(
                    label=power,
                    choices=holders,
                    initial="me" if power == rules.powers[0] else "",
                    required=False,
                )

    def power_fields(self) -> dict[str, list[forms.BoundField]]:
        sides = self.edition.sides.items()
        return {side: [self[f"power-{power}"] for power in powers] for side, powers in sides}

    def level_fields(self) -> list[forms.BoundField]:
        return [self[f"level-{side}"] for side in self.edition.sides]

    def levels(self) -> dict[str, Level]:
        chosen = self.cleaned_data
        return {s: Level(chosen[f"level-{s}"] or chosen["level"]) for s in self.edition.sides}

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("side") != "powers":
            own = self.edition.sides.get(chosen.get("side", ""), ())
            return chosen | {"holders": dict.fromkeys(own, self.member)}
        powers = (power for side in self.edition.sides.values() for power in side)
        given = {power: who for power in powers if (who := chosen.get(f"power-{power}"))}
        people = {"me": self.member}
        if "guest" in given.values():
            if not chosen.get("guest"):
                raise forms.ValidationError("Say who your guest is.")
            people["guest"] = member_called(chosen["guest"])
        return chosen | {"holders": {power: people[who] for power, who in given.items()}}


class SimultaneousForm(NewGameForm):
    level = _level()
    side = forms.ChoiceField(choices=[(one, one) for one in ("seat", "watch")], initial="seat")

    def __init__(self, data: Data, edition: SimultaneousInfo) -> None:
        super().__init__(data, edition)
        for name in ("hours", "rated", "invited"):
            del self.fields[name]
        self.fields["size"].help_text = "The computer plays all but you."
