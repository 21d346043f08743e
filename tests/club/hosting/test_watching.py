"""What a host sees of a running club: `/healthz` and the log."""

import logging
import re
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner

import fieldpost
from fieldpost.cli import main
from fieldpost.club import environment, logs
from tests.club.server import Club, eventually

pytestmark = pytest.mark.once


def test_health_follows_the_database_and_the_log_keeps_secrets(postgres, tmp_path):
    url = postgres.new_database()
    settings = {"DATABASE_URL": url.replace("club@", "club:hunter2@"), "FIELDPOST_LOG": "debug"}
    with Club(tmp_path / "data", settings=settings | {"FIELDPOST_SMPT": "x"}) as club:
        http = club.visitor().http
        answer = http.get("/healthz", headers={"Host": "10.1.2.3:8000"})
        assert (answer.status_code, answer.json()) == (200, {"status": "ok"})
        assert "set-cookie" not in answer.headers
        assert http.head("/healthz").status_code == 200
        assert http.post("/healthz").status_code == 405
        assert http.get("/healthz", headers={"X-Fieldpost-Doctor": "a b"}).json() == answer.json()

        link = re.search(r"/administrator/(\w+)/", club.output)
        http.post(link[0])
        http.get(f"{link[0][:-1]}?next=hunter2")
        http.get("/lost%0A2030-01-01T00:00:00Z%20ERROR%20forged")

        name = url.rpartition("/")[2]
        with psycopg.connect(postgres.url(), autocommit=True) as server:
            server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            server.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            answer = http.get("/healthz")
            assert (answer.status_code, answer.json()) == (503, {"status": "no database"})
            server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        eventually(lambda: http.get("/healthz").status_code == 200, "the database")

    log = club.output
    for entry in ("mean FIELDPOST_SMTP?", " starts, ", "POST /administrator/[hidden]/ 403 in"):
        assert entry in log
    assert "INFO Fieldpost has stopped." in log
    assert log.count(link[1]) == 1  # in the greeting
    assert "hunter2" not in log
    assert not re.search("^2030", log, re.MULTILINE)


def logged(message, *values, **extra):
    fields = {"msg": message, "args": values, "levelname": "ERROR", **extra}
    return logs.Formatter().format(logging.makeLogRecord(fields)).partition(" ERROR ")[2]


def test_a_fault_is_logged_with_its_route_but_not_the_links_secret(rf):
    token = "12.moves." + "aB3_-" * 8
    request = rf.post(f"/unsubscribe/{token}/")
    fault = ValueError(f"No {token} here")
    entry = logged("Fault: %s", request.path, request=request, exc_info=(ValueError, fault, None))
    assert entry == "Fault: POST /unsubscribe/[hidden]/\n    ValueError: No [hidden] here"


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        (f"to play+3-12-{'a2' * 12}@example.org", "to play+[hidden]@example.org"),
        ("smtps://me:p@ss@example.org failed", "smtps://[hidden]@example.org failed"),
        (f"key {'0f' * 32}.", "key [hidden]."),
        ("one\r\ntwo \x1b[2J\u2028Würfel", "one\\r\n    two \\x1b[2J\\u2028Würfel"),
    ],
)
def test_an_entry_holds_no_secret_and_forges_no_line(text, entry):
    assert logged("%s", text) == entry


def test_every_setting_is_known_to_the_spelling_check_and_in_the_manual():
    package = Path(fieldpost.__file__).parent
    code = "".join(path.read_text() for path in package.rglob("*.py"))
    assert environment.misspelt(dict.fromkeys(re.findall(r"FIELDPOST_[A-Z_]+", code), "")) == []
    manual = (package.parents[1] / "docs" / "hosting.md").read_text()
    assert [name for name in environment.SETTINGS if f"| `{name}` |" not in manual] == []


def test_the_command_tells_its_version():
    assert re.fullmatch(r"Fieldpost \d+\.\d+\S*\n", CliRunner().invoke(main, ["--version"]).output)
