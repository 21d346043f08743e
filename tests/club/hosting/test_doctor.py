"""`fieldpost doctor`, against a real club, mail servers and a proxy that speaks TLS."""

import http.client
import ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from fieldpost.club.doctor import post, storage, web
from fieldpost.club.environment import Mailbox, MailDoor, MailServer, misspelt
from fieldpost.club.folder import DataFolder
from tests.club.hosting.commands import refuses, refuses_to_serve, succeeds
from tests.club.inbox.conftest import account, dovecot  # noqa: F401
from tests.club.inbox.dovecot import certify
from tests.club.server import Club, free_port
from tests.club.test_mail import post_office  # noqa: F401

pytestmark = [
    pytest.mark.once,
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]


def faults(*checks):
    return "\n".join(one.text for check in checks for one in check if one.verdict == "FAULT")


class Proxy(BaseHTTPRequestHandler):
    """It makes the mistakes that its server names."""

    def do_GET(self):
        mistakes, headers = self.server.mistakes, dict(self.headers)
        if "address" not in mistakes:
            headers["X-Forwarded-For"] += f", {self.client_address[0]}"
        if "scheme" not in mistakes:
            headers["X-Forwarded-Proto"] = "https"
        if "host" in mistakes:
            headers["Host"] = "localhost"
        source = ("127.0.0.2" if "stranger" in mistakes else "127.0.0.1", 0)
        upstream = http.client.HTTPConnection("127.0.0.1", self.server.upstream, 60, source)
        upstream.request("GET", self.path, headers=headers)
        with upstream.getresponse() as answer:
            self.send_response(answer.status)
            self.end_headers()
            self.wfile.writelines([answer.read()] if "buffering" in mistakes else answer)
        upstream.close()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    place = tmp_path_factory.mktemp("doctor")
    certificate = certify(place)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, place / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket = tls.wrap_socket(proxy.socket, server_side=True)
        Thread(target=proxy.serve_forever, daemon=True).start()
        settings = {
            "FIELDPOST_URL": f"https://127.0.0.1:{proxy.server_port}",
            "FIELDPOST_REPLY_ADDRESS": "play@example.org",
            "FIELDPOST_MAIL_LISTEN": f"lmtp://127.0.0.1:{free_port()}",
            "SSL_CERT_FILE": str(certificate),
        }
        with Club(place / "data", settings=settings) as club:
            proxy.upstream, proxy.mistakes = club.port, ()
            yield SimpleNamespace(club=club, proxy=proxy, settings=settings)
        proxy.shutdown()


@pytest.fixture
def address_faults(hosted, settings, monkeypatch):
    for name, value in hosted.settings.items():
        monkeypatch.setenv(name, value)
    settings.CLUB_URL = hosted.settings["FIELDPOST_URL"]
    settings.SIGNING_KEY = DataFolder(hosted.club.data).signing_key.read()

    def examine(*mistakes):
        monkeypatch.setattr(hosted.proxy, "mistakes", mistakes)
        address = web.Address()
        return faults(address.check(), address.check_https())

    return examine


def test_a_club_that_is_well_hosted_has_no_fault(hosted):
    report = succeeds("doctor", "--data", hosted.club.data, **hosted.settings)
    for words in ("up to date", "can be written", "listens for LMTP", "leads to this club"):
        assert words in report
    assert "WARNING  The certificate has 0 whole days left" in report


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        ("address", "X-Forwarded-For $remote_addr"),
        ("scheme", "X-Forwarded-Proto $scheme"),
        ("host", "Host $http_host"),
        ("buffering", "proxy_buffering off"),
        ("stranger", "Add that address to FIELDPOST_PROXIES"),
    ],
)
def test_a_proxys_mistake_is_named_with_its_remedy(address_faults, mistake, remedy):
    found = address_faults(mistake)
    assert remedy in found
    assert "\n" not in found  # It is the only fault.


def test_an_address_must_lead_to_this_very_club(address_faults, hosted, settings, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate of 127.0.0.1 is not accepted" in address_faults()
    settings.CLUB_URL = f"https://127.0.0.1:{hosted.club.port}"
    assert "FIELDPOST_URL" in address_faults()
    settings.CLUB_URL = hosted.club.url
    assert "Restart it with this FIELDPOST_URL" in address_faults()
    settings.SIGNING_KEY = bytes(32)
    assert "but not this club" in address_faults()
    settings.CLUB_URL = f"http://127.0.0.1:{free_port()}"
    assert "stopped, start it" in address_faults()


def test_before_the_first_start_it_makes_nothing(tmp_path):
    assert "no club yet" in succeeds("doctor", "--data", tmp_path / "data")
    assert list(tmp_path.iterdir()) == []


def test_a_clubs_folder_with_an_empty_database_is_a_fault(postgres, tmp_path):
    DataFolder(tmp_path).signing_key.make()
    settings = {"DATABASE_URL": postgres.new_database(), "FIELDPOST_URL": "http://127.0.0.1:1"}
    assert "is empty, though" in refuses("worker", "--data", tmp_path, **settings)
    assert "is empty, though" in refuses_to_serve(tmp_path, **settings)
    del settings["FIELDPOST_URL"]
    assert "is empty, though" in refuses("doctor", "--data", tmp_path, **settings)


def test_every_bad_setting_is_named_at_once_and_no_password(tmp_path):
    settings = {
        "FIELDPOST_SMTP": "mail://me:hunter2@127.0.0.1",
        "FIELDPOST_LOG": "loud",
        "FIELDPOST_ULR": "http://localhost",
        "DATABASE_URL": f"postgresql://me:hunter2@127.0.0.1:{free_port()}/club",
    }
    report = refuses("doctor", "--data", tmp_path, **settings)
    for words in ("SMTP must", "LOG must", "mean FIELDPOST_URL?", "PostgreSQL runs", "Faults: 4"):
        assert words in report
    assert "hunter2" not in report


def test_a_misspelt_setting_gets_the_nearest_name():
    given = {"FIELDPOST_DATABASE_URL": "", "fieldpost_smtp": "", "FIELDPOST_URL": "", "PATH": ""}
    assert [line.rpartition(" ")[2] for line in misspelt(given)] == [
        "DATABASE_URL?",
        "FIELDPOST_SMTP?",
    ]


def test_keys_that_others_can_read_and_a_full_disk_are_faults(folder, monkeypatch):
    folder.prepare()
    folder.path.chmod(0o755)
    assert faults(storage.check_folder()) == ""
    folder.signing_key.path.chmod(0o644)
    assert "chmod -R go=" in faults(storage.check_folder())
    monkeypatch.setattr(storage.shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "only 3 MB free" in faults(storage.check_folder())


def test_mail_out(post_office, settings):  # noqa: F811
    assert (faults(post.check_out(None)), post_office.letters) == ("", [])
    assert faults(post.check_out("host@example.org")) == ""
    assert [letter["To"] for letter in post_office.letters] == ["host@example.org"]
    post_office.refusal = "550 No relaying"
    assert "550 No relaying" in faults(post.check_out("host@example.org"))
    for right, wrong, cause in [
        ("s%2Fcret", "wrong", "refuses the password"),
        ("smtp:", "smtp+starttls:", "STARTTLS"),
        ("smtp:", "smtps:", "does not speak TLS"),
        (str(post_office.port), str(free_port()), "refused"),
    ]:
        settings.MAIL_SERVER = MailServer.read(post_office.url.replace(right, wrong))
        assert cause in faults(post.check_out(None))


def test_a_mailbox_is_tried_and_left_as_it_is(account, settings):  # noqa: F811
    def examine(url):
        settings.REPLY_ADDRESS, settings.MAILBOX = "play@example.org", Mailbox.read(url, "30")
        return faults(post.check_in())

    account.deliver(b"Subject: orders\r\n\r\nDone\r\n")
    assert (examine(account.url()), account.unread()) == ("", 1)
    assert "no folder Orders" in examine(account.url() + "/Orders")
    assert "is not accepted" in examine(account.url("imaps"))
    assert "does not let" in examine(account.url(password="wrong"))


def test_the_listeners_port_must_be_free_or_the_clubs(post_office, settings):  # noqa: F811
    settings.REPLY_ADDRESS = "play@example.org"
    settings.MAIL_DOOR = MailDoor("smtp", "127.0.0.1", free_port())
    assert faults(post.check_in()) == ""
    settings.MAIL_DOOR = MailDoor("smtp", "127.0.0.1", post_office.port)
    assert "Another program" in faults(post.check_in())
