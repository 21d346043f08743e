"""The rollers' forms."""

import secrets
from functools import cached_property
from typing import Any, Self

from django import forms

from fieldpost.club.games.models import KEY_LENGTH
from fieldpost.club.members.access import MemberRequest
from fieldpost.club.members.models import Member
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import ENTROPY_LENGTH, PURPOSE_LENGTH, TURN_LENGTH
from fieldpost.refusal import Refusal

MOST_DICE = 20
MOST_LINES = 20
FIELD_AT_FAULT = {"address": "others", "nickname": "others"}


def new_key() -> str:
    return secrets.token_urlsafe(16)


def entropy_field() -> forms.CharField:
    return forms.CharField(
        label="Your share of the randomness",
        max_length=ENTROPY_LENGTH,
        required=False,
        widget=forms.TextInput({"data-entropy": True, "autocomplete": "off"}),
    )


class RollerForm(forms.Form):
    """Whose roll it is, and in which book it goes."""

    game = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1, widget=forms.Select)
    turn = forms.CharField(max_length=TURN_LENGTH, required=False, help_text="Such as Germany 3.")
    others = forms.CharField(
        label="Also mail it to",
        max_length=1_000,
        required=False,
        help_text="Members' nicknames or e-mail addresses, with spaces or commas between them. "
        "A game's players get it anyway.",
    )
    entropy = entropy_field()
    key = forms.CharField(max_length=KEY_LENGTH, initial=new_key, widget=forms.HiddenInput)

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member
        self.games = books.running_games(member)
        choices: list[tuple[int | str, str]] = [("", "No game of this club")]
        for game in self.games:
            others = ", ".join(str(one) for one in books.players_of(game) if one != member)
            choices.append((game.number, f"{game} with {others}" if others else str(game)))
        self.fields["game"].widget.choices = choices

    @classmethod
    def of(cls, request: MemberRequest) -> Self:
        if request.method == "POST":
            return cls(request.user, request.POST)
        given = {name: text for name, text in request.GET.items() if name not in ("key", "entropy")}
        form = cls(request.user, initial=given)
        if len(form.games) == 1 and "others" not in given:
            form.initial.setdefault("game", form.games[0].number)
        return form

    def clean(self) -> None:
        if self.cleaned_data.get("game") and self.cleaned_data.get("turn") == "":
            self.add_error("turn", "Say for which turn of the game this is.")

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(FIELD_AT_FAULT.get(refusal.rule), refusal.message)
        if refusal.rule == "key-reused":
            self.data = {**dict(self.data.items()), "key": new_key()}

    @cached_property
    def chain_ends(self) -> list[tuple[str, str]]:
        ends = [(str(game), books.games_chain_end(game)) for game in self.games]
        return [*ends, ("A new book with no game", books.next_chain_end(self.member))]


class PlainRollForm(RollerForm):
    dice = forms.IntegerField(label="Dice in a line", min_value=1, max_value=MOST_DICE, initial=2)
    lines = forms.IntegerField(min_value=1, max_value=MOST_LINES, initial=1)
    purpose = forms.CharField(
        label="What it is for",
        max_length=PURPOSE_LENGTH,
        help_text="Such as “Battle in Karelia”. Of two rolls with the same turn and purpose, "
        "the first counts.",
    )
    forces = forms.CharField(
        max_length=PURPOSE_LENGTH,
        required=False,
        help_text="For a battle, such as “1 inf, 1 arm against 1 inf”.",
    )
