"""Joining, claiming an account and changing its address, with a mail server and without."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from fieldpost.club import urls
from fieldpost.club.environment import MailServer
from fieldpost.club.members.models import Member, Role, Standing
from tests.club.letters import html_of, letters_to, link_in, text_of
from tests.club.server import PASSWORD

pytestmark = pytest.mark.django_db

ADDRESS = "fox@example.org"

urlpatterns = [path("members/export/", HttpResponse, name="export"), *urls.urlpatterns]


@pytest.fixture
def mail_server(settings):
    """Letters stay in the outbox, since no worker runs."""
    settings.MAIL_SERVER = MailServer.read("smtp://127.0.0.1")
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


@pytest.fixture(params=["with a mail server", "without"])
def any_club(request):
    if request.param != "without":
        request.getfixturevalue("mail_server")


@pytest.fixture
def veteran():
    return Member.objects.create(nickname="Veteran", email=ADDRESS, password=make_password(None))


def sign_up(client, nickname="Fox", address=ADDRESS, **fields):
    fields |= {"username": nickname, "email": address, "password1": PASSWORD}
    return client.post("/accounts/signup/", fields, follow=True)


def confirm(client, address=ADDRESS):
    return client.post(link_in(letters_to(address, "Confirm")[-1]), follow=True)


def join(client, nickname="Fox", address=ADDRESS):
    sign_up(client, nickname, address)
    confirm(client, address)
    return Member.objects.get(nickname=nickname)


def sign_in(client, login):
    return client.post("/accounts/login/", {"login": login, "password": PASSWORD})


def change_address(client, address):
    return client.post("/accounts/email/", {"action_add": "", "email": address}, follow=True)


def set_password(client, letter):
    form = client.get(link_in(letter)).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})


def test_the_welcome_comes_once_when_the_address_is_confirmed(mail_server, client):
    sign_up(client)
    member = Member.objects.get()
    assert not member.is_confirmed
    assert not letters_to(ADDRESS, "Welcome")
    assert ">Confirm my address</a>" in html_of(letters_to(ADDRESS)[0])

    confirm(client)
    confirm(client)
    assert member.is_confirmed
    assert list(Member.objects.confirmed()) == [member]
    [welcome] = letters_to(ADDRESS, "Welcome")
    assert "Find a game: http://testserver/games/" in text_of(welcome)


def test_without_a_mail_server_the_welcome_comes_at_once_and_not_again(client):
    sign_up(client)
    assert Member.objects.get().is_confirmed
    assert len(letters_to(ADDRESS, "Welcome")) == 1
    confirm(client)
    assert len(letters_to(ADDRESS, "Welcome")) == 1


@pytest.mark.parametrize(
    ("offered", "kept"),
    [
        ("Europe/Oslo", "Europe/Oslo"),
        ("Asia/Calcutta", "Asia/Kolkata"),
        *((odd, "UTC") for odd in ("", "Etc/Unknown", "../../etc", "\0", "x" * 500)),
    ],
)
def test_sign_up_takes_the_browsers_time_zone_if_it_is_one(client, offered, kept):
    sign_up(client, time_zone=offered)
    assert Member.objects.get().time_zone == kept


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("nickname", "complaint"),
    [
        ("export", "pages has this name"),
        *((odd, "A nickname starts with") for odd in (".", "..", "a/b", "a\u2100")),
        *((alike, "Another member has") for alike in ("äRGER", "Ä\uff52ger")),
    ],
)
def test_a_nickname_must_have_a_page_of_its_own(new_member, client, nickname, complaint):
    new_member("Ärger")
    assert complaint in sign_up(client, nickname).text
    assert Member.objects.count() == 1


def test_a_form_that_is_sent_twice_at_once_makes_one_member(client, monkeypatch):
    def let_the_other_in_first(member, password):
        Member.objects.create(nickname="Fox", email=ADDRESS)

    monkeypatch.setattr(Member, "set_password", let_the_other_in_first)
    assert "has just been taken" in sign_up(client).text
    assert Member.objects.count() == 1


def test_a_confirmed_address_serves_until_the_new_one_is(mail_server, client):
    member = join(client)
    assert "waits for you to follow" in change_address(client, "Den@example.org").text
    assert Member.objects.get().email == ADDRESS
    confirm(client, "den@example.org")
    assert Member.objects.get().email == EmailAddress.objects.get().email == "den@example.org"
    assert member.former_addresses.get().email == ADDRESS
    assert not letters_to("den@example.org", "Welcome")


def test_without_a_mail_server_the_address_changes_at_once(client, german):
    sign_up(client)
    assert "Another account has" in change_address(client, german.member.email).text
    change_address(client, "den@example.org")
    assert Member.objects.get(nickname="Fox").email == "den@example.org"
    assert sign_in(Client(), "den@example.org").url == "/"
    assert "do not belong together" in sign_in(Client(), ADDRESS).text


def test_the_only_address_cannot_be_removed(any_club, client):
    join(client)
    client.post("/accounts/email/", {"action_remove": "", "email": ADDRESS})
    assert Member.objects.get().email == EmailAddress.objects.get().email == ADDRESS


def test_an_address_that_an_unclaimed_account_has_cannot_be_taken(mail_server, client, veteran):
    member = join(client, "Recruit", "recruit@example.org")
    change_address(client, ADDRESS)
    assert "Another account has this address" in confirm(client).text
    member.refresh_from_db()
    assert member.email == "recruit@example.org"


def test_an_imported_member_claims_the_account_as_a_forgotten_password(any_club, client, veteran):
    client.post("/accounts/password/reset/", {"email": ADDRESS.upper()})
    set_password(client, *letters_to(ADDRESS, "Claim your account"))
    assert sign_in(client, "veteran").url == "/"
    veteran.refresh_from_db()
    assert veteran.is_confirmed
    assert not veteran.is_unclaimed
    assert len(letters_to(ADDRESS, "Welcome")) == 1


def test_signing_up_with_an_imported_address_brings_the_link(mail_server, client, veteran):
    assert "Check your mail" in sign_up(client).text
    set_password(client, *letters_to(ADDRESS))
    assert sign_in(client, ADDRESS).url == "/"
    assert Member.objects.get() == veteran


@pytest.mark.parametrize("taken", [("Fox", ADDRESS), ("VETERAN", "new@example.org")])
def test_the_sign_up_form_points_an_imported_member_to_the_claim(client, veteran, taken):
    assert '<a href="/accounts/password/reset/">claim the account' in sign_up(client, *taken).text


@pytest.mark.parametrize("is_active", [False, True])
@pytest.mark.parametrize("standing", [Standing.BANNED, Standing.DISMISSED])
def test_a_barred_member_is_signed_out_and_told_why(client, standing, is_active):
    sign_up(client)
    Member.objects.update(standing=standing, is_active=is_active)
    assert client.get("/settings/").url.startswith("/accounts/login/")
    page = sign_in(client, "Fox")
    assert (page.status_code, f"Fox has been {standing}" in page.text) == (403, True)
    guess = client.post("/accounts/login/", {"login": "Fox", "password": "a guess"})
    assert standing not in guess.text


@pytest.mark.parametrize(
    ("address", "flags"),
    [("F.ox+again@example.org", 1), ("old@example.org", 1), ("fox@example.com", 0)],
)
def test_moderators_hear_of_an_address_like_a_banned_members(any_club, soviet, address, flags):
    soviet.member.offices.create(role=Role.MODERATOR)
    cheat = Member.objects.create(nickname="Cheat", email=ADDRESS, standing=Standing.BANNED)
    cheat.former_addresses.create(email="old@example.org")
    join(Client(), "Innocent", address.lower())
    letters = letters_to(soviet.member.email, "Innocent may be a barred member")
    assert ["Cheat (banned)" in text_of(letter) for letter in letters] == [True] * flags


def test_changing_to_such_an_address_is_flagged_too(soviet, client):
    soviet.member.offices.create(role=Role.MODERATOR)
    Member.objects.create(nickname="Cheat", email="cheat@example.org", standing=Standing.BANNED)
    sign_up(client)
    change_address(client, "c.heat@example.org")
    assert len(letters_to(soviet.member.email, "Fox may be")) == 1
