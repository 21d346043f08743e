import csv
import io
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from fieldpost.club.ladders import careers, challenges, history, spreadsheets
from fieldpost.club.ladders.models import Challenge
from fieldpost.club.members.models import Member
from tests.club.ladders.season import beat, begin, enrol, games_of, win

THEN = datetime(2004, 5, 1, tzinfo=UTC)


def old(winner, loser, side="Axis"):
    return history.OldMatch(([winner], [loser]), THEN, [history.OldGame(THEN, 0, side)])


def words(page):
    assert page.status_code == 200
    return " ".join(re.sub("<[^>]*>", " ", page.text).split())


def rows(answer):
    text = b"".join(answer.streaming_content).decode()
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:])))


def test_from_joining_to_a_match_and_its_stars(german, soviet, war):
    soviet.post("/ladders/revised/join")
    address = "/ladders/revised/challenge/?opponents=katyusha"
    assert "Panzer +153 +3 \N{MINUS SIGN}147" in words(german.get(address))
    assert not war.entrants.filter(member=german.member)
    page = german.post(address, {"kind": "reported", "dice": "standard"}).url
    offered = words(soviet.get(page))
    assert "Technology is yours to decide" in offered
    assert "Decline" not in offered
    match = soviet.post(f"{page}accept", {"technology": "no"}, follow=True)
    assert "No technology" in words(match)
    soviet.post(f"{match.request['PATH_INFO']}stars", {"receiver": german.member.pk, "count": 4})
    assert "4.0 of 5 for pace" in words(soviet.get("/members/Panzer/"))
    assert "Panzer against Katyusha" in words(soviet.get("/ladders/revised/matches/"))


def test_a_refused_challenge_keeps_the_names(german, soviet):
    page = german.get("/ladders/europe/challenge/?opponents=Katyusha, Nobody")
    assert "No member is called Nobody" in page.text
    assert 'value="Katyusha, Nobody"' in page.text
    assert "has not joined" in german.get("/ladders/revised/challenge/?opponents=Katyusha").text


def test_an_open_challenge_is_listed_for_anybody(german, soviet, client):
    german.post("/ladders/europe/challenge/?opponents=", {"kind": "refereed"})
    assert "Panzer challenges anybody" in words(client.get("/ladders/europe/challenges/"))
    page = Challenge.objects.get().get_absolute_url()
    assert "Sign in to answer" in words(client.get(page))
    assert "Katyusha +15 \N{MINUS SIGN}15" in words(soviet.get(page))


def test_the_challenges_that_wait_for_a_member(german, soviet, onlooker, europe):
    challenges.make(europe, german.member, [soviet.member])
    template = Template("{% load ladders %}{% waiting_challenges user %}")
    shown = [template.render(Context({"user": b.member})) for b in (soviet, german, onlooker)]
    assert ["Challenges for you" in html for html in shown] == [True, False, False]
    assert ["Panzer" in html for html in shown] == [True, True, False]


def test_find_me_opens_my_page_of_the_standings(german, europe):
    enrol(europe, *[1500] * 20, *[1400] * 35)
    german.post("/ladders/europe/join")
    page = german.get("/ladders/europe/?find=Panzer")
    assert page.context["page"].number == 2
    assert "21 Panzer Private" in words(page)
    assert "Nobody called" in words(german.get("/ladders/europe/?find=Zhukov"))


def test_a_members_record_by_side_and_by_opponent(client, europe):
    a, b, c = enrol(europe, 1400, 1400, 1400)
    games = [old(a, b), old(a, b, "Allies"), old(b, a, "Allies"), old(a, c)]
    history.enter(europe, {}, games)
    page = words(client.get(a.get_absolute_url()))
    assert "As the Axis 2\N{EN DASH}1" in page
    assert "As the Allies 1\N{EN DASH}0" in page
    assert [point[1] for point in careers.careers(a)[0].chart.series[0].points] == [
        *(1400, 1415, 1428, 1410, 1425)
    ]
    assert careers.most_met(a) == [careers.Record(str(b), 2, 1), careers.Record(str(c), 1, 0)]
    assert "Europe 2 1 +10" in words(client.get(f"/members/{a}/against/{b}/"))
    assert "have not met" in words(client.get(f"/members/{b}/against/{c}/"))


def test_partners_have_not_met(europe):
    a, b, c = enrol(europe, 1400, 1400, 1400)
    history.enter(europe, {}, [history.OldMatch(([a, b], [c]), THEN, old(a, c).games)])
    assert not careers.meetings(a, b)
    assert [record.name for record in careers.most_met(a)] == [str(c)]


def test_the_directory_is_searchable(german, soviet, client):
    Member.objects.create(nickname="Pantomime", password="not confirmed yet")
    page = words(client.get("/members/?find=PAN"))
    assert [name in page for name in ("Panzer", "Katyusha", "Pantomime")] == [True, False, False]


def test_the_number_of_queries_does_not_grow(german, war, europe):
    [rival] = enrol(war, 1000)
    beat(war, german.member, rival)
    begin(war, german.member, rival)
    paths = ["/ladders/", "/ladders/revised/", "/ladders/revised/matches/", "/members/"]
    paths += ["/members/Panzer/", f"/members/Panzer/against/{rival}/"]

    def counts():
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert german.get(path).status_code == 200
            yield len(queries)

    few = list(counts())
    for ladder in (war, europe):
        crowd = enrol(ladder, *range(900, 960))
        history.enter(ladder, {}, [old(german.member, other) for other in [rival, *crowd] * 2])
        for other in crowd[:3]:
            begin(ladder, german.member, other)
    assert list(counts()) == few


def test_results_and_standings_for_a_spreadsheet(client, war, europe, monkeypatch):
    monkeypatch.setattr(spreadsheets, "GAMES_AT_ONCE", 2)
    a, b = enrol(europe, 1400, 1449)
    Member.objects.filter(pk=a.pk).update(nickname="007")
    Member.objects.filter(pk=b.pk).update(nickname="Žukov")
    history.enter(europe, {}, [old(a, b, "Allies")])
    win(games_of(begin(war, a, b))[0], a)
    beat(europe, b, a)
    assert rows(client.get("/ladders/europe/standings.csv"))[1:] == [
        ["1", "Žukov", "Sergeant", "1446", "1449", "1", "1"],
        ["2", "'007", "Corporal", "1403", "1418", "1", "1"],
    ]
    _, first, second = rows(client.get("/ladders/europe/results.csv"))
    assert first[2:7] == ["2004-05-01 00:00:00", "'007", "Žukov", "Allies", "18"]
    assert second[3] == "Žukov"


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "1e5", "1-2", "3.10", "True", "Mar 5", "5 pm"]
)
def test_text_stays_text(text):
    assert spreadsheets.as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Panzer", "1st Army", "May", "T-34", "O'Connor"])
def test_plain_text_is_left_alone(text):
    assert spreadsheets.as_text(text) == text


def test_empty_pages_and_odd_addresses(german, client):
    huge = "9" * 30
    for tab in ("", "matches/", "challenges/", "rules/", f"?page={huge}&find=%00", "results.csv"):
        assert client.get(f"/ladders/revised/{tab}").status_code == 200
    assert "On no ladder yet" in words(client.get("/members/panzer/"))
    missing = [f"/matches/{huge}/", f"/challenges/{huge}/", "/members/a%00b/", "/ladders/none/"]
    missing += ["/ladders/europe/rules/?version=2", "/ladders/europe/x.csv"]
    assert {german.get(path).status_code for path in missing} == {404}
    assert german.get("/ladders/europe/join").status_code == 405
    assert "Null characters" in german.get("/ladders/europe/challenge/?opponents=%00").text
