import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from fieldpost.club.games import rulings
from fieldpost.club.games.models import Game
from fieldpost.club.imports import importing
from fieldpost.club.imports.models import Import, Upload
from fieldpost.club.imports.plan import Plan
from fieldpost.club.ladders import history, ledger, spreadsheets
from fieldpost.club.ladders.models import Ladder, Match
from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.members.access import Forbidden
from fieldpost.club.members.models import Member, Role
from fieldpost.club.officers.models import Act
from fieldpost.refusal import Refusal
from tests.club.letters import letters_to, link_in

MEMBERS = "Nick,Email,Rating\nFox,FOX@Example.org,1200\nLion,,1500\n"
RESULTS = "Date,Winner,Loser\n2019-03-02,Fox,Lion\n"


@pytest.fixture
def war(db):
    return Ladder.objects.get(slug="revised")


@pytest.fixture
def keeper(new_officer):
    return new_officer("Adjutant", Role.COMMANDER)


@pytest.fixture
def planned(keeper, war):
    def plan(*texts, ladder=war, **answers):
        files = [(f"{n}.csv", text.encode()) for n, text in enumerate(texts)]
        draft = importing.upload(keeper.member, ladder, files)
        importing.answer(keeper.member, draft, answers)
        draft.refresh_from_db()
        return Plan(draft)

    return plan


@pytest.fixture
def imported(keeper, planned):
    def run(*texts, invite=False, **choices):
        plan = planned(*texts, **choices)
        foreseen = {row.member.nickname: row.account for row in plan.standings}
        importing.confirm(keeper.member, plan.draft, plan.fingerprint, invite=invite)
        assert table(plan.ladder) == {n: (a.rating, a.won, a.lost) for n, a in foreseen.items()}
        assert ledger.replay(plan.ladder) == 0
        return plan

    return run


def table(ladder):
    return {str(e): (e.rating, e.won, e.lost) for e in ladder.entrants.all()}


def sample(name):
    return Path(finders.find(f"imports/{name}.csv")).read_text()


def test_the_meaning_of_ratings_is_asked(planned, keeper, war):
    plan = planned(RESULTS, MEMBERS)
    assert list(plan.questions.asked) == ["ratings"]
    with pytest.raises(Refusal, match="Answer"):
        importing.confirm(keeper.member, plan.draft, plan.fingerprint)
    assert (table(war), Member.objects.count(), Act.objects.count()) == ({}, 1, 0)


@pytest.mark.parametrize(
    "uploads", [[(MEMBERS, RESULTS)], [(MEMBERS,), (RESULTS,)], [(RESULTS,), (MEMBERS,)]]
)
@pytest.mark.parametrize(
    ("meaning", "fox", "lion"), [("final", 1200, 1500), ("opening", 1332, 1368)]
)
def test_ratings_mean_the_same_in_any_order(imported, war, uploads, meaning, fox, lion):
    for files in uploads:
        imported(*files, ratings=meaning)
    assert table(war) == {"Fox": (fox, 1, 0), "Lion": (lion, 0, 1)}
    assert Member.objects.get(nickname="Fox").email == "fox@example.org"
    assert not any(bytes(upload.content) for upload in Upload.objects.all())


def test_a_match_number_ties_two_games(imported, war):
    imported("Date,Winner,Loser,Game\n2019-03-02,A,B,7a\n2019-03-09,B,A,7b\n")
    assert table(war) == {"A": (1003, 1, 1), "B": (1003, 1, 1)}


def test_a_file_that_runs_backwards_is_played_forwards(imported, war):
    imported("Date,Winner,Loser\n2019-03-09,B,A\n2019-03-09,A,B\n2019-03-02,C,D\n")
    assert table(war)["B"] == (1035, 1, 1)


def test_each_game_counts_once(imported, planned, war):
    twice = RESULTS + "2019-03-02,Fox,Lion\n"
    imported(twice)
    assert planned(twice).is_empty
    assert planned(twice.replace(",", ";")).is_empty
    assert imported(twice + "2019-03-02,Fox,Lion\n2019-03-02,Lion,Fox\n").repeated == 2
    assert table(war)["Fox"][1:] == (3, 1)


def test_an_old_file_does_not_undo_a_ruling(imported, planned, keeper, war):
    imported(RESULTS)
    rulings.award(Game.objects.get().number, keeper.member, 1, "It was the other way round.")
    assert table(war)["Lion"] == (1075, 1, 0)
    assert planned(RESULTS + "\n").is_empty


def test_the_clubs_own_exports_import_again(imported, planned, war):
    imported(sample("members") + "007,,990\n", sample("results"), ratings="opening")
    imported("Date,Winner,Loser\n2020-01-01 18:30,007,Sea Lion\n", ratings="opening")
    files = ["".join(f(war)) for f in (spreadsheets.standings_file, spreadsheets.results_file)]
    assert planned(*files).is_empty
    europe = Ladder.objects.get(slug="europe")
    imported(*files, ladder=europe, ratings="final")
    assert table(europe) == table(war)


def test_an_unknown_side_is_not_made_up(imported, keeper):
    imported(RESULTS)
    assert Game.objects.get().result == "Won by the first team"
    for page in (Game.objects.get(), Match.objects.get(), Member.objects.get(nickname="Fox")):
        assert keeper.get(page.get_absolute_url(), follow=True).status_code == 200


def test_members_are_matched_and_keep_their_address(imported, planned, german, soviet, war):
    file = f"Nick,Email\nOld Name,{german.member.email.upper()}\nKATYUSHA,new@example.org\n"
    assert planned(file).questions.are_open
    imported(file, namesakes="same")
    imported("Date,Winner,Loser\n2019-03-02,old name,Katyusha\n")
    assert table(war) == {"Panzer": (1075, 1, 0), "Katyusha": (925, 0, 1)}
    assert Member.objects.get(nickname="Katyusha").email == soviet.member.email
    [fault] = planned(f"Nick,Email\nKatyusha,{german.member.email}\n").faults
    assert "Panzer's, but Katyusha" in fault.words


def test_a_namesake_can_be_somebody_else(imported, german, war):
    imported(
        "Nick,Email\nPanzer,other@example.org\n",
        RESULTS.replace("Fox", "Panzer"),
        namesakes="other",
    )
    assert set(table(war)) == {"Panzer 2", "Lion"}


def test_a_rating_is_replaced_only_if_the_officer_says_so(imported, planned, war):
    imported(MEMBERS)
    other = "Nick,Rating\nFox,1700\n"
    assert planned(other).questions.are_open
    assert planned(other, earned="keep").is_empty
    imported(other, earned="replace")
    assert table(war)["Fox"][0] == 1700


def test_nicknames_are_adapted_in_the_open(imported, planned, war):
    file = f"Nick\n[DAK] Fox\nDAK Fox\n{'x' * 40}\n"
    plan = imported(file)
    assert set(table(war)) == {"DAK Fox 2", "DAK Fox", "x" * 30}
    assert "[DAK] Fox becomes DAK Fox 2" in plan.notes[0].words
    assert planned(file).is_empty


def test_a_name_that_is_taken_for_a_team_is_pointed_out(planned):
    file = RESULTS.replace("Fox", "AC/DC")
    assert "Read as 2 against 1: AC and DC" in planned(file).notes[0].words
    assert [str(m) for m in planned(file, "Nick\nAC/DC\n").results[0].winners] == ["AC DC"]


def test_repeated_members_and_bad_addresses(planned):
    plan = planned("Nick,Email\nA,a@example.org\na,b@example.org\nB,a@example.org\nC,c@\n")
    assert [(fault.row, fault.column[0]) for fault in plan.faults] == [(3, "A"), (4, "B"), (5, "B")]


def test_an_invited_member_claims_the_account(imported):
    imported(MEMBERS, invite=True)
    write_next_batch()
    assert Member.objects.get(nickname="Fox").is_unclaimed
    [invitation] = letters_to("fox@example.org")
    fox, password = Client(), "three tanks to Ukraine"
    fox.post(link_in(invitation), {"email": "fox@example.org"})
    form = fox.get(link_in(letters_to("fox@example.org")[1])).url
    fox.post(form, {"password1": password, "password2": password})
    assert Member.objects.get(nickname="Fox").check_password(password)


def test_a_lone_officers_own_rating_is_in_the_log(imported):
    imported("Nick,Rating\nAdjutant,1900\n")
    assert "Adjutant, an officer, 0 results and a rating of 1900" in Act.objects.get().reason


def test_a_second_officer_confirms_an_officers_own_results(planned, keeper, new_officer):
    second = new_officer("Marshal", Role.ADMINISTRATOR).member
    plan = planned(RESULTS.replace("Fox", "Adjutant"))
    with pytest.raises(Forbidden, match="Marshal must confirm"):
        importing.confirm(keeper.member, plan.draft, plan.fingerprint)
    for _ in range(2):
        keeper.post(f"{plan.draft.get_absolute_url()}refer")
    assert len(letters_to(second.email, "waits for you")) == 1
    importing.confirm(second, plan.draft, plan.fingerprint)
    assert "Adjutant uploaded" in Act.objects.get(officer=second).reason


def test_only_what_was_previewed_is_imported(planned, keeper, new_member, war):
    plan = planned(RESULTS)
    new_member("fox")
    with pytest.raises(Refusal, match="changed since"):
        importing.confirm(keeper.member, plan.draft, plan.fingerprint)
    assert table(war) == {}


def test_a_failure_leaves_nothing_behind(planned, keeper, monkeypatch):
    plan = planned(RESULTS)
    monkeypatch.setattr(history.ledger, "replay", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        importing.confirm(keeper.member, plan.draft, plan.fingerprint)
    assert (Member.objects.count(), Game.objects.count(), Act.objects.count()) == (1, 0, 0)


def test_the_pages_from_upload_to_a_double_click(keeper, war):
    assert "/ladders/revised/import/" in keeper.get("/ladders/revised/").text
    file = SimpleUploadedFile("<i>.csv", b"Date,Winner,Loser\n01/02/2019,<b>Fox,Lion\n")
    address = keeper.post("/ladders/revised/import/", {"files": [file]}).url
    assert "01/02/2019 is 2 January 2019" in keeper.get(address).text
    keeper.post(f"{address}answer", {"dates": "month first"})
    for shown in ("standings", "members", "results", "notes"):
        page = keeper.get(address, {"show": shown}).text
        assert "<b>Fox" not in page
        assert "<i>" not in page
    form = {"fingerprint": re.search(r'name="fingerprint" value="(\w+)', page)[1]}
    for _ in range(2):
        assert (
            "2 new members and 1 result" in keeper.post(f"{address}confirm", form, follow=True).text
        )
    assert Game.objects.get().ended_at.month == 1


def test_all_faults_are_paged_and_can_be_downloaded(planned, keeper):
    draft = planned("Nick,Rating\n" + "".join(f"M{n},=X\n" for n in range(120))).draft
    assert "Row 121" in keeper.get(draft.get_absolute_url(), {"page": 3}).text
    assert keeper.get(f"{draft.get_absolute_url()}faults.csv").text.count(",'=X,") == 120


def test_other_officers_are_kept_out(planned, new_officer, war):
    address, moderator = planned(MEMBERS).draft.get_absolute_url(), new_officer("M", Role.MODERATOR)
    assert "/import/" not in moderator.get("/ladders/revised/").text
    for page in ("/ladders/revised/import/", address, f"{address}faults.csv"):
        assert moderator.get(page).status_code == 403
    for action in ("answer", "refer", "confirm", "discard"):
        assert moderator.post(address + action).status_code == 403
    assert Import.objects.count() == 1
