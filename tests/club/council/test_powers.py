"""Who may do each thing, tried through the pages by everyone who might try."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from fieldpost.club.council import proposals
from fieldpost.club.council.models import Deed, Offence, Proposal, Report, Vote
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.models import Act
from tests.club.council.deeds import fresh, impose, report, work
from tests.club.ladders.season import refused
from tests.club.letters import letters_to, text_of

KEEPERS = {"moderator", "administrator"}
OFFICERS = {*Role.values}


@pytest.fixture
def who_can(new_member, new_officer):
    """Those whose request leaves a new row of `trace`. Each attempt is rolled back."""
    people = {role.value: new_officer(f"The {role.value}", role) for role in Role}
    people |= {"stranger": Client(), "member": new_member("Private")}
    people["leaver"] = new_officer("Leaver", *Role)
    Member.objects.filter(nickname="Leaver").update(standing="left")

    def attempt(address, fields, trace=Act.objects, **parties):
        able, before = set(), trace.count()
        for name, browser in (people | parties).items():
            with transaction.atomic():
                answer = browser.post(address, {"reason": "Cause.", "confirmed": 1} | fields)
                if trace.count() > before:
                    able.add(name)
                else:
                    assert answer.status_code in (403, 404) or "/login/" in answer.url
                transaction.set_rollback(True)
        return able

    return attempt


@pytest.mark.parametrize(
    ("deed", "after", "able"),
    [
        (Deed.WARN, None, KEEPERS),
        (Deed.MUTE, None, KEEPERS),
        (Deed.DISMISS, None, KEEPERS),
        (Deed.RETIRE, None, KEEPERS),
        (Deed.BAN, None, {*KEEPERS, "commander"}),
        (Deed.UNMUTE, Deed.MUTE, KEEPERS),
        (Deed.REINSTATE, Deed.DISMISS, {"administrator"}),
        (Deed.UNBAN, Deed.BAN, {"administrator"}),
    ],
)
def test_who_may_sanction_a_member(who_can, german, moderator, deed, after, able):
    long_ago = timezone.now() - timedelta(days=91)
    Member.objects.filter(pk=german.member.pk).update(active_at=long_ago)
    work()
    if after:
        impose(moderator, after, german, days=3)
    assert who_can(f"/council/records/{german.member.pk}/", {"deed": deed, "days": 3}) == able


@pytest.mark.parametrize(
    ("deed", "able"),
    [(Deed.WARN, KEEPERS), *((d, {"administrator"}) for d in (Deed.MUTE, Deed.DISMISS, Deed.BAN))],
)
def test_who_may_sanction_an_officer(who_can, new_officer, deed, able):
    officer = new_officer("Pluralist", *Role)
    address = f"/council/records/{officer.member.pk}/"
    assert who_can(address, {"deed": deed, "days": 3}, themselves=officer) == able


@pytest.mark.parametrize(
    ("offence", "deed", "able"),
    [
        (Offence.LANGUAGE, Deed.REJECT, KEEPERS),
        (Offence.CHEATING, Deed.REJECT, {*KEEPERS, "commander"}),
        (Offence.CHEATING, Deed.WARN, KEEPERS),
    ],
)
def test_who_may_decide_a_report(who_can, new_officer, arranged, offence, deed, able):
    parties = {name: new_officer(name, *Role) for name in ("reporter", "reported", "opponent")}
    game = arranged(first=(parties["reported"],), second=(parties["opponent"],))
    made = report(parties["reporter"], parties["reported"], offence, game=game)
    assert who_can(made.get_absolute_url(), {"deed": deed}, **parties) == able


def test_who_may_report_and_propose(who_can, german, soviet, moderator):
    impose(moderator, Deed.MUTE, soviet, days=1)
    fields = {"offence": "cheating", "words": "Look.", "title": "A rule", "text": "Why not."}
    address = f"/council/report/member/{german.member.pk}/"
    assert who_can(address, fields, Report.objects, muted=soviet) == {*OFFICERS, "member", "muted"}
    able = who_can("/council/proposals/new/", fields, Proposal.objects, muted=soviet)
    assert able == {*OFFICERS, "member"}


def test_who_may_vote_withdraw_and_strike(who_can, new_officer):
    proposer = new_officer("Pluralist", *Role)
    page = proposals.propose(proposer.member, "A rule", "Why not.").get_absolute_url()
    voters = who_can(f"{page}vote", {"vote": "for"}, Vote.objects, proposer=proposer)
    assert voters == {*OFFICERS, "member", "proposer"}
    ended = Proposal.objects.exclude(stage="open")
    assert who_can(f"{page}withdraw", {}, ended, proposer=proposer) == {"proposer"}
    assert who_can(f"{page}strike/", {}, ended, proposer=proposer) == KEEPERS


def test_the_desk_is_for_officers(client, german, new_officer):
    assert client.get("/council/desk/").status_code == 302
    assert german.get("/council/desk/").status_code == 403
    assert {new_officer(r, r).get("/council/desk/").status_code for r in Role} == {200}
    assert "Who decides on conduct" in client.get("/officers/").text


def test_a_mute_is_mailed_and_logged_and_runs_out(clock, german, moderator):
    with refused("days"):
        impose(moderator, Deed.MUTE, german)
    with refused("reason"):
        impose(moderator, Deed.MUTE, german, " ", days=3)
    impose(moderator, Deed.MUTE, german, "Shouting.", days=3)
    assert (Act.objects.get().what, Act.objects.get().reason) == (
        "muted Panzer for 3 days",
        "Shouting.",
    )
    assert "Shouting." in text_of(letters_to(german.member.email, "muted until 4 March")[0])
    assert fresh(german).is_muted
    clock.shift(timedelta(days=3))
    assert not fresh(german).is_muted


def test_a_second_click_is_no_second_warning(german, moderator):
    impose(moderator, Deed.WARN, german)
    with refused("sanction"):
        impose(moderator, Deed.WARN, german)
