"""The plain roller."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.members.access import MemberRequest, require_standing
from fieldpost.club.rolls import naming, rolling
from fieldpost.club.rolls.forms import PlainRollForm
from fieldpost.dice.book import Shape
from fieldpost.refusal import Refusal


@login_required
def roller(request: MemberRequest) -> HttpResponse:
    require_standing(request.user)
    form = PlainRollForm.of(request)
    if form.is_valid():
        fields = form.cleaned_data
        try:
            wanted = rolling.Request(
                request.user,
                Shape(fields["dice"], fields["lines"]),
                others=naming.members_named(request.user, fields["others"]),
                **{name: fields[name] for name in ("game", "turn", "purpose", "forces", "entropy")},
                key=fields["key"],
            )
            return redirect(rolling.roll(wanted))
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "rolls/plain.html", {"form": form})
