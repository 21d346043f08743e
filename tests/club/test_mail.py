"""The outbox against a real SMTP server on loopback."""

import email
import email.policy
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.db.models import F

from fieldpost.club.environment import MailServer
from fieldpost.club.mail import delivery
from fieldpost.club.mail.delivery import deliver_next
from fieldpost.club.mail.models import Letter
from fieldpost.club.mail.outbox import OutboxBackend
from tests.club.letters import deliver_all, link_in, text_of
from tests.club.server import Club, eventually, free_port

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


class PostOffice:
    """Takes mail from the user `club`, unless it is given a `refusal` to answer with."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://club:s%2Fcret@127.0.0.1:{self.port}"
        self.letters = []
        self.connections = set()
        self.refusal = None
        self.unknown = set()

    def authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"club", b"s/cret"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.unknown:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return self.refusal or ("250 OK" if session.authenticated else "530 Sign in first")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.connections.add(session)
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        server.transport.abort()  # As some servers do, and it must not count as a failure.
        return "221 Bye"


@pytest.fixture
def post_office(settings):
    office = PostOffice()
    server = Controller(
        office,
        hostname="127.0.0.1",
        port=office.port,
        server_hostname="localhost",
        authenticator=office.authenticate,
        auth_require_tls=False,
    )
    server.start()
    settings.MAIL_SERVER = MailServer.read(office.url)
    yield office
    server.stop()


@pytest.fixture
def letter(db):
    OutboxBackend().send_messages([EmailMessage("Grüße", "Würfel", to=["member@example.org"])])
    return Letter.objects.get()


def let_pass(**time):
    span = timedelta(**time)
    Letter.objects.update(due_at=F("due_at") - span, written_at=F("written_at") - span)


def test_a_letter_outlasts_an_outage_and_arrives_once(post_office, letter, settings):
    settings.MAIL_SERVER = MailServer.read(f"smtp://127.0.0.1:{free_port()}")
    assert deliver_next()
    assert "refused" in Letter.objects.get().last_error

    settings.MAIL_SERVER = MailServer.read(post_office.url)
    assert not deliver_next()
    let_pass(minutes=1)
    assert deliver_next()
    let_pass(days=1)
    assert not deliver_next()
    [arrived] = post_office.letters
    assert (arrived["Subject"], text_of(arrived).splitlines()[0]) == ("Grüße", "Würfel")


def test_retries_grow_further_apart_and_end_after_five_days(post_office, letter):
    post_office.refusal = "451 Try later"
    deliver_next()
    let_pass(minutes=1)
    assert deliver_next()
    let_pass(minutes=1)
    assert not deliver_next()
    let_pass(days=5)
    assert deliver_next()
    letter.refresh_from_db()
    assert (letter.attempts, letter.due_at) == (3, None)


def test_an_address_that_does_not_exist_is_given_up_at_once(post_office, letter):
    post_office.refusal = "550 No such mailbox"
    deliver_next()
    letter.refresh_from_db()
    assert letter.due_at is None
    assert "No such mailbox" in letter.last_error


def write_to(count):
    addresses = [f"member{n}@example.org" for n in range(count)]
    OutboxBackend().send_messages([EmailMessage("News", "Much", to=addresses)])
    return addresses


def test_many_letters_share_a_connection(post_office, db, monkeypatch):
    monkeypatch.setattr(delivery, "SECONDS_A_TURN", 600)
    addresses = write_to(delivery.LETTERS_A_CONNECTION + 1)
    deliver_all()
    assert [letter["To"] for letter in post_office.letters] == addresses
    assert len(post_office.connections) == 2


def test_a_refused_letter_does_not_hold_up_the_rest(post_office, db):
    first, second, third = write_to(3)
    post_office.unknown = {second}
    deliver_all()
    assert [letter["To"] for letter in post_office.letters] == [first, third]
    assert Letter.objects.get().recipient == second


def test_a_password_is_not_sent_to_a_server_that_lacks_the_promised_tls(
    post_office, letter, settings
):
    settings.MAIL_SERVER = MailServer.read(post_office.url.replace("smtp:", "smtp+starttls:"))
    deliver_next()
    assert not post_office.letters
    assert "STARTTLS" in Letter.objects.get().last_error


@pytest.mark.costly
def test_with_a_mail_server_a_member_must_confirm_their_address(post_office, tmp_path):
    settings = {"FIELDPOST_SMTP": post_office.url, "FIELDPOST_MAIL_FROM": "Club <club@example.org>"}
    with Club(tmp_path / "data", settings=settings) as club:
        recruit = club.sign_up("Recruit")
        assert recruit.http.get("/games/new/").is_redirect

        [letter] = eventually(lambda: post_office.letters, "the letter")
        assert (letter["From"], letter["To"]) == ("Club <club@example.org>", recruit.email)
        recruit.submit(link_in(letter))
        assert recruit.http.get("/games/new/").is_success
        assert not (club.data / "mail").exists()
