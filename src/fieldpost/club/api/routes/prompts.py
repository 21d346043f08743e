"""What a player of a two-sided game may order now."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost.club.api.choices import Choice, choices_in
from fieldpost.club.api.finding import board_of
from fieldpost.club.api.routes.positions import Phase
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import Answer, Asked, Count, Id, Power, SpaceName, UnitKind
from fieldpost.club.games.api import MAX_UNITS
from fieldpost.club.games.state import seats_in_play
from fieldpost.club.members.access import signed_in
from fieldpost.referee.live import prompts
from fieldpost.referee.live.view import View

routes = Routes("Playing")

_ASKED: dict[type, str] = {
    prompts.BidPrompt: "bid",
    prompts.ResearchPrompt: "research",
    prompts.PurchasePrompt: "purchases",
    prompts.MovePrompt: "moves",
    prompts.CombatPrompt: "battles",
    prompts.LossOrderPrompt: "loss order",
    prompts.LossesPrompt: "losses",
    prompts.ChoicePrompt: "question",
    prompts.ConsultPrompt: "consultation",
    prompts.PlacingPrompt: "placing",
}


class Movable(Answer):
    """Units that are alike, and may still be given a move."""

    space: SpaceName
    """Where they are."""
    unit: UnitKind
    """Their kind."""
    ids: list[int]
    """Ask `moves` where any of them may go."""
    aboard: bool
    """Whether they are a ship's cargo."""


class Notice(Answer):
    """Something to know before you end the phase."""

    text: str
    """For people."""
    space: SpaceName | None
    """The space that it is about."""


class Undoable(Answer):
    """Orders that you can take back."""

    number: int
    """To send to `undo`."""
    text: str
    """What they did."""


class Choices(Answer):
    """What you are asked, and the orders that answer it."""

    step: int
    """To send with the orders."""
    power: Power
    """Whose turn it is."""
    phase: Phase
    """As in `View`."""
    asked: Annotated[str | None, Field(examples=["purchases"])]
    """`bid`, `research`, `purchases`, `moves`, `battles`, `loss order`, `losses`, `question`,
    `consultation` or `placing`. Null unless the game waits for you."""
    question: str | None
    """For a `question` or a `consultation`, its words."""
    choices: list[Choice]
    """Each will be accepted. While there are no `faults`, the first is the plainest way on: the end
    of the phase, or the usual answer. Of many ways to choose losses, about 200 are listed."""
    movable: list[Movable]
    """Empty unless you are asked for `moves`."""
    output: int | None
    """In `purchases`, how many units you could place in this turn: 999 or more for no limit."""
    faults: list[Notice]
    """While there are any, the phase cannot end: move on, or undo."""
    warnings: list[Notice]
    """What ending the phase now would lose."""
    undo: list[Undoable]
    """The earliest first."""


class Move(Answer):
    """A way for units to go."""

    destination: SpaceName
    """Where they end."""
    purpose: Annotated[str, Field(examples=["attack"])]
    """`attack`, `raid`, `move`, `board` (a transport) or `land` (from one)."""
    label: Annotated[str, Field(examples=["Attack"])]
    """For people."""
    route: list[SpaceName]
    """The spaces on the way."""
    orders: Annotated[str, Field(examples=["3 inf from Russia to West Russia"])]
    """The text to send. It may be several lines, to board, sail and land."""
    cost: int
    """In IPCs, as for violating a neutral."""


class Moves(Answer):
    """Where some units may go together."""

    step: int
    """To send with the orders."""
    moves: list[Move]
    """Each will be accepted."""
    note: str | None
    """Why there are none."""


class Units(Asked):
    units: Annotated[list[Count], Field(min_length=1, max_length=MAX_UNITS, examples=[[7, 8]])]
    """The ids of units in one space, as in `units=7&units=8`."""


@routes.get("/games/{int:number}/choices", 409)
def get_choices(request: HttpRequest, number: Path[Id]) -> Choices:
    """What you may order now.

    Each choice comes with its orders, so a program needs to know no rules. Moves are too many to
    list: pick from `movable`, and ask `moves`.
    """
    game, table = board_of(number)
    view = table.view(seats_in_play(game, signed_in(request)))
    prompt = view.prompt
    return Choices(
        step=table.step,
        power=view.power,
        phase=view.phase.value,
        asked=_ASKED[type(prompt)] if prompt else None,
        question=prompt.text if isinstance(prompt, prompts.ChoicePrompt) else None,
        choices=choices_in(view),
        movable=_movable(view) if isinstance(prompt, prompts.MovePrompt) else [],
        output=prompt.output if isinstance(prompt, prompts.PurchasePrompt) else None,
        faults=[Notice(one.text, one.space) for one in view.faults],
        warnings=[Notice(one.text, one.space) for one in view.warnings],
        undo=[Undoable(one.number, one.text) for one in view.undo],
    )


@routes.get("/games/{int:number}/moves", 409)
def get_moves(request: HttpRequest, number: Path[Id], asked: Query[Units]) -> Moves:
    """Where units of yours may go together."""
    game, table = board_of(number)
    found = table.offers(seats_in_play(game, signed_in(request)), asked.units)
    moves = [
        Move(one.destination, one.tone, one.label, list(one.route), one.orders, one.fee)
        for one in found.offers
    ]
    return Moves(table.step, moves, found.note or None)


def _movable(view: View) -> list[Movable]:
    return [
        Movable(name, one.kind, one.ids, aboard=one is not stack)
        for name, space in view.spaces.items()
        for stack in space.stacks
        for one in (stack, *stack.cargo)
        if one.movable
    ]
