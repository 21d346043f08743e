"""The pages of a simultaneous game. Only the board needs JavaScript."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from fieldpost import catalogue
from fieldpost.club.games import rulings as judging
from fieldpost.club.games.pages import refusal_on
from fieldpost.club.limits import clients, rates
from fieldpost.club.lobby import seating
from fieldpost.club.members.access import MemberRequest, require_standing, signed_in
from fieldpost.club.rounds import export, gathering, play, replacing, rulings, state
from fieldpost.club.rounds.forms import InviteForm, NewGameForm, OrdersForm, RulingForm, ShareForm
from fieldpost.club.rounds.models import Sitting


def find(number: int, *, started: bool = False) -> Sitting:
    sitting = get_object_or_404(Sitting.objects.select_related("game"), game__number=number)
    if started and not sitting.game.started_at:
        raise Http404
    return sitting


@login_required
def new_game(request: MemberRequest, edition: str) -> HttpResponse:
    require_standing(request.user)
    if not (info := catalogue.SIMULTANEOUS.get(edition)):
        raise Http404
    form = NewGameForm(request.POST if request.method == "POST" else None, info)
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            game = gathering.open_game(
                request.user,
                edition=edition,
                size=chosen["size"],
                hours=chosen["hours"],
                chain_end=chosen["chain_end"],
                words=chosen["entropy"],
                invited=chosen["invited"],
                rated=chosen["rated"],
                settings=form.chosen_settings(),
            )
            return redirect(game)
    context = {
        "form": form,
        "editions": catalogue.EDITIONS.values(),
        "chain_end": seating.reserved_chain(request.user).end,
    }
    return render(request, "rounds/new_game.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def game_page(request: HttpRequest, number: int) -> HttpResponse:
    sitting = find(number)
    if not sitting.game.started_at:
        return show(request, sitting)
    return render(request, "rounds/board.html", {"game": sitting.game})


@require_safe
@never_cache
def about(request: HttpRequest, number: int) -> HttpResponse:
    return show(request, find(number))


def show(request: HttpRequest, sitting: Sitting, **forms: object) -> HttpResponse:
    """The whole game on one page. `forms` are those that were sent and must be shown again."""
    game, member = sitting.game, signed_in(request)
    context = particulars(request, sitting)
    if not game.started_at:
        enough = game.players.filter(ready=True).count() >= sitting.info.fewest
        context |= {
            "form": ShareForm(None),
            "invite_form": InviteForm(),
            "may_start": enough and member == game.opened_by,
        }
        return render(request, "rounds/waiting.html", context | forms)
    draft = state.draft_of(sitting, member)
    context |= {
        "briefing": sitting.table().briefing(state.seat_of(sitting, member), sitting.names()),
        "draft": draft,
        "form": draft and OrdersForm(initial={"round": sitting.round, "text": draft.text}),
        "ballots": state.ballots_of(sitting),
        "may_take": replacing.open_to(sitting, member),
        "most_missed": play.MOST_MISSED,
    }
    return render(request, "rounds/running.html", context | forms)


def particulars(request: HttpRequest, sitting: Sitting) -> dict[str, object]:
    game, member = sitting.game, signed_in(request)
    return {
        "game": game,
        "sitting": sitting,
        "player": game.player(member),
        "holders": state.holders_of(sitting),
        "may_rule": member and judging.may_rule(game, member),
    }


@require_safe
@never_cache
def history(request: HttpRequest, number: int, round_: int | None = None) -> HttpResponse:
    """A round's report, and the position that it led to."""
    sitting = find(number, started=True)
    round_ = max(sitting.round - 1, 0) if round_ is None else round_
    context = {"game": sitting.game, "rounds": range(sitting.round), "shown": round_}
    if round_ < sitting.round:
        seat = state.seat_of(sitting, signed_in(request))
        context["briefing"] = sitting.table(round_ + 1).briefing(seat, sitting.names())
    elif round_:
        raise Http404
    entries = (row.entry for row in sitting.game.log.all())
    context["notices"] = [entry for entry in entries if entry.section == "Club"]
    return render(request, "rounds/history.html", context)


@require_safe
def picture(request: HttpRequest, number: int, round_: int) -> HttpResponse:
    sitting = find(number, started=True)
    if round_ > sitting.round:
        raise Http404
    rates.HEAVY_PAGES.take(clients.asker(request))
    headers = {"Cache-Control": "public, max-age=3600"}
    return HttpResponse(export.picture(sitting, round_), "image/png", headers=headers)


@require_safe
@never_cache
def record(request: HttpRequest, number: int) -> HttpResponse:
    return HttpResponse(
        export.signed_record(find(number, started=True)),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'inline; filename="game-{number}.txt"'},
    )


@require_safe
def shuffles(request: HttpRequest, number: int) -> HttpResponse:
    game = find(number, started=True).game
    terms = play.terms_of(game)
    entropy = [(seat, game.entropy_words[seat], bits) for seat, bits in terms.entropy.items()]
    renewals = [
        (f"on {date_format(localtime(one.made_at), 'j F Y')}", chain.end.hex())
        for one, chain in zip(game.renewals.all(), game.chains()[1:], strict=True)
    ]
    context = {"game": game, "terms": terms, "entropy": entropy, "renewals": renewals}
    return render(request, "rounds/shuffles.html", context)


@login_required
def ruling(request: MemberRequest, number: int) -> HttpResponse:
    sitting = find(number)
    judging.require_judge(sitting.game, request.user)
    form = RulingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            given = form.cleaned_data
            rulings.rule(number, request.user, given["verdict"], given["reason"])
            return redirect("games:about", number)
    context = particulars(request, sitting) | {"form": form, "verdicts": rulings.verdicts(sitting)}
    return render(request, "rounds/ruling.html", context)
