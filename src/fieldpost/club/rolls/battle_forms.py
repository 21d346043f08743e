"""The forms in which armies are entered: to roll a battle, or to read one from plain dice."""

from typing import Any

from django import forms

from fieldpost import battles, catalogue
from fieldpost.club.games.models import Game
from fieldpost.club.rolls.forms import RollerForm
from fieldpost.club.rolls.models import Battle, Roll
from fieldpost.refusal import Refusal

ARMY_LENGTH = 300
OPTION_TITLES = {
    option.name: option.title
    for edition in catalogue.EDITIONS.values()
    for option in edition.options
    if option.name in battles.OPTIONS
}


def _text(label: str, help_text: str = "", *, required: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, required=required, max_length=ARMY_LENGTH
    )


class ArmiesForm(forms.Form):
    edition = forms.ChoiceField(
        choices=[(name, edition.title) for name, edition in catalogue.EDITIONS.items()]
    )
    ground = forms.ChoiceField(
        label="Kind of battle",
        choices=[("land", "On land"), ("landing", "A landing from the sea"), ("sea", "At sea")],
    )
    attackers = _text("Attacker", "Such as “3 inf, 1 art, 2 ftr”.", required=True)
    defenders = _text("Defender", "Such as “UK 2 inf, 1 aa, USA 1 ftr”.", required=True)
    attacker_losses = _text("Attacker's order of losses", "Such as “inf, art, ftr, arm”.")
    defender_losses = _text("Defender's order of losses")
    attacker_technology = _text("Attacker's technology", "Such as “heavy bombers”.")
    defender_technology = _text("Defender's technology")
    bombarding = _text("Ships that bombard", "For a landing, such as “1 bb”.")
    options = forms.MultipleChoiceField(
        choices=list(OPTION_TITLES.items()), required=False, widget=forms.CheckboxSelectMultiple
    )

    @property
    def has_extras(self) -> bool:
        """Whether any of the fields that are folded away is in use."""
        plain = ("edition", "ground", "attackers", "defenders")
        return any(self[name].value() for name in ArmiesForm.base_fields if name not in plain)

    def plan(self, game: Game | None) -> battles.Plan:
        """A game's own edition and options hold for its battles."""
        fields: dict[str, Any] = {name: self.cleaned_data[name] for name in ArmiesForm.base_fields}
        if game and fields["edition"] != game.edition:
            raise Refusal("edition", f"{game} is played under {game.edition_info.title}.")
        options = [*(game.options if game else ()), *fields.pop("options")]
        return battles.Plan(options=tuple(dict.fromkeys(options)), **fields)


class BattleForm(RollerForm, ArmiesForm):
    place = forms.CharField(
        label="Where",
        max_length=Battle.PLACE_LENGTH,
        help_text="Of two battles in one place in one turn, the first counts.",
    )
    ask_defender = forms.BooleanField(
        label="Let my opponent make the defender's choices",
        help_text="The battle waits for them, and they are told by mail. Otherwise you enter "
        "those choices yourself.",
        required=False,
    )
    to_the_end = forms.BooleanField(
        label="Fight to the end at once",
        help_text="No retreat, and losses by the orders of losses or else cheapest first.",
        required=False,
    )

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        for game in self.games if field_name == "edition" else ():
            if str(game.number) == str(self.initial.get("game")):
                return game.edition
        return super().get_initial_for_field(field, field_name)


class ReadingForm(ArmiesForm):
    gun_roll = forms.IntegerField(
        label="Roll of the gun",
        help_text="Its number in this book, if a gun fires at aircraft.",
        required=False,
        min_value=1,
    )
    retreat_after = forms.IntegerField(
        label="Retreat after round", required=False, min_value=1, max_value=20
    )

    def gun_dice(self, roll: Roll) -> list[int]:
        if not (number := self.cleaned_data["gun_roll"]):
            return []
        others = roll.book.rolls.filter(source=Roll.Source.PLAIN).exclude(pk=roll.pk)
        if not (gun := others.filter(number=number).first()):
            raise Refusal("gun-roll", f"This book has no other plain roll with number {number}.")
        return [face for row in gun.rows for face in row]
