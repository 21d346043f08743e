from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fieldpost.club.members.access import Forbidden, MemberRequest, officers_only, signed_in
from fieldpost.club.members.administrator import is_invitation
from fieldpost.club.members.models import Member, Office, Role
from fieldpost.club.officers import accounts, appointing
from fieldpost.club.officers.duplicates import likely_duplicates
from fieldpost.club.officers.forms import ActForm, AddressForm, OfficeForm, RenameForm
from fieldpost.club.officers.models import Act
from fieldpost.refusal import Refusal

ROWS_A_PAGE = 50
GROUPS_A_PAGE = 25


def index(request: HttpRequest) -> HttpResponse:
    held = Office.objects.select_related("member").order_by("pk")
    offices = [
        (role, duties, [office.member for office in held if office.role == role])
        for role, duties in appointing.DUTIES.items()
    ]
    return render(request, "officers/index.html", {"offices": offices})


@login_required
def log(request: MemberRequest) -> HttpResponse:
    officers = Member.objects.filter(pk__in=Act.objects.values("officer")).order_by(
        Lower("nickname")
    )
    acts = Act.objects.select_related("officer")
    if chosen := request.GET.get("officer", ""):
        acts = acts.filter(officer__in=[one for one in officers if one.nickname == chosen])
    page = Paginator(acts, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "officers": officers, "chosen": chosen}
    return render(request, "officers/log.html", context)


@officers_only(Role.MODERATOR, Role.ADMINISTRATOR)
def duplicates(request: MemberRequest) -> HttpResponse:
    page = Paginator(likely_duplicates(), GROUPS_A_PAGE).get_page(request.GET.get("page"))
    members = Member.objects.in_bulk(use.member_id for group in page for use in group)
    groups = [[(members[use.member_id], use) for use in group] for group in page]
    return render(request, "officers/duplicates.html", {"page": page, "groups": groups})


@officers_only(Role.ADMINISTRATOR)
def unclaimed(request: MemberRequest) -> HttpResponse:
    waiting = Member.objects.unclaimed().filter(is_active=True).order_by(Lower("nickname"))
    page = Paginator(waiting, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "officers/accounts.html", {"page": page})


@officers_only(Role.ADMINISTRATOR)
def appoint(request: MemberRequest) -> HttpResponse:
    return _act(request, "appoint", OfficeForm, appointing.appoint, "officers:index")


@officers_only(Role.ADMINISTRATOR)
def remove(request: MemberRequest) -> HttpResponse:
    return _act(request, "remove", OfficeForm, appointing.remove, "officers:index")


@officers_only(Role.ADMINISTRATOR)
def give_address(request: MemberRequest) -> HttpResponse:
    return _act(request, "give_address", AddressForm, accounts.give_address, "officers:accounts")


@officers_only(Role.ADMINISTRATOR)
def rename(request: MemberRequest) -> HttpResponse:
    return _act(request, "rename", RenameForm, accounts.rename, "officers:accounts")


def _act(
    request: MemberRequest, name: str, form_class: type[ActForm], do: Callable[..., None], back: str
) -> HttpResponse:
    form = form_class(
        request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if form.is_valid():
        try:
            do(request.user, **form.cleaned_data)
        except Forbidden:
            raise
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "Done, and entered in the log.")
            return redirect(back)
    return render(request, f"officers/{name}.html", {"form": form, "back": back})


def become_administrator(request: HttpRequest, token: str) -> HttpResponse:
    member = signed_in(request)
    if request.method == "POST" and member and appointing.appoint_by_link(member, token):
        messages.success(request, "You are now the club's administrator.")
        return redirect("lobby:home")
    valid = is_invitation(token)
    return render(
        request, "members/administrator.html", {"valid": valid}, status=200 if valid else 404
    )
