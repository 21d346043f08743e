"""The calculator's fields. Each mistake is shown at the field that it was made in."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from fieldpost.club.calculator import armies
from fieldpost.club.calculator.drafts import LISTS, Draft
from fieldpost.club.calculator.offers import ARMIES, BATTLES, HANDS
from fieldpost.club.calculator.questions import Battle, Raid
from fieldpost.odds import limits
from fieldpost.odds.questions import Terms
from fieldpost.referee import limits as referee_limits
from fieldpost.referee.editions import EDITIONS
from fieldpost.referee.notation.skirmishes import read_loss_order
from fieldpost.referee.rules import Rules
from fieldpost.refusal import Refusal

AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def _text(label: str, hint: str = "") -> forms.CharField:
    return forms.CharField(
        label=label, help_text=hint, required=False, widget=forms.TextInput(AS_TYPED)
    )


def _number(label: str, least: int, most: int, hint: str = "") -> forms.IntegerField:
    wrong = f"Give a whole number from {least} to {most:,}."
    return forms.IntegerField(
        label=label,
        help_text=hint,
        required=False,
        min_value=least,
        max_value=most,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), wrong),
    )


def _switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def _choice(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    wrong = f"There is no {label.lower()} “%(value)s”. Choose one of {', '.join(choices)}."
    return forms.ChoiceField(label=label, choices=choices, error_messages={"invalid_choice": wrong})


class BattleForm(forms.Form):
    edition = _choice("Edition", {name: one.base.title for name, one in EDITIONS.items()})
    battle = _choice("Battle", BATTLES)
    attacker = _text("Attacker, as text")
    defender = _text("Defender, as text")
    bombard = _text("Ships that bombard, as text")
    options = _text("Options")
    attacker_technology = _text("Attacker's technology")
    defender_technology = _text("Defender's technology")
    attacker_losses = _text("Attacker's order of loss")
    defender_losses = _text("Defender's order of loss")
    keep_land_unit = _switch("Keep one land unit", "Lose aircraft first, to take the territory.")
    attacker_submerges = _switch("Attacking submarines leave", "As soon as the rules let them.")
    defender_submerges = _switch("Defending submarines leave", "As soon as the rules let them.")
    rounds = _number("After round", 1, limits.ROUNDS)
    retreat_at = _number("With units left", 0, limits.ON_LAND, "This many, or fewer.")
    retreat_aircraft = _switch("When only aircraft remain")
    cheapest = forms.FloatField(
        label="Chance to reach, in percent", required=False, min_value=0.1, max_value=99.99
    )
    value = _number("Territory's value", 0, limits.VALUE)
    cash = _number("Victim's cash", 0, referee_limits.CASH, "Empty, if there is plenty.")
    damage = _number("Damage so far", 0, referee_limits.COUNT)

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft.terms)
        self.draft = draft

    def clean(self) -> None:
        for army in ARMIES:
            self._try(army, armies.read)
        for hand in HANDS:
            self._try(f"{hand}_losses", read_loss_order)
        for number, wave in enumerate(self.draft.then, 2):
            try:
                armies.read(self.draft.rules, wave)
            except Refusal as refusal:
                self.add_error(None, f"Wave {number}: {refusal.message}")
        try:
            Terms(self.draft.edition, options=self.draft.options).rules()
        except Refusal as refusal:
            self.add_error("options", refusal.message)

    def _try(self, name: str, read: Callable[[Rules, str], object]) -> None:
        try:
            if text := self.cleaned_data.get(name):
                read(self.draft.rules, text)
        except Refusal as refusal:
            self.add_error(name, refusal.message)

    @property
    def general_errors(self) -> list[str]:
        """Those with no box of their own to stand under."""
        places = (NON_FIELD_ERRORS, "edition", "battle", *LISTS)
        return [str(error) for name in places for error in self.errors.get(name, ())]

    @property
    def first_error(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")

    def question(self) -> Battle | Raid:
        said = self.cleaned_data
        terms: dict[str, Any] = {n: said[n] for n in Terms.__struct_fields__ if n in said}
        given = Terms(**terms, sea=said["battle"] == "sea")
        if said["battle"] == "raid":
            target = said["value"], said["cash"], said["damage"] or 0
            return Raid(said["attacker"], said["defender"], given, *target)
        return Battle((said["attacker"], *self.draft.then), said["defender"], given)
