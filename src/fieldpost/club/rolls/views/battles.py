"""The battle roller, and a plain roll read as a battle."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fieldpost.battles import Answer, Ask, Bout, read_battle
from fieldpost.club.games.models import Game
from fieldpost.club.members.access import (
    Forbidden,
    MemberRequest,
    member_action,
    require_standing,
    signed_in,
)
from fieldpost.club.rolls import fighting, naming
from fieldpost.club.rolls.battle_forms import ARMY_LENGTH, BattleForm, ReadingForm
from fieldpost.club.rolls.models import Battle, Roll
from fieldpost.club.rolls.views.checking import roll_or_404
from fieldpost.refusal import Refusal, Unreadable


@login_required
def set_up(request: MemberRequest) -> HttpResponse:
    require_standing(request.user)
    form = BattleForm.of(request)
    if form.is_valid():
        fields = form.cleaned_data
        game = next((game for game in form.games if game.number == fields["game"]), None)
        given = ("place", "key", "game", "turn", "ask_defender", "to_the_end", "entropy")
        try:
            plan = form.plan(game)
            others = naming.members_named(request.user, fields["others"])
            order = fighting.Order(
                request.user, plan, others=others, **{name: fields[name] for name in given}
            )
            return redirect(fighting.set_up(order))
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "rolls/new_battle.html", {"form": form})


@require_safe
@never_cache
def battle(request: HttpRequest, number: int) -> HttpResponse:
    return _battle_page(request, get_object_or_404(Battle, pk=number))


@member_action
def answer(request: MemberRequest, number: int) -> HttpResponse:
    found, sent = get_object_or_404(Battle, pk=number), request.POST
    try:
        step = _count(sent.get("step", ""))
        fighting.answer(number, request.user, step, _choice(sent), sent.get("entropy", ""))
    except Forbidden:
        raise
    except Refusal as refusal:
        found.refresh_from_db()
        return _battle_page(request, found, refusal)
    return redirect(f"{found.get_absolute_url()}#now")


@require_safe
def reading(request: HttpRequest, book: int, number: int) -> HttpResponse:
    roll = roll_or_404(book, number)
    if roll.source != Roll.Source.PLAIN:
        raise Http404
    game, report = roll.book.game, None
    attackers, _, defenders = roll.forces.partition(" against ")
    initial = {"attackers": attackers, "defenders": defenders, "edition": game and game.edition}
    form = ReadingForm(request.GET if "attackers" in request.GET else None, initial=initial)
    if form.is_valid():
        try:
            gun, retreat_after = form.gun_dice(roll), form.cleaned_data["retreat_after"]
            report = read_battle(form.plan(game), roll.rows, gun, retreat_after)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "rolls/reading.html", {"roll": roll, "form": form, "report": report})


def _battle_page(
    request: HttpRequest, battle: Battle, fault: Refusal | None = None
) -> HttpResponse:
    game, deciders = battle.book.game, fighting.deciders(battle)
    context: dict[str, Any] = {
        "battle": battle,
        "plan": fighting.plan_of(battle),
        "report": fighting.report_of(battle),
        "rolls": list(battle.rolls.select_related("repeats")),
        "fault": fault,
    }
    if deciders and (not game or game.stage == Game.Stage.RUNNING):
        bout = fighting.bout_of(battle)
        ask = bout.ask()
        context |= {
            "ask": ask,
            "forces": bout.forces,
            "deciders": deciders,
            "may_answer": signed_in(request) in deciders,
        }
        if ask and ask.losses:
            typed = request.POST if fault and fault.rule != "stale" else QueryDict()
            counts: list[Any] = typed.getlist("lose") or [g.suggested for g in ask.losses.units]
            context["casualties"] = list(zip(ask.losses.units, counts, strict=False))
            context["several_powers"] = len({group.power for group in ask.losses.units}) > 1
            context["loss_order"] = typed.get("loss_order", "")
    return render(request, "rolls/battle.html", context)


def _choice(sent: QueryDict) -> fighting.Choose:
    if words := sent.get("answer"):
        return fighting.labelled(words)

    def losses(bout: Bout, ask: Ask) -> Answer:
        counts = sent.getlist("lose")
        if not ask.losses or len(counts) != len(ask.losses.units):
            raise Refusal("no-such-choice", "Choose one of the answers that are offered.")
        if order := sent.get("loss_order", "").strip():
            return bout.losing_in_order(order[:ARMY_LENGTH])
        return bout.losing(ask.losses, [_count(count or "0") for count in counts])

    return losses


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Unreadable("number", "Give whole numbers, from 0 up.")
    return int(text)
