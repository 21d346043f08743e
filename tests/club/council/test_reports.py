from datetime import timedelta
from uuid import uuid4

import pytest

from fieldpost.club.clocks import forfeits
from fieldpost.club.council import reports
from fieldpost.club.council.models import Deed, Offence, Report
from fieldpost.club.games import reported
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import arranging
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Role
from fieldpost.club.officers.models import Act
from fieldpost.club.talk import channels, moderation, posting
from fieldpost.club.talk.models import Section
from fieldpost.club.tournaments.models import Pairing
from tests.club.council.deeds import fresh, impose, report
from tests.club.ladders.season import begin, games_of, refused
from tests.club.letters import letters_to, text_of
from tests.club.tournaments.field import Cup

COMPLAINT = {"offence": "language", "words": "Uncalled for."}


@pytest.fixture
def post(german):
    topic = posting.start_topic(german.member, Section.GENERAL, "Fools", "All of you.", uuid4())
    return topic.posts.get()


def test_the_code_of_conduct_is_linked_from_sign_up(client, db):
    assert 'href="/council/conduct/"' in client.get("/accounts/signup/").text
    assert "Play honestly" in client.get("/council/conduct/").text


def test_reported_words_outlast_an_edit(post, german, soviet, moderator):
    address = f"/council/report/post/{post.pk}/"
    assert address in soviet.get(post.topic.get_absolute_url()).text
    page = soviet.post(address, COMPLAINT).url
    posting.edit(german.member, post, "Friends, all.", "Hello")
    assert "Fools\n\nAll of you." in moderator.get(page).text
    assert len(letters_to(moderator.member.email, "waits for an officer")) == 1


def test_hidden_words_cannot_be_read_by_reporting_them(post, german, soviet, moderator):
    moderation.set_post_hidden(moderator.member, post, True, "Rude.")
    assert soviet.get(f"/council/report/post/{post.pk}/").status_code == 404
    with refused("report"):
        report(soviet, german, message=post)


def test_only_a_partner_can_report_a_teams_talk(arranged, german, soviet, onlooker, moderator):
    game = arranged(first=(german, onlooker))
    channels.say(german.member, game, "team", "You idiot.", uuid4())
    address = f"/council/report/remark/{game.number}/team/1/"
    assert address in onlooker.get(f"/games/{game.number}/talk/team/").text
    assert [one.post(address, COMPLAINT).status_code for one in (soviet, moderator)] == [404, 404]
    assert "You idiot." in moderator.get(onlooker.post(address, COMPLAINT).url).text
    assert Report.objects.get().game == game


def test_only_the_reporter_and_the_officer_know_who_reported(german, soviet, moderator):
    german.member.offices.create(role=Role.ADMINISTRATOR)
    made = report(soviet, german, Offence.HARASSMENT)
    with refused("reason"):
        reports.decide(moderator.member, made.pk, Deed.WARN, "As KATYUSHA's report says.")
    reports.decide(moderator.member, made.pk, Deed.WARN, "Enough of that.")

    assert "Warned" in soviet.get("/council/reports/").text
    assert "Enough of that." in text_of(letters_to(soviet.member.email, "decided")[0])
    assert german.get(made.get_absolute_url()).status_code == 404
    pages = ["/officers/log/", "/council/desk/", "/council/reports/", "/admin/mail/letter/"]
    pages.append(f"/council/records/{german.member.pk}/")
    seen = [german.get(page).text for page in pages]
    seen += map(text_of, letters_to(german.member.email))
    assert "Enough of that." in seen[0]
    assert "Enough of that." in seen[-1]
    assert not [text for text in seen if "Katyusha" in text or soviet.member.email in text]


def test_a_dismissed_report_names_nobody_and_is_decided_once(german, soviet, moderator):
    made = report(soviet, german)
    reports.decide(moderator.member, made.pk, Deed.REJECT, "The dice check out.")
    assert Act.objects.get().what == f"dismissed report {made.pk}"
    assert not Letter.objects.filter(recipient=german.member.email)
    with refused("decided"):
        reports.decide(moderator.member, made.pk, Deed.BAN, "On second thoughts.")


def test_duplicates_and_floods_are_refused(clock, post, german, soviet, onlooker, moderator):
    made = report(soviet, german, message=post)
    reports.decide(moderator.member, made.pk, Deed.REJECT, "Mild.")
    with refused("duplicate"):
        report(soviet, german, Offence.LANGUAGE, message=post)
    for offence in list(Offence)[:4]:
        report(soviet, german, offence)
    with refused("duplicate"):
        report(soviet, german, Offence.LANGUAGE)
    with refused("rate-limit"):
        report(soviet, onlooker)
    clock.shift(timedelta(days=1))
    assert report(soviet, onlooker)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "9" * 30}, "No game has this number"),
        ({"game": "its number"}, "does not play in game"),
        ({"offence": "\0"}, "Select a valid choice"),
        ({"words": "Uncalled for." * 400}, "Shorten it by"),
    ],
)
def test_a_faulty_report_is_shown_again(arranged, soviet, onlooker, fields, cause):
    if fields.get("game") == "its number":
        fields = {"game": arranged().number}
    page = soviet.post(f"/council/report/member/{onlooker.member.pk}/", COMPLAINT | fields).text
    assert cause in page
    assert "Uncalled for." in page
    assert not Report.objects.exists()


@pytest.mark.parametrize("route", ["reports", "records", "proposals", "report/post"])
def test_a_huge_number_is_not_found(moderator, route):
    assert moderator.get(f"/council/{route}/{'9' * 30}/").status_code == 404


def test_a_player_is_a_party_only_to_a_report_about_that_game(
    arranged, german, onlooker, moderator
):
    ours = report(onlooker, german, game=arranged(second=(moderator,)))
    other = report(onlooker, german, game=arranged())
    with refused("own-matter"):
        reports.decide(moderator.member, ours.pk, Deed.BAN, "Loaded dice.")
    with refused("own-matter"):
        impose(moderator, Deed.BAN, german)
    reports.decide(moderator.member, other.pk, Deed.BAN, "Loaded dice.")
    assert fresh(german).standing == "banned"


def test_forfeit_claims_reach_the_commanders_desk(clock, europe, german, soviet, new_officer):
    commander = new_officer("Marshal", Role.COMMANDER)
    (game,) = games_of(begin(europe, german.member, soviet.member))
    arranging.report_in(game.number, german.member, bid=5)
    clock.shift(timedelta(days=6))
    forfeits.claim(game.number, german.member)
    page = commander.get("/council/desk/").text
    assert f"Panzer claims game {game.number}" in page
    assert 'on your desk">1<' in page


def test_a_stuck_pairing_reaches_the_desk(administrator, moderator):
    Cup(4)
    pairing = Pairing.objects.first()
    Pairing.objects.filter(pk=pairing.pk).update(matter=Pairing.Matter.VOID)
    page = administrator.get("/council/desk/").text
    assert pairing.get_absolute_url() in page
    assert 'on your desk">1<' in page
    assert pairing.get_absolute_url() not in moderator.get("/council/desk/").text


def test_the_desk_lists_and_counts_what_waits_for_this_officer(
    arranged, german, soviet, new_officer, django_assert_num_queries
):
    officer = new_officer("Marshal", Role.COMMANDER)
    cheating = report(soviet, german)
    others = [report(soviet, german, Offence.LANGUAGE), report(soviet, officer)]
    others.append(report(officer, german))
    theirs, own = (arranged(second=(one,), kind=Game.Kind.REPORTED) for one in (soviet, officer))
    for game, loser in ((theirs, soviet), (own, officer)):
        reported.report_win(game.number, german.member)
        reported.dispute(game.number, loser.member, "I won.")

    page = officer.get("/council/desk/").text
    assert cheating.get_absolute_url() in page
    assert f"/games/{theirs.number}/ruling" in page
    assert not [one for one in others if one.get_absolute_url() in page]
    assert f"/games/{own.number}/ruling" not in page
    with django_assert_num_queries(4):  # The session, the member, their offices and the count.
        assert 'on your desk">2<' in officer.get("/accounts/logout/").text
    with django_assert_num_queries(2):
        assert "on your desk" not in soviet.get("/accounts/logout/").text
