"""A real IMAP server on loopback, with its configuration and its mail in a temporary folder."""

import datetime
import grp
import imaplib
import ipaddress
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.club.server import PATIENCE_SECONDS, eventually, free_port

PASSWORD = "Grüße/1942"
COMMON = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
first_valid_gid = 1
mail_uid = {user}
mail_gid = {group}
mail_home = {home}/mail
auth_failure_delay = 0
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
BY_VERSION = {
    "2.3": """
mail_location = maildir:{home}/mail/%u
ssl_cert = <{home}/certificate.pem
ssl_key = <{home}/key.pem
passdb {{
  driver = static
  args = password={password}
}}
""",
    "2.4": """
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
mail_driver = maildir
mail_path = {home}/mail/%{{user}}
ssl_server_cert_file = {home}/certificate.pem
ssl_server_key_file = {home}/key.pem
passdb static {{
  password = {password}
}}
""",
}


class Dovecot:
    def __enter__(self):
        self._program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self._program:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("The IMAP tests need Dovecot: install Debian's dovecot-imapd.")
        # Not under pytest's folder, which only its owner can enter: Dovecot will not work as root.
        self._home = home = Path(tempfile.mkdtemp(prefix="dovecot"))
        user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", user.pw_uid, user.pw_gid)
        self.certificate = certify(home)
        self.port, self.tls_port = free_port(), free_port()
        version = subprocess.check_output([self._program, "--version"], text=True)[:3]
        configuration = (BY_VERSION[version] + COMMON).format(
            home=home,
            user=user.pw_name,
            group=grp.getgrgid(user.pw_gid).gr_name,
            port=self.port,
            tls_port=self.tls_port,
            password=PASSWORD,
        )
        (home / "dovecot.conf").write_text(configuration, encoding="utf-8")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._home, ignore_errors=True)

    def start(self):
        self._process = subprocess.Popen([self._program, "-F", "-c", self._home / "dovecot.conf"])
        eventually(self._answers, "Dovecot")

    def stop(self):
        self._process.terminate()
        self._process.wait(PATIENCE_SECONDS)

    def _answers(self):
        assert self._process.poll() is None, "Dovecot did not start."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Account:
    """An empty mailbox on the server."""

    def __init__(self, server):
        self._server, self._user = server, uuid4().hex

    def url(self, scheme="imap", password=PASSWORD):
        port = self._server.tls_port if scheme == "imaps" else self._server.port
        return f"{scheme}://{self._user}:{quote(password, safe='')}@127.0.0.1:{port}"

    def deliver(self, *messages, flags=""):
        with self._open() as imap:
            for message in messages:
                assert imap.append("INBOX", flags, None, message)[0] == "OK"

    def unread(self):
        with self._open() as imap:
            imap.select()
            return len(imap.search(None, "UNSEEN")[1][0].split())

    def _open(self):
        imap = imaplib.IMAP4("127.0.0.1", self._server.port, PATIENCE_SECONDS)
        imap.authenticate("PLAIN", lambda _: f"\0{self._user}\0{PASSWORD}".encode())
        return imap


def certify(home):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=test")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    (home / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    (home / "certificate.pem").write_bytes(certificate.public_bytes(pem))
    return home / "certificate.pem"
