from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from fieldpost.club.correspondence import addresses
from fieldpost.club.games.pages import find
from fieldpost.club.members.access import MemberRequest, member_action, refusal_shown


@member_action
def new_address(request: MemberRequest, number: int) -> HttpResponse:
    with refusal_shown(request):
        addresses.replace(find(number).number, request.user)
        messages.success(
            request, "Your reply address is replaced. Replies to earlier letters no longer arrive."
        )
    return redirect("games:about", number)
