from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from fieldpost.club.members.access import Forbidden, MemberRequest, member_action, refusal_shown
from fieldpost.club.webhooks import hooks, hosts
from fieldpost.club.webhooks.forms import WebhookForm
from fieldpost.club.webhooks.models import Notice, Webhook
from fieldpost.refusal import Refusal


@login_required
@never_cache
def webhook(request: MemberRequest) -> HttpResponse:
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            hooks.add(request.user, **form.cleaned_data)
        except Forbidden:
            raise
        except Refusal as refusal:
            form.add_error("url", refusal.message)
        else:
            messages.success(request, "Your webhook is saved. Send a test to see that it works.")
            return redirect("webhooks:webhook")
    tests = Notice.objects.filter(webhook__member=request.user, game=None)
    context = {
        "form": form,
        "hosts": hosts.allowed(),
        "webhook": Webhook.objects.filter(member=request.user).first(),
        "testing": tests.filter(due_at__isnull=False).exists(),
    }
    return render(request, "webhooks/webhook.html", context)


@member_action
def send_test(request: MemberRequest) -> HttpResponse:
    with refusal_shown(request):
        hooks.send_test(request.user)
    return redirect("webhooks:webhook")


@member_action
def remove(request: MemberRequest) -> HttpResponse:
    hooks.remove(request.user)
    messages.success(request, "Your webhook is removed.")
    return redirect("webhooks:webhook")
