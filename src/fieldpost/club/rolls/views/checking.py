"""Checking a roll: one of the club's own step by step, or any that is pasted."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from fieldpost.club.limits import clients, rates
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Roll
from fieldpost.club.rolls.views.logs import text_file
from fieldpost.dice.audit import CheckedRoll, audit, is_book
from fieldpost.dice.book import draws, row_names
from fieldpost.refusal import Refusal, Unreadable

DRAWS_SHOWN = 24
ROLLS_SHOWN = 50
_NAME = re.compile(
    r"(?P<shelf>game|book)s?\W{1,3}(?P<which>[0-9]{1,18})(?:\W{1,3}roll)?\W{1,3}"
    r"(?P<number>[0-9]{1,9})\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Working:
    """How a row's first dice came out of its stream."""

    name: str
    draws: list[tuple[int, int | None]]
    more: int


@require_safe
def roll(request: HttpRequest, book: int, number: int) -> HttpResponse:
    found = roll_or_404(book, number)
    slip = books.signed_slip(found)
    renewal = found.renewals[-1] if found.renewals else None
    link_number = number - (renewal.after if renewal else 0)
    earlier = found.book.rolls.filter(number=number - 1).first() if link_number > 1 else None
    context: dict[str, Any] = {
        "roll": found,
        "book": found.book,
        "slip": slip,
        "club_key": books.club_key(),
        "earlier": earlier,
        "renewal": renewal,
        "link_number": link_number,
        "seeded": found.book.rolls.filter(number__lt=number).exclude(entropy="").last(),
        "request_lines": "\n".join(found.request_lines(found.shape)),
        "repeated_by": Roll.objects.filter(repeats=found)[:ROLLS_SHOWN],
    }
    try:
        [checked] = audit(slip).rolls
        context |= {"checked": checked, "workings": _workings(checked)}
    except Refusal as refusal:
        context["fault"] = refusal
    return render(request, "rolls/roll.html", context)


@require_safe
def slip(request: HttpRequest, book: int, number: int) -> HttpResponse:
    return text_file(books.signed_slip(roll_or_404(book, number)), f"roll-{book}-{number}.txt")


@require_http_methods(["GET", "HEAD", "POST"])
def check(request: HttpRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    context: dict[str, Any] = {"text": text.replace("\0", ""), "club_key": books.club_key()}
    try:
        if is_book(text):
            rates.HEAVY_PAGES.take(clients.asker(request))
            # A mail's or a page's own words may come with what is pasted.
            lead, start, rest = text.partition("Dice book:")
            audited = audit("\n" * lead.count("\n") + start + rest)
            context |= {"audited": audited, "latest": audited.rolls[-ROLLS_SHOWN:]}
        elif request.method == "POST":
            return redirect(_named(text))
    except Refusal as refusal:
        context["fault"] = refusal
    return render(request, "rolls/check.html", context)


def roll_or_404(book: int, number: int) -> Roll:
    return get_object_or_404(Roll.objects.select_related("book"), book__pk=book, number=number)


def _named(text: str) -> Roll:
    if not (name := _NAME.search(text)):
        raise Unreadable(
            "roll-name",
            "Name a roll as in “game 12 roll 3” or “book 7 roll 3”, or paste its link or its slip.",
        )
    shelf, which, number = name["shelf"].lower(), int(name["which"]), int(name["number"])
    rolls = (
        Roll.objects.filter(book__game=which)
        if shelf == "game"
        else Roll.objects.filter(book=which)
    )
    if not (found := rolls.filter(number=number).last()):
        raise Refusal("no-roll", f"The dice server has made no roll {number} for {shelf} {which}.")
    return found


def _workings(checked: CheckedRoll) -> list[Working]:
    workings = []
    for name, row in zip(row_names(checked.shape), checked.rows, strict=True):
        stream = draws(checked.key, name, checked.shape.sides if checked.shape else 6)
        shown: list[tuple[int, int | None]] = []
        left = len(row)
        while left and len(shown) < DRAWS_SHOWN:
            shown.append(next(stream))
            left -= shown[-1][1] is not None
        if shown:
            workings.append(Working(name, shown, left))
    return workings
