import pytest
from django.test import Client

from fieldpost.club.members.administrator import invitation_path
from fieldpost.club.members.models import Member
from tests.club.letters import link_in
from tests.club.server import PASSWORD


def test_without_a_mail_server_a_member_can_play_at_once_and_mail_goes_to_a_folder(club):
    recruit = club.sign_up("Recruit")
    assert "went to its mail folder" in recruit.http.get("/games/new/").text
    recruit.submit(link_in(club.mail_to(recruit, "Confirm your address")))
    assert "You have confirmed recruit@example.org" in recruit.http.get("/").text


def test_a_forgotten_password_is_reset_by_mail(club):
    club.sign_up("Forgetful")
    member = club.visitor("Forgetful")
    member.submit("/accounts/password/reset/", email=member.email)
    form = member.http.get(link_in(club.mail_to(member, "Reset"))).headers["location"]
    member.submit(form, password1="a new order of loss", password2="a new order of loss")
    assert "do not belong together" in member.sign_in().text
    assert member.sign_in("a new order of loss").is_redirect


@pytest.mark.parametrize(
    ("nickname", "complaint"),
    [
        ("PANZER", "Another member has this nickname"),
        ("<b>bold</b>", "A nickname starts with"),
        ("two\nlines", "A nickname starts with"),
        ("x" * 31, "at most 30 characters"),
    ],
)
def test_a_nickname_that_will_not_do_is_refused_with_the_reason(german, nickname, complaint):
    fields = {"username": nickname, "email": "new@example.org", "password1": PASSWORD}
    assert complaint in Client().post("/accounts/signup/", fields).text
    assert Member.objects.count() == 1


def test_the_administrators_link_works_once_and_not_on_a_get(folder, german, soviet):
    link = invitation_path()
    assert invitation_path() == link
    assert "Make your account first" in Client().post(link).text
    assert soviet.post(f"/administrator/{'0' * 64}/").status_code == 404
    assert german.get(link).status_code == 200
    assert german.get("/admin/").status_code == 302

    german.post(link)
    assert german.get("/admin/members/member/").status_code == 200
    assert soviet.post(link).status_code == 404
    assert soviet.get("/admin/").status_code == 302
    assert invitation_path() is None
