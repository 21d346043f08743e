"""What a player's draft would come to if nobody else did anything."""

from msgspec import Struct

from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.orders import Outcome
from fieldpost.allied.play import ROUND, ROUND_ZERO
from fieldpost.allied.position import standing
from fieldpost.allied.secrecy import known_to
from fieldpost.allied.state import State
from fieldpost.allied.steps import outcomes
from fieldpost.allied.steps.round import Round
from fieldpost.refusal import Refusal

# What comes after the land phase looks into other players' hands.
_FORESEEABLE = ROUND[: [name for name, _ in ROUND].index("Land phase") + 1]


class Preview(Struct, frozen=True):
    lines: tuple[Outcome, ...]
    """An order that waits for what others do, such as a card for a defence, counts as done."""
    budget: int | None
    """With what cards give or take. Round 0 has none."""
    actions_used: int
    actions_left: int | None
    industry_used: int
    industry_left: int
    """With this round's income."""
    nutrition: int
    need: int
    """At the supply check or, in round 0, at the first."""
    marked: bool
    """If so, a shortfall costs units."""


def preview(state: State, player: str, text: str) -> Preview:
    """It is worked out from what the player may know, so it cannot give a secret away."""
    if state.players[player].eliminated:
        raise Refusal("eliminated", f"{player} is out of the game, and gives no orders.")
    known = known_to(state, player)
    now = Round(known, {player: read_orders(known, player, text)})
    now.run(_FORESEEABLE if state.round else ROUND_ZERO)
    lines = tuple(outcomes.of_player(now, player, hopeful=True))
    industry_used = sum(line.industry for line in lines)
    own = now.players[player]
    if not state.round:
        row = standing(now.closed(), player)
        return Preview(
            lines, None, 0, None, industry_used, row.industry, row.nutrition, row.need, row.marked
        )
    return Preview(
        lines,
        budget=own.budget,
        actions_used=own.spent,
        actions_left=own.budget - own.spent,
        industry_used=industry_used,
        industry_left=own.held["I"],
        nutrition=own.fed.nutrition,
        need=own.fed.need,
        marked=own.fed.was_marked,
    )
