from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from fieldpost.club.corrections import agreeing, directing, making
from fieldpost.club.corrections.forms import AnswerForm, ProposalForm, RulingForm
from fieldpost.club.corrections.models import Case
from fieldpost.club.games.models import Game
from fieldpost.club.games.pages import find, refusal_on
from fieldpost.club.members.access import Forbidden, signed_in
from fieldpost.club.members.models import Member, Role
from fieldpost.refusal import Refusal

CASES_A_PAGE = 20
KINDS = {"back": "Take back", "round": "Re-roll", "edit": "Edit the position"}


@never_cache
def index(request: HttpRequest, number: int) -> HttpResponse:
    game, member = find(number), signed_in(request)
    if not game.has_board:
        raise Http404
    directs = bool(member and directing.open_cases(member).filter(game=game).exists())
    takes_part = directs or bool(game.player(member))
    kind = kind if (kind := request.GET.get("kind", "")) in KINDS else "back"
    form = ProposalForm(request.POST if request.method == "POST" else None, editing=kind == "edit")
    context: dict[str, object] = {"game": game, "directs": directs, "kind": kind, "kinds": KINDS}
    if form.is_bound and not member:
        return redirect_to_login(request.get_full_path())
    if form.is_bound and not takes_part:
        raise Forbidden("not-a-player", f"You do not play in game {number}.")
    if member and form.is_valid():
        with refusal_on(form):
            correction, mark = form.correction(), form.preview_mark(game.step)
            if request.POST.get("send") == mark:
                send = directing.decree if directs else agreeing.propose
                reason = form.cleaned_data["reason"]
                return redirect(send(number, member, correction, reason, step=game.step))
            work_out = directing.work_out if directs else making.work_out
            context |= {"preview": work_out(game, correction), "mark": mark}
    if takes_part and not game.is_over:
        context |= {"form": form, **_choices(game, kind, request.GET.get("turn", ""))}
    cases = Paginator(game.corrections.select_related("proposer"), CASES_A_PAGE)
    context["cases"] = cases.get_page(request.GET.get("page"))
    return render(request, "corrections/index.html", context)


def _choices(game: Game, kind: str, turn: str) -> dict[str, object]:
    """The orders or rounds of one turn, the latest first."""
    table, log = making.table_and_log(game)
    points = [one for one in table.points(log)[::-1] if bool(one.round) == (kind == "round")]
    turns = list(dict.fromkeys(point.chapter for point in points))
    turn = turn if turn in turns or not turns else turns[0]
    return {
        "turns": turns,
        "turn": turn,
        "points": [(f"{one.entry}-{one.round}", one) for one in points if one.chapter == turn],
        "may_be_edited": table.may_be_edited,
        "alone": len(game.members()) == 1,
    }


@never_cache
def case_page(request: HttpRequest, number: int, pk: int) -> HttpResponse:
    game, member = find(number), signed_in(request)
    case = get_object_or_404(game.corrections, pk=pk)
    deed = request.POST.get("deed", "")
    directs = bool(member and directing.open_cases(member).filter(pk=pk).exists())
    form_class = RulingForm if deed in ("grant", "reject") or directs else AnswerForm
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_bound and not member:
        return redirect_to_login(request.path)
    if member and form.is_valid():
        with refusal_on(form):
            if not (done := _do(deed, pk, member, **form.cleaned_data)):
                return HttpResponseBadRequest("Nothing of that name is done to a correction.")
            messages.success(request, done)
            return redirect(case)
        case.refresh_from_db()
    obstacle = ""
    if directs:
        try:
            making.describe(case, directing.work_out(game, case.correction))
        except Refusal as refusal:
            obstacle = refusal.message
    awaited = case.awaited() if case.stage == Case.Stage.OPEN else []
    context = {
        "game": game,
        "case": case,
        "form": form,
        "directs": directs,
        "obstacle": obstacle,
        "awaited": awaited,
        "answers": member in awaited,
        "owns": member == case.proposer and game.player(member),
        "may_erase": member and _may_erase(case, member),
    }
    return render(request, "corrections/case.html", context)


def _do(deed: str, pk: int, member: Member, words: str, step: int = -1) -> str | None:
    """Gives what to tell the member."""
    match deed:
        case "agree":
            made = agreeing.agree(pk, member).stage == Case.Stage.MADE
            return "The correction is made." if made else "You have agreed. Others have yet to."
        case "refuse":
            agreeing.refuse(pk, member, words)
            return "You have refused. The game goes on as it stands."
        case "withdraw":
            agreeing.withdraw(pk, member)
            return "Your proposal is withdrawn."
        case "refer":
            agreeing.refer(pk, member)
            return "It is with the Director of Rules. You will get the ruling."
        case "grant":
            directing.grant(pk, member, words, step=step)
            return "The correction is made and logged, and the players are told."
        case "reject":
            directing.reject(pk, member, words)
            return "Your ruling is logged, and the players are told."
        case "erase":
            agreeing.erase_words(pk, member)
            return "The words are erased, here and in the game's history."
    return None


def _may_erase(case: Case, member: Member) -> bool:
    if member in (case.proposer, case.objector):
        return bool(case.reason if member == case.proposer else case.objection)
    moderates = Role.MODERATOR in member.roles and not case.game.player(member)
    return moderates and bool(case.reason or case.objection)
