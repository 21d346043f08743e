"""The pages of a game that has started."""

from collections.abc import Iterator

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from fieldpost import proof
from fieldpost.club.games.export import signed_record
from fieldpost.club.games.models import Game
from fieldpost.club.games.play import entropy_of
from fieldpost.club.limits import clients, rates
from fieldpost.club.members.access import signed_in
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry, undone

ROLLS_A_PAGE = 50


@never_cache
@ensure_csrf_cookie
def board(request: HttpRequest, game: Game) -> HttpResponse:
    seats = game.seats_of(signed_in(request))
    return render(request, "games/play.html", {"game": game, "seats": seats})


@require_safe
@never_cache
def record(request: HttpRequest, number: int) -> HttpResponse:
    return HttpResponse(
        signed_record(_started_game(number)),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="game-{number}.txt"'},
    )


@require_safe
def dice(request: HttpRequest, number: int) -> HttpResponse:
    rates.HEAVY_PAGES.take(clients.asker(request))
    game = _started_game(number)
    text = signed_record(game)
    rolls: list[proof.CheckedRoll] = []
    fault = None
    try:
        rolls.extend(proof.check_rolls(text))
    except Refusal as refusal:
        fault = refusal
    causes = _causes([row.entry for row in game.log.all()])
    newest_first = [(roll, *cause) for roll, cause in zip(rolls, causes, strict=False)][::-1]
    context = {
        "game": game,
        "terms": proof.read_terms(text),
        "entropy": [(side, words, entropy_of(words)) for side, words in game.entropy_words.items()],
        "renewals": [(one.moment, one.chain_end) for one in proof.read_renewals(text)],
        "rolls": Paginator(newest_first, ROLLS_A_PAGE).get_page(request.GET.get("page")),
        "fault": fault,
    }
    return render(request, "games/dice.html", context)


def _causes(entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """The entry of each roll and, if a correction has undone it, how far."""
    gone = undone(entries)
    standing = (e.correction for n, e in enumerate(entries, 1) if n not in gone)
    cut_at = {one.back_to: one.round for one in standing if one}
    for number, entry in enumerate(entries, 1):
        if any(line.lstrip().startswith("Roll ") for line in entry.lines):
            rounds = (event.get("round", 0) for event in entry.events if event["event"] == "Fired")
            if min(rounds, default=0) < (cut := cut_at.get(number, 0)):
                yield entry, f"Counts only before round {cut}"
            else:
                yield entry, "No longer counts" if number in gone else ""


def _started_game(number: int) -> Game:
    game = get_object_or_404(Game.objects.prefetch_related("players__member"), number=number)
    if not game.has_board:
        raise Http404
    return game
