"""The board's prompts, which a page fills in, as one list of orders that are ready to send."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Annotated

from pydantic import Field

from fieldpost.club.api.shapes import Answer, SpaceName, UnitKind
from fieldpost.referee.house.lines import Basket
from fieldpost.referee.live import prompts
from fieldpost.referee.live.forms import Form
from fieldpost.referee.live.view import View
from fieldpost.referee.notation.armies import write_mentions

END = "End phase"
MOST_COMBINATIONS = 200
"""Of losses, and of the lots in one of a house rule's lines."""
MOST_OF_A_KIND = 99


class Choice(Answer):
    """Something that you may order now."""

    action: Annotated[str, Field(examples=["buy"])]
    """`bid`, `keep` (a bid, as cash), `research`, `buy`, `repair`, `rocket`, `fight`, `answer` (to
    a question), `place`, `house` (a house rule's order), `other`, or `end` (the phase)."""
    label: Annotated[str, Field(examples=["Buy infantry"])]
    """For people."""
    orders: Annotated[str, Field(examples=["1 inf"])]
    """The text to send. Where a number can be chosen, it is for one."""
    space: SpaceName | None = None
    """The space that it is about."""
    unit: UnitKind | None = None
    """The kind of unit that it is about."""
    template: Annotated[str | None, Field(examples=["{n} inf"])] = None
    """Where a number can be chosen, `orders` with `{n}` in its place."""
    most: Annotated[int, Field(examples=[8])] = 1
    """The highest number for `{n}`."""
    cost: Annotated[int | None, Field(examples=[3])] = None
    """In IPCs, for one."""


def choices_in(view: View) -> list[Choice]:
    """The first is the plainest way on: the end of the phase, or the usual answer."""
    if not view.prompt:
        return []
    found = [
        *_prompted(view, view.prompt),
        *(one for actions in view.actions for one in _plain("other", actions.choices)),
        *(one for form in view.forms for one in _filled_in(form)),
    ]
    return list({one.orders: one for one in found}.values())


def _prompted(view: View, prompt: prompts.Prompt) -> Iterator[Choice]:
    if isinstance(prompt, prompts.ChoicePrompt):
        yield from _plain("answer", prompt.choices)
    elif isinstance(prompt, prompts.LossOrderPrompt):
        yield from _loss_orders(prompt)
    elif isinstance(prompt, prompts.LossesPrompt):
        yield from _losses(prompt)
    else:
        if not view.faults:
            yield Choice("end", "End the phase", END)
        yield from _within_phase(view, prompt)


def _within_phase(view: View, prompt: prompts.Prompt) -> Iterator[Choice]:
    match prompt:
        case prompts.BidPrompt():
            yield from _bids(view, prompt)
        case prompts.ResearchPrompt():
            for target in prompt.targets if prompt.most_dice else ():
                label, most = f"Research {target.label}", prompt.most_dice
                yield _counted("research", label, target.orders, most, cost=prompt.die_cost)
        case prompts.PurchasePrompt():
            yield from _purchases(view, prompt)
        case prompts.MovePrompt():
            yield from _plain("rocket", prompt.rockets)
        case prompts.CombatPrompt():
            for fight in prompt.fights:
                yield from _plain("fight", fight.choices, fight.space)
        case prompts.PlacingPrompt():
            yield from _placings(prompt)


def _plain(
    action: str, choices: Iterable[prompts.Choice], space: str | None = None
) -> Iterator[Choice]:
    for one in choices:
        yield Choice(action, one.label, one.orders, one.space or space, one.kind or None)


def _counted(
    action: str,
    label: str,
    template: str,
    most: int,
    *,
    space: str | None = None,
    unit: str | None = None,
    cost: int | None = None,
) -> Choice:
    return Choice(action, label, template.replace("{n}", "1"), space, unit, template, most, cost)


def _affordable(cash: int | None, cost: int) -> int:
    return min(cash // cost, MOST_OF_A_KIND) if cost and cash is not None else MOST_OF_A_KIND


def _bids(view: View, prompt: prompts.BidPrompt) -> Iterator[Choice]:
    """One unit at a time, since each may use up a space's room."""
    prices = {unit.kind: unit.cost for unit in view.units}
    for power in filter(view.seats.__contains__, prompt.places):
        if prompt.left:
            label = f"Keep it as cash for {power}"
            yield _counted("keep", label, f"Bid {power}: keep {{n}}", prompt.left, cost=1)
        for kind, spaces in prompt.places[power].items():
            for space in spaces:
                label, orders = f"{power} {kind} in {space}", f"Bid {power}: 1 {kind} in {space}"
                yield Choice("bid", label, orders, space, kind, cost=prices[kind])


def _purchases(view: View, prompt: prompts.PurchasePrompt) -> Iterator[Choice]:
    for unit in view.units:
        most = min(_affordable(prompt.cash, unit.cost), prompt.most.get(unit.kind, MOST_OF_A_KIND))
        if most and unit.kind in prompt.placeable:
            label, template = f"Buy {unit.name}", f"{{n}} {unit.kind}"
            yield _counted("buy", label, template, most, unit=unit.kind, cost=unit.cost)
    for factory in prompt.repairs:
        if most := sum(cost <= prompt.cash for cost in factory.costs[1:]):
            label, space, cost = f"Repair {factory.space}", factory.space, factory.costs[1]
            yield _counted("repair", label, factory.orders, most, space=space, cost=cost)


def _placings(prompt: prompts.PlacingPrompt) -> Iterator[Choice]:
    for kind, spaces in prompt.places.items():
        for space, most in spaces.items():
            label, template = f"Place {kind} in {space}", f"{{n}} {kind} in {space}"
            yield _counted("place", label, template, most, space=space, unit=kind)
    yield from _plain("place", prompt.choices)


def _loss_orders(prompt: prompts.LossOrderPrompt) -> Iterator[Choice]:
    yield from _plain("answer", prompt.choices, prompt.space)
    spelt_out = prompt.prefix + write_mentions(list(dict.fromkeys(prompt.units)))
    yield Choice("answer", "In this order, which you may rearrange", spelt_out, prompt.space)
    for one, rest in product(prompt.submarines, prompt.choices):
        label, orders = f"{one.label}; {rest.label.lower()}", f"{one.orders}\n{rest.orders}"
        yield Choice("answer", label, orders, prompt.space)


def _losses(prompt: prompts.LossesPrompt) -> Iterator[Choice]:
    groups = prompt.units
    usual = tuple(group.suggested for group in groups)
    ways = islice(_shares(prompt.count, [len(group.ids) for group in groups]), MOST_COMBINATIONS)
    for way in (usual, *ways):
        lost = [(group, count) for group, count in zip(groups, way, strict=True) if count]
        if all(sum(n for g, n in lost if g.kind in cap.kinds) <= cap.most for cap in prompt.caps):
            lots = ", ".join(f"{group.power} {count} {group.kind}" for group, count in lost)
            ids = ", ".join(str(one) for group, count in lost for one in group.ids[:count])
            yield Choice(
                "answer", f"Lose {lots}", f"{prompt.prefix}{lots} using {ids}", prompt.space
            )
    yield from _plain("answer", prompt.choices, prompt.space)


def _shares(total: int, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to take so many from groups of these sizes."""
    if not sizes:
        yield ()
        return
    for count in range(min(total, sizes[0]), max(total - sum(sizes[1:]), 0) - 1, -1):
        yield from ((count, *rest) for rest in _shares(total - count, sizes[1:]))


def _filled_in(form: Form) -> Iterator[Choice]:
    for row in form.rows:
        blanks = (_lots(value) if isinstance(value, Basket) else [(value, 0)] for value in row)
        for filling in islice(product(*blanks), MOST_COMBINATIONS):
            line = form.prefix + form.text.format(*(text for text, _ in filling))
            if limits := [most for _, most in filling if most]:
                yield _counted("house", form.label, line, min(limits))
            else:
                yield Choice("house", form.label, line)


def _lots(basket: Basket) -> Iterator[tuple[str, int]]:
    """Each kind by itself, with the most of it."""
    for shelf in basket.shelves:
        for kind, there in shelf.most.items():
            lot = f"{shelf.power or ''} {{n}} {kind}".lstrip()
            if most := min(there, _affordable(basket.budget, shelf.prices.get(kind, 0))):
                places = [f"{lot} in {space}" for space in shelf.spaces] or [lot]
                yield from ((place, most) for place in places)
