from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.urls import reverse

from fieldpost.club.members.access import Forbidden
from fieldpost.club.members.administrator import invitation_path
from fieldpost.club.members.models import Member, Office, Role, Standing
from fieldpost.club.officers import accounts, appointing
from fieldpost.club.officers.duplicates import likely_duplicates, mailbox
from fieldpost.club.officers.letters import tell
from fieldpost.club.officers.log import record
from fieldpost.club.officers.models import Act
from tests.club.letters import letters_to, text_of


@pytest.fixture
def chief(new_member):
    browser = new_member("Chief")
    browser.member.offices.create(role=Role.ADMINISTRATOR)
    return browser


def act(browser, name, **fields):
    return browser.post(reverse(f"officers:{name}"), fields, follow=True)


def test_an_appointment_and_a_removal_are_shown_logged_and_mailed(chief, german, onlooker):
    act(chief, "appoint", member="panzer", role="director", reason="Knows <b>every</b> rule")
    assert "Panzer" in Client().get("/officers/").text
    assert "/officers/remove/?member=Panzer&amp;role=director" in chief.get("/officers/").text
    again = act(chief, "appoint", member="Panzer", role="director")
    assert "Panzer is Director of Rules already" in again.text

    act(chief, "remove", member="Panzer", role="director")
    assert "Panzer" not in Client().get("/officers/").text
    log = onlooker.get("/officers/log/").text
    assert log.index("removed Panzer as Director") < log.index("appointed Panzer as Director")
    assert "Knows &lt;b&gt;every" in log
    assert [letter["Subject"] for letter in letters_to(german.member.email)] == [
        "You are now Director of Rules",
        "You are no longer Director of Rules",
    ]


@pytest.mark.parametrize(
    ("member", "role", "complaint"),
    [
        ("Nobody", "moderator", "No member has this nickname"),
        ("\0", "moderator", "Null characters"),
        ("Chief", "king", "Select a valid choice"),
        ("Gone", "moderator", "Gone cannot hold an office"),
    ],
)
def test_a_refused_appointment_keeps_what_was_typed(chief, member, role, complaint):
    Member.objects.create(nickname="Gone", standing=Standing.LEFT)
    page = act(chief, "appoint", member=member, role=role, reason="My reasons").text
    assert complaint in page
    assert "My reasons" in page
    assert (Office.objects.count(), Act.objects.count()) == (1, 0)


def test_only_administrators_appoint_remove_and_change_accounts(chief, german):
    for role in (Role.MODERATOR, Role.COMMANDER, Role.DIRECTOR):
        german.member.offices.create(role=role)
    for name in ("appoint", "remove", "give_address", "rename", "accounts"):
        assert act(german, name, member="Panzer", role="administrator").status_code == 403
    for do in (appointing.appoint, appointing.remove, accounts.give_address, accounts.rename):
        with pytest.raises(Forbidden):
            do(german.member, chief.member, Role.ADMINISTRATOR)


def test_the_last_administrator_who_can_act_stays(chief, german):
    german.member.offices.create(role=Role.ADMINISTRATOR)
    Member.objects.filter(nickname="Panzer").update(standing=Standing.RETIRED)
    assert german.get("/admin/").status_code == 302
    assert "last administrator" in act(chief, "remove", member="Chief", role="administrator").text
    assert Office.objects.count() == 2


def test_two_administrators_cannot_remove_each_other(chief, german):
    german.member.offices.create(role=Role.ADMINISTRATOR)
    assert chief.member.roles == german.member.roles
    appointing.remove(chief.member, german.member, Role.ADMINISTRATOR)
    with pytest.raises(Forbidden):
        appointing.remove(german.member, chief.member, Role.ADMINISTRATOR)


def test_djangos_admin_comes_and_goes_with_the_office(chief, german):
    staff = Member.objects.filter(is_staff=True, is_superuser=True)
    act(chief, "appoint", member="Panzer", role="administrator")
    assert german.get("/admin/").status_code == 200
    act(chief, "remove", member="Chief", role="administrator")
    assert chief.get("/admin/").status_code == 302
    assert staff.get() == german.member


def test_djangos_admin_changes_nothing(chief, game):
    address = chief.member.emailaddress_set.create(email=chief.member.email)
    verify = {"action": "make_verified", "_selected_action": address.pk}
    chief.post("/admin/account/emailaddress/", verify)
    address.refresh_from_db()
    assert not address.verified
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert chief.post(reverse(f"{name}_add")).status_code == 403
        for row in model.objects.all()[:1]:
            for verb in ("change", "delete"):
                assert chief.post(reverse(f"{name}_{verb}", args=[row.pk])).status_code == 403


def test_the_first_administrator_is_logged_too(folder, german):
    german.post(invitation_path())
    assert str(Act.objects.get()).startswith("Panzer became Administrator")


def test_an_older_clubs_superusers_get_the_office(german, soviet):
    Member.objects.filter(nickname="Panzer").update(is_superuser=True)
    Member.objects.filter(nickname="Katyusha").update(is_staff=True, is_active=False)
    import_module("fieldpost.club.members.migrations.0002_club").carry_over(apps, None)
    assert Member.objects.officers(Role.ADMINISTRATOR).get() == german.member
    assert Member.objects.get(is_staff=True) == german.member
    assert Member.objects.get(standing=Standing.DISMISSED) == soviet.member


def test_the_log_is_for_members_paged_filtered_and_in_their_time(chief, german, client):
    for number in range(51):
        record(chief.member, f"did deed {number}")
    record(german.member, "ruled")
    Act.objects.update(done_at=datetime(2026, 1, 5, 12, tzinfo=UTC))
    Member.objects.update(time_zone="Asia/Tokyo")
    assert client.get("/officers/log/").status_code == 302
    first = german.get("/officers/log/?officer=Chief").text
    assert (first.count("did deed"), "ruled" in first) == (50, False)
    assert "5 Jan 2026, 21:00" in first
    assert "?officer=Chief&amp;page=2" in first
    assert "did deed 0." in german.get("/officers/log/?officer=Chief&page=2").text
    assert "Nothing on record" in german.get(f"/officers/log/?officer=%00&page={10**30}").text


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("fox@example.org", "F.O.X+a+b@Example.ORG", True),
        ("fox@example.org", "fox@exam.ple.org", False),
        ("fox@example.org", "fox2@example.org", False),
        ("+one@example.org", "+two@example.org", False),
    ],
)
def test_which_addresses_are_alike(one, other, same):
    assert (mailbox(one) == mailbox(other)) is same


def test_duplicates_are_grouped_with_the_barred_first(chief, german, soviet):
    names = ["cheat", "c.heat", "twin", "twin+2", "alone", "moved", "heir"]
    made = {n: Member.objects.create(nickname=n, email=f"{n}@example.org") for n in names}
    Member.objects.bulk_create([Member(nickname="Blank"), Member(nickname="Blank too")])
    Member.objects.filter(nickname="cheat").update(standing=Standing.BANNED)
    made["moved"].former_addresses.create(email="h.eir@example.org")
    made["alone"].former_addresses.create(email="a.lone@example.org")
    assert [[use.address.split("@")[0] for use in group] for group in likely_duplicates()] == [
        ["cheat", "c.heat"],
        ["h.eir", "heir"],
        ["twin", "twin+2"],
    ]
    german.member.offices.create(role=Role.MODERATOR)
    soviet.member.offices.create(role=Role.COMMANDER)
    assert "twin+2@example.org" in german.get("/officers/duplicates/").text
    assert "banned" in chief.get("/officers/duplicates/").text
    assert soviet.get("/officers/duplicates/").status_code == 403


def test_an_unclaimed_account_is_given_an_address_that_the_log_does_not_show(chief, german):
    Member.objects.create(nickname="Veteran", password=make_password(None))
    assert "Veteran" in chief.get("/officers/accounts/").text
    for member, address, reason, complaint in [
        ("Panzer", "vet@example.org", "", "only they can change"),
        ("Veteran", german.member.email, "", "Another account has"),
        ("Veteran", "vet@example.org", "Wrote from VET@example.org", "Leave the address out"),
    ]:
        page = act(chief, "give_address", member=member, address=address, reason=reason)
        assert complaint in page.text

    act(chief, "give_address", member="Veteran", address="Vet@example.org")
    assert str(Act.objects.get()) == "Chief gave an address to the unclaimed account of Veteran"
    assert "vet@" not in german.get("/officers/log/").text.lower()
    assert "/accounts/password/reset/" in text_of(*letters_to("vet@example.org"))


def test_a_member_is_renamed_in_public(chief, german):
    assert (
        "Another member is called" in act(chief, "rename", member="Panzer", nickname="CHIEF").text
    )
    assert "A nickname starts" in act(chief, "rename", member="Panzer", nickname="..").text
    act(chief, "rename", member="Panzer", nickname="Tiger")
    assert str(Act.objects.get()) == "Chief renamed Panzer to Tiger"
    assert letters_to(german.member.email, "Your nickname is now Tiger")


def test_a_matter_goes_to_an_impartial_holder_or_else_to_the_administrators(chief, german, soviet):
    def tell_moderators(*parties):
        context = {"suspect": "Fox"}
        return tell([Role.MODERATOR], "officers/mail/duplicate.txt", context, except_=parties)

    german.member.offices.create(role=Role.MODERATOR)
    assert tell_moderators(soviet.member) == [german.member]
    assert tell_moderators(german.member) == [chief.member]
    assert tell_moderators(german.member, chief.member) == [chief.member]
    in_full, as_a_party = letters_to(chief.member.email)
    assert in_full["Subject"] == "Fox may be a barred member"
    assert "no Moderator who may decide it" in text_of(in_full)
    assert "Fox" not in text_of(as_a_party)
