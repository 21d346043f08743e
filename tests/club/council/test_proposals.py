from datetime import timedelta

import pytest

from fieldpost.club import worker
from fieldpost.club.council import jobs, membership, proposals
from fieldpost.club.council.models import Deed, Proposal
from fieldpost.club.ladders import administration
from fieldpost.club.officers.models import Act
from tests.club.council.deeds import impose, work
from tests.club.ladders.season import begin, enrol, games_of, ratings, refused, win
from tests.club.letters import letters_to, text_of

FORTNIGHT = timedelta(days=14)


@pytest.fixture
def proposal(clock, europe, german, soviet):
    return proposals.propose(german.member, "Higher stakes", "Be bold.", europe, "base", "20")


def close(clock, proposal):
    clock.move_to(proposal.closes_at)
    work()
    return Proposal.objects.get(pk=proposal.pk)


def test_the_worker_has_the_councils_jobs():
    assert {jobs.close_proposals, jobs.notice_inactivity} <= {job.work for job in worker.JOBS}


@pytest.mark.parametrize(
    ("votes", "stage"),
    [("", "failed"), ("+", "passed"), ("+-", "failed"), ("++-", "passed"), ("+--", "failed")],
)
def test_a_majority_of_those_voting_decides(clock, proposal, europe, votes, stage):
    for voter, sign in zip(enrol(europe, 1400, 1400, 1400), votes, strict=False):
        proposals.vote(proposal.pk, voter, in_favour=sign == "+")
    closed = close(clock, proposal)
    assert (closed.stage, closed.ayes, closed.noes) == (stage, votes.count("+"), votes.count("-"))
    europe.refresh_from_db()
    assert europe.rules["base"] == (20 if stage == "passed" else 15)


def test_a_setting_changes_for_new_games_only(clock, proposal, europe, client):
    players = enrol(europe, *[1400] * 4)
    old = begin(europe, *players[:2])
    proposals.vote(proposal.pk, players[0], in_favour=True)
    close(clock, proposal)
    new = begin(europe, *players[2:])
    win(games_of(old)[0], players[0])
    win(games_of(new)[0], players[2])
    assert ratings(europe, *players) == [1415, 1385, 1420, 1380]
    assert "Be bold." in client.get("/council/rules/").text


def test_a_vote_is_secret_and_can_be_changed(clock, proposal, soviet, client):
    page, seen = proposal.get_absolute_url(), set()
    for side in ("for", "against"):
        answer = soviet.post(f"{page}vote", {"vote": side}, follow=True)
        assert f"You have voted {side} it" in answer.text
        seen.add(client.get(page).text + client.get("/council/proposals/").text)
    (public,) = seen
    assert "1 member has voted" in public
    assert "Katyusha" not in public
    assert soviet.post(f"{page}vote", {"vote": "maybe"}).status_code == 400
    close(clock, proposal)
    assert "0 for, 1 against" in client.get("/council/proposals/").text


def test_the_deadline_holds_without_the_worker(clock, proposal, german, soviet):
    clock.shift(FORTNIGHT - timedelta(seconds=1))
    work()
    proposals.vote(proposal.pk, soviet.member, in_favour=True)
    clock.shift(timedelta(seconds=1))
    with refused("closed"):
        proposals.vote(proposal.pk, soviet.member, in_favour=False)
    with refused("closed"):
        proposals.withdraw(proposal.pk, german.member)
    assert "about to be counted" in soviet.get(proposal.get_absolute_url()).text


def test_it_closes_once_after_downtime(clock, proposal, europe, soviet):
    proposals.vote(proposal.pk, soviet.member, in_favour=True)
    work()
    (opening,) = letters_to(soviet.member.email, "Proposal")
    clock.shift(4 * FORTNIGHT)
    work()
    proposals.close(proposal.pk)  # As a second worker would.
    work()
    (result,) = letters_to(soviet.member.email, "has passed")
    assert "15 March 2030" in text_of(opening)
    assert "1 for, 0 against" in text_of(result)
    assert europe.versions.count() == 2


def test_only_members_in_good_standing_count(clock, proposal, europe, moderator):
    voters = enrol(europe, 1400, 1400, 1400)
    for voter in voters:
        proposals.vote(proposal.pk, voter, in_favour=voter != voters[0])
    membership.leave(voters[1])
    impose(moderator, Deed.BAN, voters[2])
    closed = close(clock, proposal)
    assert (closed.ayes, closed.noes) == (0, 1)


def test_a_value_that_no_longer_fits_lapses(clock, proposal, europe, soviet):
    proposals.vote(proposal.pk, soviet.member, in_favour=True)
    administration.change_setting(europe, "most", "18", reason="Calmer.")
    assert close(clock, proposal).stage == "lapsed"
    assert "cannot be above" in text_of(letters_to(soviet.member.email, "has lapsed")[0])
    assert "Higher stakes" not in soviet.get("/council/rules/").text


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("europe:base", "many", "is a whole number"),
        ("europe:base", "99", "cannot be above"),
        ("europe:base", "15", "is 15 already"),
        ("europe:base", "", "Say what the setting should become"),
        ("europe:swing", "5", "Select a valid choice"),
        ("", "5", "Choose the setting"),
    ],
)
def test_a_faulty_proposal_is_shown_again(german, setting, value, cause):
    fields = {"title": "Stakes", "text": "Be bold.", "setting": setting, "value": value}
    page = german.post("/council/proposals/new/", fields).text
    assert cause in page
    assert "Be bold." in page
    assert not Proposal.objects.exists()


def test_withdrawing_makes_no_room_for_a_flood(clock, proposal, german, soviet):
    with refused("duplicate"):
        proposals.propose(german.member, "Higher stakes", "Be bold.")
    proposals.vote(proposal.pk, soviet.member, in_favour=True)
    proposals.withdraw(proposal.pk, german.member)
    for title in ("Second", "Third"):
        proposals.propose(german.member, title, "Be bold.")
    with refused("rate-limit"):
        proposals.propose(german.member, "Fourth", "Be bold.")
    assert close(clock, proposal).stage == "withdrawn"
    assert len(letters_to(soviet.member.email, "was withdrawn")) == 1
    assert proposals.propose(german.member, "Fourth", "Be bold.")


def test_a_struck_proposal_is_hidden_and_logged(proposal, german, soviet, moderator):
    proposals.strike(proposal.pk, moderator.member, "Abuse.")
    work()
    pages = (proposal.get_absolute_url(), "/council/proposals/", proposal.topic.get_absolute_url())
    seen = "".join(soviet.get(page).text for page in pages)
    assert "Abuse." in seen
    assert "Higher stakes" not in seen
    assert "Be bold." not in seen
    assert Act.objects.filter(what=f"struck proposal {proposal.pk}, by Panzer")
    assert letters_to(german.member.email, "was struck")
    assert not letters_to(soviet.member.email)
