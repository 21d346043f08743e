from collections.abc import Mapping
from typing import Any

from django import forms

from fieldpost.club.games import teams
from fieldpost.club.games.models import Game, Player
from fieldpost.club.games.reported import MAX_WORDS
from fieldpost.club.members.models import Member


class DivisionForm(forms.Form):
    """For each power of a team, the partners who play it. Someone on their own is asked nothing."""

    def __init__(self, data: Mapping[str, Any] | None, game: Game, player: Player | None) -> None:
        super().__init__(data, prefix="power")
        team = game.side(player.team).players if player else []
        self.members = {str(member.pk): member for member in team}
        if player and len(team) > 1:
            for power, members in teams.division_of(game, player.team).items():
                self.fields[power] = forms.MultipleChoiceField(
                    label=power,
                    choices=list(self.members.items()),
                    initial=[str(member.pk) for member in members],
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                    # So that a page left open does not undo what a partner has changed since.
                    show_hidden_initial=True,
                )

    def changes(self) -> dict[str, list[Member]]:
        return {
            power: [self.members[key] for key in self.cleaned_data[power]]
            for power in self.changed_data
        }


class DisputeForm(forms.Form):
    words = forms.CharField(
        label="What is wrong with the report?",
        help_text="Only the officers who can decide it will read this.",
        max_length=MAX_WORDS,
        widget=forms.Textarea({"rows": 4}),
    )


class RulingForm(forms.Form):
    reason = forms.CharField(
        label="Your reason",
        help_text="It goes to the players, on the game's page and in the officers' log.",
        max_length=MAX_WORDS,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, data: Mapping[str, Any] | None, game: Game) -> None:
        super().__init__(data)
        self.verdicts = [("uphold", "Uphold", "The result stands.")] if game.counts else []
        self.verdicts += [
            (str(side.team), f"Award to {side.nicknames}", f"A win for the {side.name or 'team'}.")
            for side in game.sides()
            if side.parts and not (game.counts and game.winner == side.name)
        ]
        if game.stage != Game.Stage.VOID:
            self.verdicts.append(("void", "Void the game", "Nobody wins, and it is not rated."))
        self.fields["verdict"] = forms.ChoiceField(
            choices=[(value, title) for value, title, _ in self.verdicts],
            error_messages={
                "required": "Choose a ruling.",
                "invalid_choice": "That ruling does not fit the game as it stands now.",
            },
        )
