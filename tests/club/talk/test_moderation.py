import pytest

from fieldpost.club.members.models import Role
from fieldpost.club.officers.models import Act
from fieldpost.club.talk import moderation
from fieldpost.club.talk.models import Remark
from tests.club.talk.helpers import letters_to, reply, say


def act(browser, matter, deed, reason="Rude"):
    return browser.post(f"{matter.get_absolute_url()}moderate/", {"deed": deed, "reason": reason})


def all_pages(browser, topic):
    paths = ["/board/", "/board/strategy/", "/board/search/?q=n", topic.get_absolute_url()]
    return "".join(browser.get(path).text for path in paths) + reply(browser, topic, "").text


def test_a_hidden_post_is_for_its_author_and_moderators(client, german, soviet, moderator, topic):
    reply(soviet, topic, "Nincompoop")
    post = topic.posts.last()
    assert letters_to(german)
    act(moderator, post, "hide")
    act(moderator, post, "hide")
    seen = ["incompoop" in all_pages(one, topic) for one in (client, german, soviet, moderator)]
    assert seen == [False, False, True, True]
    assert "No post has" in german.get("/board/search/?q=nincompoop").text
    assert letters_to(german) == []
    post.refresh_from_db()
    members = (None, german.member, soviet.member, moderator.member)
    assert [moderation.may_see(member, post) for member in members] == seen
    assert soviet.post(f"{post.get_absolute_url()}edit/", {"text": "Friend"}).status_code == 403

    act(moderator, post, "restore", "A jest")
    assert "Nincompoop" in all_pages(client, topic)
    assert [(one.what, one.reason) for one in Act.objects.all()] == [
        (f"restored post 2 of topic {topic.pk}, by Katyusha", "A jest"),
        (f"hid post 2 of topic {topic.pk}, by Katyusha", "Rude"),
    ]


def test_a_title_is_hidden_with_the_first_post(client, soviet, onlooker, moderator, topic):
    reply(soviet, topic, "No")
    reply(onlooker, topic, "No indeed")
    act(moderator, topic.posts.first(), "hide")
    assert letters_to(soviet) == []
    reply(onlooker, topic, "Gone")
    (letter,) = letters_to(soviet)
    for text in (
        all_pages(client, topic),
        all_pages(soviet, topic),
        letter,
        str(Act.objects.get()),
    ):
        assert "Sealion" not in text
    assert "No post has" in soviet.get("/board/search/?q=sealion").text
    assert "Sealion" in all_pages(moderator, topic)


def test_locking_and_pinning(german, soviet, moderator, topic):
    soviet.post("/board/strategy/new/", {"title": "Later", "text": "Words"})
    act(moderator, topic, "pin")
    act(moderator, topic, "lock")
    page = soviet.get("/board/strategy/").text
    assert page.index("Sealion") < page.index("Later")
    refused = reply(soviet, topic, "My draft")
    assert refused.status_code == 403
    assert "My draft" in refused.text
    assert german.get(f"{topic.posts.get().get_absolute_url()}edit/").status_code == 403
    act(moderator, topic, "unlock")
    assert reply(soviet, topic, "My draft").status_code == 302
    assert [one.what.split()[0] for one in Act.objects.all()] == ["unlocked", "locked", "pinned"]


@pytest.mark.parametrize("role", [None, *Role])
def test_who_moderates(soviet, topic, role):
    if role:
        soviet.member.offices.create(role=role)
    status = 302 if role in (Role.MODERATOR, Role.ADMINISTRATOR) else 403
    assert act(soviet, topic, "lock").status_code == status
    assert act(soviet, topic.posts.get(), "hide").status_code == status


def test_never_in_their_own_matter(german, soviet, topic, team_game):
    german.member.offices.create(role=Role.MODERATOR)
    reply(soviet, topic, "A poor plan")
    say(soviet, team_game, "A poor move")
    matters = [
        (topic, "lock"),
        *((one, "hide") for one in (*topic.posts.all(), Remark.objects.get())),
    ]
    for matter, deed in matters:
        answer = act(german, matter, deed)
        assert answer.status_code == 403
        assert "matter of their own" in answer.text
    assert not Act.objects.exists()


def test_a_deed_needs_a_name_and_a_reason(moderator, topic):
    for matter, deed in ((topic, "lock"), (topic.posts.get(), "hide")):
        assert "The reason is empty" in act(moderator, matter, deed, " ").text
        assert act(moderator, matter, "burn").status_code == 400
    assert not Act.objects.exists()


def test_a_hidden_remark_leaves_the_page_the_tab_and_the_letter(
    german, soviet, moderator, team_game
):
    talk = f"/games/{team_game.number}/talk/"
    say(german, team_game, "Good luck")
    say(german, team_game, "Nincompoop")
    version = soviet.get(f"{talk}state").json()["version"]
    act(moderator, Remark.objects.get(number=2), "hide")
    (letter,) = letters_to(soviet)
    texts = (soviet.get(f"{talk}{path}").text for path in ("public/", f"state?have={version}"))
    for text in (letter, *texts):
        assert "Good luck" in text
        assert "Nincompoop" not in text
    assert "Nincompoop" in german.get(f"{talk}state").text
