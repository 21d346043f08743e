from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from fieldpost.club.calculator import drafts, service
from fieldpost.club.calculator.addresses import address
from fieldpost.club.calculator.controls import controls
from fieldpost.club.calculator.drafts import Draft
from fieldpost.club.calculator.forms import BattleForm
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.calculator.reports import Report, report
from fieldpost.refusal import Refusal

EXAMPLES = {
    "A landing under fire": address(
        attacker="4 inf, 1 art, 1 arm, 2 ftr", defender="5 inf, 1 ftr, 1 aa", bombard="1 bb"
    ),
    "A clash of fleets": address(
        battle="sea", attacker="2 sub, 1 des, 3 ftr, 1 bb", defender="2 trn, 1 ac (2 ftr), 1 bb"
    ),
    "The assault on a capital": address(
        attacker="Germany 32 inf, 6 art, 18 arm, 5 ftr, 1 bmb",
        defender="USSR 38 inf, 4 arm, 2 ftr, 1 aa, UK 4 ftr, USA 2 ftr",
    ),
    "A bombing raid": address(battle="raid", attacker="3 bmb", defender="1 aa", value=10),
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    if "was" in request.GET:
        return redirect(drafts.submitted(request.GET).address)
    return _answer(request, Draft.read(request.GET), "calculator/index.html")


@require_safe
def fragment(request: HttpRequest) -> HttpResponse:
    """The form and its odds without the page around them, for the script to swap in."""
    read = drafts.submitted if "was" in request.GET else Draft.read
    return _answer(request, read(request.GET), "calculator/desk.html")


def _answer(request: HttpRequest, draft: Draft, template: str) -> HttpResponse:
    form, odds, delay = BattleForm(draft), Report(), ""
    if form.is_valid() and draft.lots("attacker"):
        try:
            odds = report(request, form)
        except NotYet as not_yet:
            delay = not_yet.message
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    unfinished = delay or "delay" in odds.get("cheapest", ())
    context = controls(draft, request.GET) | {
        "form": form,
        "said": draft.terms,
        "then": draft.then,
        "battle": draft.battle,
        "own_address": draft.address,
        "was": urlsplit(draft.address).query,
        "odds": odds,
        "delay": delay,
        "retry": service.SECONDS_UNTIL_RETRY if unfinished else 0,
        "examples": EXAMPLES,
    }
    status = 400 if form.errors else 202 if unfinished else 200
    return render(request, template, context, status=status)
