from datetime import timedelta

import pytest
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.webhooks import calling, hooks, hosts, notices
from fieldpost.club.webhooks.models import Webhook
from fieldpost.refusal import Refusal

PAGE = "/settings/webhook/"
TURN = "Purchases: 8 inf\nPlacing: 8 inf in Russia\nDone"


def work():
    notices.queue_new_waits()
    while notices.send_next():
        pass


@pytest.fixture
def later(time_machine):
    def wait(minutes):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes, seconds=1))
        work()

    return wait


@pytest.fixture
def hook(chat, german):
    return hooks.add(german.member, chat.url, "discord")


@pytest.mark.parametrize(
    "url",
    [
        "https://other.example.org/hook",
        "http://chat.example.org/hook",
        "https://chat.example.org:8443/hook",
        "https://chat.example.org:99999/hook",
        "https://chat.example.org.example.net/hook",
        "https://sub.chat.example.org/hook",
        "https://chat.example.org@example.net/hook",
        "https://example.net\\@chat.example.org/hook",
        "https://chat.example.org/a\r\nHost: example.net",
        "https://chat.example.org/é",
        "https://chat.example.org/",
        "https://[chat.example.org/hook",
        "chat.example.org/hook",
    ],
)
def test_only_a_listed_host_passes(settings, url):
    settings.WEBHOOK_ORIGINS = ("https://chat.example.org",)
    assert hosts.require_allowed("https://Chat.example.org:443/hook").path == "/hook"
    with pytest.raises(Refusal):
        hosts.require_allowed(url)


def test_no_host_is_allowed_unless_the_operator_says_so(german):
    assert "has allowed no host" in german.get(PAGE).text
    german.post(PAGE, {"url": "https://chat.example.org/hook", "form": "slack"})
    assert not Webhook.objects.exists()


def test_a_member_adds_tests_and_removes_a_webhook(chat, german, soviet):
    wrong = german.post(PAGE, {"url": "https://example.net/hook", "form": "slack"}).text
    assert "does not send to https://example.net" in wrong
    assert 'value="https://example.net/hook"' in wrong
    german.post(PAGE, {"url": chat.url, "form": "slack"})
    assert "on its way" in german.post(f"{PAGE}test", follow=True).text
    assert "Wait 10 seconds" in german.post(f"{PAGE}test", follow=True).text
    assert not chat.posts
    work()
    [(path, payload)] = chat.posts
    assert path == "/hooks/s3cret?wait=1"
    assert payload["text"].startswith("A test from Fieldpost")
    page = german.get(PAGE).text
    assert "Delivered." in page
    assert "s3cret" not in page
    soviet.post(f"{PAGE}remove")
    assert Webhook.objects.exists()
    german.post(f"{PAGE}remove")
    assert not Webhook.objects.exists()


def test_one_notice_when_the_game_comes_to_wait(chat, hook, game, soviet, later):
    work()
    assert not chat.posts
    soviet.order(game, f"OOL Karelia = arm, inf\n{TURN}")
    work()
    later(600)
    game.refresh_from_db()
    words = f"Game {game.number}, Panzer against Katyusha: your move, Panzer. {game.status}"
    link = f"<http://testserver/games/{game.number}/>"
    assert [payload for _, payload in chat.posts] == [
        {"content": f"{words}\n{link}", "allowed_mentions": {"parse": []}}
    ]


def test_a_notice_to_report_in(chat, hook, arranged):
    arranged()
    work()
    assert "waits for you to report in" in chat.posts[0][1]["content"]


@pytest.mark.parametrize(("plays_on", "posts"), [(True, 0), (False, 1)])
def test_someone_at_the_board_is_told_only_if_they_leave_it(
    chat, game, german, soviet, later, plays_on, posts
):
    hooks.add(soviet.member, chat.url, "slack")
    soviet.order(game, TURN)
    german.order(game, "Done")
    work()
    assert not chat.posts
    if plays_on:
        soviet.order(game, "Done")
    later(5)
    assert len(chat.posts) == posts


def test_a_wait_that_began_with_ones_own_order_needs_no_notice(chat, game, german, soviet, later):
    for player in (soviet, german, soviet, german):
        player.order(game, "Done")
    hooks.add(soviet.member, chat.url, "slack")
    soviet.order(game, "Done")  # the USA's turn ends, and the USSR's begins
    later(5)
    assert game.player(soviet.member).waiting_since
    assert not chat.posts


@pytest.mark.parametrize(("status", "tries"), [(500, 4), (429, 4), (404, 1), (400, 1), (307, 1)])
def test_only_a_passing_failure_is_tried_again(chat, hook, arranged, german, later, status, tries):
    chat.status = status
    arranged()
    for minutes in (0, 1, 5, 30, 600):
        later(minutes)
    assert [path for path, _ in chat.posts] == ["/hooks/s3cret?wait=1"] * tries
    assert f"({status})" in german.get(PAGE).text


def test_an_answer_that_never_ends_is_cut_off(chat, hook, german, monkeypatch):
    monkeypatch.setattr(calling, "TIMEOUT_SECONDS", 0.3)
    chat.status = None
    hooks.send_test(german.member)
    work()
    assert "did not answer" in Webhook.objects.get().trouble


def test_a_host_that_is_struck_off_is_called_no_more(chat, hook, arranged, settings):
    arranged()
    settings.WEBHOOK_ORIGINS = ()
    work()
    assert not chat.posts
    assert "no longer" in Webhook.objects.get().trouble


@pytest.mark.parametrize(
    ("form", "key", "shown"),
    [
        ("discord", "content", r"@|everyone \<!here\> \_a\_ & b.|org"),
        ("slack", "text", "@|everyone &lt;!here&gt; _a_ &amp; b.|org"),
    ],
)
def test_words_cannot_ping_or_format(chat, german, game, soviet, form, key, shown):
    hooks.add(german.member, chat.url, form)
    soviet.order(game, TURN)
    Game.objects.update(status="@everyone\n<!here> _a_ & b.org")
    work()
    assert shown.replace("|", "\N{ZERO WIDTH SPACE}") in chat.posts[0][1][key]
