from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from fieldpost.club.mail import unsubscribing


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := unsubscribing.read(token)):
        return render(request, "mail/unsubscribe.html", status=404)
    member, kind = found
    if request.method == "POST":
        unsubscribing.switch_off(member, kind)
    is_off = request.method == "POST" or kind in member.unwanted_mail
    context = {"reader": member, "about": kind.label, "is_off": is_off}
    return render(request, "mail/unsubscribe.html", context)
