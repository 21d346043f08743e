"""The page of a member's tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from fieldpost.club.api import tokens
from fieldpost.club.api.forms import TokenForm
from fieldpost.club.games.pages import refusal_on
from fieldpost.club.members.access import MemberRequest, member_action


@login_required
@never_cache
def own_tokens(request: MemberRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        # No redirect follows: the secret would have to wait for it in a cookie or the session.
        with refusal_on(form):
            secret = tokens.make(request.user, **form.cleaned_data)
    context = {
        "form": TokenForm() if secret else form,
        "secret": secret,
        "tokens": request.user.tokens.all(),
    }
    return render(request, "api/tokens.html", context)


@member_action
def revoke(request: MemberRequest, pk: int) -> HttpResponse:
    if not tokens.revoke(request.user, pk):
        raise Http404
    messages.success(request, "The token is revoked.")
    return redirect("api:tokens")
