"""Spending a round's actions and industry on whatever gives most for them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from fieldpost.bot.allied.plan import Plan

_THRIFT = 0.6
"""The worth of industry that is kept for a later round."""


@dataclass(slots=True)
class Option:
    """Something that could be ordered next."""

    worth: float
    actions: int
    industry: int
    take: Callable[[], object]


Topic = Callable[[], Iterable[Option]]
"""The options in one matter, such as the attack on a province, as the plan stands."""


def choose(plan: Plan, topics: Sequence[Topic]) -> None:
    """A topic seldom gains by what is chosen in others, so only the best is weighed again.

    All are, each time that a good part of the actions has gone.
    """
    while queue := [(-best[0], n) for n, one in enumerate(topics) if (best := _best(plan, one))]:
        heapify(queue)
        stale_at = plan.actions * 0.6
        while queue and plan.actions >= stale_at:
            _, number = heappop(queue)
            if not (best := _best(plan, topics[number])):
                continue
            merit, option = best
            if not queue or merit >= -queue[0][0]:
                plan.actions -= option.actions
                plan.industry -= option.industry
                option.take()
            heappush(queue, (-merit, number))


def _best(plan: Plan, topic: Topic) -> tuple[float, Option] | None:
    """By its worth for the share that it takes of what is left."""
    best, thrift = None, _THRIFT * bool(plan.survey.rounds_left)
    for option in topic():
        if option.actions > plan.actions or option.industry > plan.industry:
            continue
        if option.worth > 0.1 + thrift * max(option.industry, 0):
            share = option.actions / (plan.actions + 1) + option.industry / (plan.industry + 5)
            merit = option.worth / max(share, 0.01)
            if best is None or merit > best[0]:
                best = merit, option
    return best
