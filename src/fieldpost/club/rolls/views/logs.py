"""The public logs: all books, and the rolls of one."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.games.models import Game
from fieldpost.club.members.access import signed_in
from fieldpost.club.rolls import books
from fieldpost.club.rolls.models import Book

BOOKS_A_PAGE = 20
ROLLS_A_PAGE = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    shelf = Book.objects.prefetch_related("members").order_by("-rolled_at", "-pk")
    member = signed_in(request)
    if own := member and "own" in request.GET:
        shelf = shelf.filter(members=member)
    context = {
        "books": Paginator(shelf, BOOKS_A_PAGE).get_page(request.GET.get("page")),
        "own": own,
        "games": books.running_games(member) if member else [],
    }
    return render(request, "rolls/index.html", context)


@require_safe
def game(request: HttpRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, number=number)
    if game.kind == Game.Kind.REFEREED:
        return redirect("games:dice", number) if game.has_started else redirect(game)
    return _log(request, game.dice_books.order_by("volume").last(), game)


@require_safe
def book(request: HttpRequest, book: int) -> HttpResponse:
    found = get_object_or_404(Book, pk=book)
    return _log(request, found, found.game)


@require_safe
def download(request: HttpRequest, book: int) -> HttpResponse:
    found = get_object_or_404(Book, pk=book)
    return text_file(books.signed_book(found), f"dice-book-{book}.txt")


def text_file(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="{name}"', "Cache-Control": "no-cache"}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


def _log(request: HttpRequest, book: Book | None, game: Game | None) -> HttpResponse:
    """A game has a log from its start, and a book only from its first roll."""
    context: dict[str, Any] = {"book": book, "game": game, "club_key": books.club_key()}
    members = []
    if book:
        members = list(book.members.order_by(Lower("nickname")))
        rolls = book.rolls.select_related("roller", "repeats__book").order_by("-number")
        context |= {
            "chain_end": book.chain_end,
            "renewals": [(one.moment, one.chain_end) for one in book.renewals],
            "rolls": Paginator(rolls, ROLLS_A_PAGE).get_page(request.GET.get("page")),
            "volumes": Book.objects.filter(kept_for=book.kept_for).order_by("volume"),
            "unfinished": book.battles.exclude(waits_for="").order_by("-pk")[:ROLLS_A_PAGE],
        }
    if game:
        members = books.players_of(game)
        context["next_chain_end"] = books.games_chain_end(game)
    viewer = signed_in(request)
    context |= {
        "members": members,
        "others": ", ".join(str(member) for member in members if member != viewer),
        "may_roll": viewer in members and (not game or game.stage == Game.Stage.RUNNING),
    }
    return render(request, "rolls/book.html", context)
