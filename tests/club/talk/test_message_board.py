from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Standing
from fieldpost.club.talk import posting
from fieldpost.club.talk.models import Post, Reader, Section, Topic
from tests.club.talk.helpers import letters_to, reply


def lengthen(topic, length):
    Post.objects.bulk_create(
        Post(topic=topic, author=topic.author, number=number, text=f"Word {number}.", key=uuid4())
        for number in range(2, length + 1)
    )
    Topic.objects.filter(pk=topic.pk).update(length=length)


def test_a_visitor_reads_and_is_asked_to_sign_in_to_write(client, topic):
    for path in ("/board/", "/board/strategy/", "/board/search/?q=london"):
        assert "Sealion" in client.get(path).text
    assert "Sign in to reply" in client.get(topic.get_absolute_url()).text
    assert reply(client, topic, "Yes").url.startswith("/accounts/login/")
    assert Post.objects.count() == 1


def test_only_officers_announce_and_nobody_starts_a_proposal_here(german, moderator):
    fields = {"title": "News", "text": "Hear ye"}
    assert "Only officers start" in german.get("/board/announcements/").text
    assert german.post("/board/announcements/new/", fields).status_code == 403
    assert moderator.post("/board/proposals/new/", fields).status_code == 403
    assert moderator.post("/board/announcements/new/", fields).status_code == 302
    assert reply(german, Topic.objects.get(), "Heard").status_code == 302


def test_a_double_click_posts_once_and_a_form_used_again_posts_anew(soviet):
    fields = {"title": "Hello", "text": "From Moscow", "key": uuid4()}
    assert len({soviet.post("/board/general/new/", fields).url for _ in range(2)}) == 1
    topic, key = Topic.objects.get(), uuid4()
    for text in ("One", "One", "Two"):
        reply(soviet, topic, text, key=key)
    assert [post.text for post in topic.posts.all()] == ["From Moscow", "One", "Two"]


def test_an_overlong_post_comes_back_whole(soviet, topic):
    answer = reply(soviet, topic, "x" * 10_003)
    assert answer.status_code == 400
    assert "Shorten it by 3." in answer.text
    assert "x" * 10_003 in answer.text
    assert reply(soviet, topic, "x\r\n" * 4999 + "xx").status_code == 302
    answer = soviet.post("/board/rules/new/", {"title": "t" * 121, "text": "My question"})
    for words in ("The title has 121 characters", "t" * 121, "My question"):
        assert words in answer.text


def test_a_flood_is_held_for_a_while(soviet, topic):
    assert [reply(soviet, topic, f"{n}").status_code for n in range(11)] == [302] * 10 + [429]
    assert "again in 5 minutes" in reply(soviet, topic, "More").text
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert reply(soviet, topic, "More").status_code == 302


@pytest.mark.parametrize("muted", [True, False])
def test_those_without_a_voice_are_told_before_they_type(german, topic, muted):
    if muted:
        german.member.muted_until = timezone.now() + timedelta(days=1)
    else:
        german.member.standing = Standing.RETIRED
    german.member.save()
    why = "You are muted until" if muted else "not an active member"
    edit = f"/board/posts/{topic.posts.get().pk}/edit/"
    for path in (topic.get_absolute_url(), "/board/general/", "/board/general/new/", edit):
        page = german.get(path).text
        assert why in page
        assert "<textarea" not in page
    for path in (f"{topic.get_absolute_url()}reply/", "/board/general/new/", edit):
        answer = german.post(path, {"title": "Title", "text": "My draft"})
        assert answer.status_code == 403
        assert "My draft" in answer.text
    assert Post.objects.get().text == "Can London fall early?"


def test_an_edit_is_marked_and_the_old_words_are_for_moderators(german, soviet, moderator, topic):
    post = topic.posts.get().get_absolute_url()
    fields = {"title": "Barbarossa", "text": "Can Moscow?"}
    assert soviet.post(f"{post}edit/", fields).status_code == 403
    german.post(f"{post}edit/", fields)
    german.post(f"{post}edit/", fields)
    page = soviet.get(post, follow=True).text
    assert [word in page for word in ("Barbarossa", "Edited", "London")] == [True, True, False]
    assert moderator.get(f"{post}moderate/").text.count("Can London fall early?") == 1
    assert german.get(f"{post}moderate/").status_code == 403


def test_a_permalink_finds_its_page(client, topic):
    lengthen(topic, 41)
    for number, place in ((20, "#post-20"), (21, "?page=2#post-21"), (41, "?page=3#post-41")):
        link = topic.posts.get(number=number).get_absolute_url()
        assert client.get(link).url == topic.get_absolute_url() + place
        assert f"Word {number}." in client.get(link, follow=True).text


def test_unread_marks(soviet, british, topic, new_member):
    address = topic.get_absolute_url()
    soviet.member.joined_at -= timedelta(days=1)
    soviet.member.save()
    lengthen(topic, 25)
    soviet.get(address)
    assert not Reader.objects.filter(member=soviet.member)
    assert "1 new" in soviet.get("/board/").text
    assert "1 new" not in new_member("Recruit").get("/board/").text
    for number in (20, 3):
        soviet.post(f"{address}read", {"number": number})
    assert soviet.get(f"{address}unread/").url == f"{address}?page=2#post-21"
    soviet.post("/board/read")
    assert "1 new" not in soviet.get("/board/").text
    soviet.post(f"{address}read", {"number": 999})
    reply(british, topic, "More")
    assert "1 new" in soviet.get("/board/").text
    assert "1 new" not in british.get("/board/").text


def test_one_letter_until_they_have_looked(german, soviet, onlooker, topic):
    reply(soviet, topic, "Never")
    reply(soviet, topic, "Well, hardly ever")
    (letter,) = letters_to(german)
    assert "> Never" in letter
    assert letters_to(soviet) == letters_to(onlooker) == []
    Letter.objects.all().delete()
    reply(soviet, topic, "Still there?")
    assert letters_to(german) == []
    german.post(f"{topic.get_absolute_url()}read", {"number": 4})
    reply(soviet, topic, "Good")
    assert ["> Good" in letter for letter in letters_to(german)] == [True]


def test_following_is_the_members_choice(german, soviet, onlooker, british, topic):
    follow = f"{topic.get_absolute_url()}follow"
    german.post(follow, {"follows": "no"})
    reply(german, topic, "A last word")
    onlooker.post(follow, {"follows": "yes"})
    british.post(follow, {"follows": "yes"})
    british.member.unwanted_mail = [Kind.TALK]
    british.member.save()
    reply(soviet, topic, "Never")
    assert [len(letters_to(one)) for one in (german, onlooker, british)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("query", "found"),
    [("LONDON fall", 1), ("sealion", 1), ("ÜBER", 1), ("100%", 1), ("%_", 0), ("é(", 0), ("\0", 0)],
)
def test_search(client, soviet, topic, query, found):
    reply(soviet, topic, "100% über London")
    assert client.get("/board/search/", {"q": query}).text.count('class="title"') == found


def test_a_proposals_topic_shows_on_another_page_and_leads_back(german, soviet):
    topic = posting.open_discussion(german.member, "T" * 200, "Raise the bid", link="/motion/")
    assert topic.section == Section.PROPOSALS
    assert reply(soviet, topic, "Agreed", next="/motion/").url == "/motion/#post-2"
    assert reply(soviet, topic, "Yes", next="//example.org/").url.startswith("/board/")
    context = {"topic": Topic.objects.get(), "replies_only": True}
    html = render_to_string("talk/discussion.html", context, soviet.get("/board/").wsgi_request)
    assert [words in html for words in ("Agreed", "Post reply", "Raise")] == [True, True, False]
    assert german.get(f"/board/posts/{topic.posts.first().pk}/edit/").status_code == 403


def test_pages_ask_the_same_of_the_database_however_full(german, topic):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in ("/board/", "/board/strategy/", "/board/search/?q=o"):
                german.get(path)
            german.get(topic.get_absolute_url())
        return len(asked)

    few = queries()
    lengthen(topic, 30)
    for number in range(5):
        with time_machine.travel(timezone.now() + timedelta(hours=1)):
            posting.start_topic(german.member, Section.STRATEGY, f"{number}", "Words", uuid4())
    assert queries() == few


def test_odd_addresses_and_numbers_are_refused(moderator, topic, team_game):
    huge, game = "9" * 30, f"/games/{team_game.number}/talk"
    for path in (
        *(f"/board/topics/{huge}/{rest}" for rest in ("", "unread/", "reply/", "moderate/")),
        *(f"/board/posts/{huge}/{rest}" for rest in ("", "edit/", "moderate/")),
        *(f"/games/{huge}/talk/{rest}" for rest in ("state", "public/", "public/1/moderate/")),
        *(f"{game}/{rest}" for rest in ("other/", f"public/{huge}/", f"public/{huge}/moderate/")),
        "/board/nowhere/",
    ):
        assert moderator.get(path).status_code == 404, path
    for number in (huge, "-1", "\0", "²"):
        answer = moderator.post(f"{topic.get_absolute_url()}read", {"number": number})
        assert answer.status_code == 400
    assert moderator.get("/board/search/", {"q": "a " * 2000}).status_code == 400
    assert "Sealion" in moderator.get(topic.get_absolute_url(), {"page": huge}).text
