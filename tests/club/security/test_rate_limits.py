"""Each limit is met by the way that people come, with its figure made small."""

import re
import smtplib
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fieldpost.club.correspondence import addresses, desk
from fieldpost.club.environment import MailServer, SetupError
from fieldpost.club.games.models import Game
from fieldpost.club.guards import TooOften
from fieldpost.club.limits import clients, counting, proxies, rates
from fieldpost.club.limits.counting import BATCH, Limit, LooseLimit
from fieldpost.club.limits.models import Tally
from fieldpost.club.lobby import seating
from fieldpost.club.mail.models import Letter
from tests.club.correspondence.postbox import REPLY_ADDRESS
from tests.club.inbox.test_listener import connect, listening
from tests.club.letters import letters_to, link_in
from tests.club.server import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def lower(monkeypatch):
    return lambda limit, most: monkeypatch.setitem(limit.most, next(iter(limit.most)), most)


@pytest.fixture
def member(german):
    german.member.set_password(PASSWORD)
    german.member.save()
    german.member.emailaddress_set.create(email=german.member.email, verified=True, primary=True)
    return german.member


def is_held(answer):
    assert (answer.status_code == 429) == ("Retry-After" in answer)
    return answer.status_code == 429 and "Try again in" in answer.text


def sign_in(name, password="a wrong guess", address="192.0.2.1"):
    sent = {"login": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/accounts/login/", sent)


def test_each_period_holds_and_a_refusal_uses_up_nothing(clock):
    limit = Limit("knocks", {"a minute": 2, "an hour": 3})
    limit.take("Ann"), limit.take("Ann"), limit.take("Bob")
    clock.shift(timedelta(seconds=15))
    with pytest.raises(TooOften, match=r"knocks: the limit is 2 in a minute.* 45 seconds"):
        limit.take("Ann")
    clock.shift(timedelta(seconds=45))
    limit.take("Ann")
    with pytest.raises(TooOften, match=r"3 in an hour. Try again in 59 minutes") as caught:
        limit.take("Ann")
    counting.clear_old_tallies()
    assert Tally.objects.count() == 3
    clock.shift(timedelta(seconds=caught.value.seconds))
    counting.clear_old_tallies()
    assert not Tally.objects.exists()


def test_processes_add_up_their_batches_and_light_use_writes_nothing(clock):
    one, other, restarted = (LooseLimit("looks", {"a minute": 2 * BATCH}) for _ in range(3))
    for _ in range(3):
        clock.shift(timedelta(seconds=61))
        for _ in range(BATCH - 1):
            one.take("Ann")
    assert not Tally.objects.exists()
    for process in (one, *[other] * BATCH):
        process.take("Ann")
    with pytest.raises(TooOften):
        restarted.take("Ann")


def test_an_order_and_its_page_count_nothing(game, soviet):
    with CaptureQueriesContext(connection) as queries:
        soviet.order(game, "Purchases: 8 inf")
        soviet.get(f"/games/{game.number}/")
    assert [query for query in queries if "limits_tally" in query["sql"]] == []


@pytest.mark.parametrize(
    ("url", "listed", "peer", "forwarded", "counted"),
    [
        ("http://club", "", "127.0.0.1", "192.0.2.9", "127.0.0.1"),
        ("https://club", "", "192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("https://club", "", "127.0.0.1", "192.0.2.8, 192.0.2.9", "192.0.2.9"),
        ("https://club", "", "::ffff:127.0.0.1", "192.0.2.9:4711", "192.0.2.9"),
        ("https://club", "", "::1", "[2001:db8:1:2:3::4]:4711", "2001:db8:1:2::/64"),
        ("https://club", "", "127.0.0.1", "192.0.2.9, unknown", "127.0.0.1"),
        ("http://club", "10.0.0.0/8", "10.0.0.1", "192.0.2.8,192.0.2.9,10.0.0.2", "192.0.2.9"),
        ("http://club", "", "2001:db8::1%eth0", "", "2001:db8::/64"),
    ],
)
@pytest.mark.once
def test_only_a_known_proxy_names_the_client(settings, url, listed, peer, forwarded, counted):
    settings.PROXIES = proxies.read({"FIELDPOST_PROXIES": listed}, url)
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert clients.network_of(request) == counted


def test_a_bad_list_of_proxies_says_what_is_expected():
    with pytest.raises(SetupError, match="FIELDPOST_PROXIES must list the IP addresses"):
        proxies.read({"FIELDPOST_PROXIES": "nginx"}, "https://club")


@pytest.mark.parametrize("name", ["Panzer", "Nobody"])
def test_guesses_at_one_name_are_held_from_anywhere_in_any_case(member, name, clock):
    spellings = [name, name.upper(), name.lower(), f" {name}", name.swapcase(), name]
    answers = [sign_in(one, address=f"192.0.2.{n}") for n, one in enumerate(spellings)]
    assert list(map(is_held, answers)) == [False] * 5 + [True]
    assert answers[-1]["Retry-After"] == "300"
    assert is_held(sign_in(name, PASSWORD))
    assert sign_in(member.email, PASSWORD).status_code == 302
    clock.shift(timedelta(minutes=5))
    assert not is_held(sign_in(name))


def test_one_network_may_fail_only_so_often_and_successes_do_not_count(member, lower):
    lower(rates.FAILED_SIGN_INS, 2)
    for n in range(2):
        assert sign_in("Panzer", PASSWORD, "2001:db8::1").status_code == 302
        assert not is_held(sign_in(f"Guess{n}", address=f"2001:db8::{n}"))
    assert is_held(sign_in("Guess", address="2001:db8::ffff"))
    assert not is_held(sign_in("Guess", address="2001:db8:0:1::1"))


def test_a_new_password_lets_a_member_in_again(member, lower, client):
    lower(rates.WRONG_PASSWORDS, 1)
    assert [is_held(sign_in("Panzer")) for _ in range(2)] == [False, True]
    client.post("/accounts/password/reset/", {"email": member.email})
    form = client.get(link_in(letters_to(member.email)[-1])).url
    client.post(form, {"password1": "a new password", "password2": "a new password"})
    assert sign_in("Panzer", "a new password").status_code == 302


@pytest.mark.parametrize(
    ("limit", "path"),
    [
        (rates.SIGN_INS, "login/"),
        (rates.SIGN_UPS, "signup/"),
        (rates.RESETS, "password/reset/"),
        (rates.LINKS, "password/reset/key/1-guess/"),
        (rates.PASSWORD_CHANGES, "password/change/"),
        (rates.ADDRESS_CHANGES, "email/"),
    ],
)
def test_the_forms_of_an_account_are_counted_but_not_looking_at_them(german, lower, limit, path):
    lower(limit, 1)
    sending = (german.get, german.post, german.post, german.put, german.get)
    assert [is_held(send(f"/accounts/{path}")) for send in sending] == [0, 0, 1, 1, 0]


def test_no_mailbox_can_be_filled_and_a_refusal_does_not_say_whose_it_is(member, settings, lower):
    settings.MAIL_SERVER = MailServer.read("smtp://127.0.0.1")
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    lower(rates.RESET_LETTERS, 2), lower(rates.CONFIRMATIONS, 2)
    for address in (member.email, "nobody@example.org"):
        for page in ("password/reset", "signup"):
            held = []
            for n, spelt in enumerate((address, address.upper(), address)):
                sent = {"email": spelt, "username": f"N{n}{len(address)}", "password1": PASSWORD}
                browser = Client(REMOTE_ADDR=f"192.0.2.{n}")
                held.append(is_held(browser.post(f"/accounts/{page}/", sent)))
            assert held == [False, False, True]
    assert len(letters_to(member.email)) == 4


def test_inviting_and_withdrawing_cannot_go_on_for_ever(german, soviet, lower):
    lower(rates.NOTICES, 2)
    for _ in range(3):
        letters, games = Letter.objects.count(), Game.objects.count()
        sent = {"side": "Axis", "opponent": "member", "nickname": "Katyusha", "entropy": "my words"}
        sent["chain_end"] = seating.reserved_chain(german.member).end
        if (answer := german.post("/games/new/", sent)).status_code == 302:
            german.post(f"{answer.url}withdraw")
    assert is_held(answer)
    assert "my words" in answer.text
    assert (Letter.objects.count(), Game.objects.count()) == (letters, games)
    assert games == 2
    challenge = german.post("/ladders/europe/challenge/?opponents=Katyusha", {"kind": "reported"})
    assert is_held(challenge)


def test_dice_are_held_in_the_form_of_each_route(german, lower):
    german.member.uses_dice_server = True
    german.member.save()
    lower(rates.ROLLS, 1), lower(rates.TRIPLEA, 1)
    plain = {"dice": 1, "lines": 1, "purpose": "Karelia"}
    assert [is_held(german.post("/dice/roll/", plain | {"key": key})) for key in "ab"] == [0, 1]
    battle = {"edition": "revised", "ground": "land", "attackers": "1 inf", "defenders": "1 inf"}
    battle |= {"place": "Karelia", "key": "c", "to_the_end": "on"}
    assert is_held(german.post("/dice/battles/new/", battle))
    own = german.member.email
    sent = {"times": 1, "max": 6, "email1": own, "email2": own}
    assert [is_held(Client().post("/api/roll", sent)) for _ in range(2)] == [False, True]
    old = Client().post("/MARTI.php", {"numdice": 1, "numsides": 6, "roller": own})
    assert is_held(old)
    assert old.text.startswith("fatal error: Too many rolls")


@pytest.mark.usefixtures("no_odds")
def test_the_calculator_the_board_and_the_api_share_one_allowance(game, soviet, lower, monkeypatch):
    monkeypatch.setattr(counting, "BATCH", 1)
    lower(rates.ODDS, 1)
    soviet.order(game, "Combat movement: 3 inf from Russia to West Russia")
    battle = "?attacker=2+inf&defender=1+inf"
    paths = (f"/odds/{battle}", f"/games/{game.number}/odds", f"/api/odds/battle{battle}")
    assert not is_held(Client().get(paths[0]))
    answers = [Client().get(path) for path in paths]
    assert all(map(is_held, answers))
    assert {answer.json()["refusal"]["rule"] for answer in answers[1:]} == {"rate-limit"}
    assert not is_held(soviet.get(paths[1]))


def test_pages_that_cost_much_are_held(game, client, lower, monkeypatch):
    monkeypatch.setattr(counting, "BATCH", 1)
    lower(rates.HEAVY_PAGES, 1)
    assert not is_held(client.get("/board/search/?q=tank"))
    assert is_held(client.get(f"/games/{game.number}/dice"))
    assert is_held(client.post("/dice/check/", {"text": "Dice book: 1"}))


def test_mail_over_the_limit_is_left_with_its_sender_until_later(
    game, soviet, settings, lower, clock
):
    settings.REPLY_ADDRESS = REPLY_ADDRESS
    lower(rates.MESSAGES, 1)
    address = addresses.address_of(game, soviet.member)
    first, second = (f"To: {address}\r\nMessage-ID: <{n}@x>\r\n\r\nHelp".encode() for n in "12")
    desk.receive([address], first)
    for recipients in ([address], []):  # by the listener, and by IMAP
        with pytest.raises(TooOften) as caught:
            desk.receive(recipients, second)

    class FullDesk:
        is_ours = bool

        def receive(self, *_):
            raise caught.value

    put_off = pytest.raises(smtplib.SMTPDataError, match=r"451.*Too many messages")
    with listening(FullDesk()) as door, connect(door) as smtp, put_off:
        smtp.sendmail("baron@example.org", [address], second)
    clock.shift(timedelta(hours=1))
    desk.receive([address], second)
    assert game.correspondents.get(member=soviet.member).receipts.count() == 2


def test_the_manual_has_every_limit_with_its_figures():
    manual = (Path(__file__).parents[3] / "docs/security.md").read_text()
    for limit in (one for one in vars(rates).values() if isinstance(one, Limit)):
        figures = ", ".join(f"{most:,} in {period}" for period, most in limit.most.items())
        assert re.search(rf"(?im)^\| {limit.things}\b.*\| {figures} \|", manual), limit.things
