"""`fieldpost referee`, as a player or a script calls it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fieldpost.cli import main
from fieldpost.referee import limits

LEGAL = """\
Edition: revised
Dice: attacker 1; defender 6

USSR turn 1
Purchases: 3 inf
Combat movement:
  3 inf, 1 art, 2 arm from Russia to West Russia
Placing: 3 inf in Caucasus
Done
"""
ILLEGAL = LEGAL.replace("West Russia", "Belorussia")
UNREADABLE = LEGAL.replace("Caucasus", "Kaukazus")


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"legal": LEGAL, "illegal": ILLEGAL, "unreadable": UNREADABLE}.items():
        Path(f"{name}.txt").write_text(text, "utf-8")


def referee(*arguments, stdin=None):
    return CliRunner().invoke(main, ["referee", *arguments], input=stdin, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_gives_the_whole_position():
    result = referee("--json", "legal.txt")
    (answer,) = answers(result)
    spaces = answer.pop("spaces")
    assert (result.exit_code, result.stderr) == (0, "")
    assert answer == {
        "ok": True,
        "edition": "revised",
        "round": 1,
        "power": "Germany",
        "winner": None,
        "cash": {"USSR": 41, "Germany": 40, "UK": 30, "Japan": 30, "USA": 42},
        "income": {"USSR": 26, "Germany": 38, "UK": 30, "Japan": 30, "USA": 42},
        "technology": {"USSR": [], "Germany": [], "UK": [], "Japan": [], "USA": []},
        "notes": [],
    }
    assert spaces["West Russia"] == {
        "owner": "USSR",
        "units": {"USSR": {"inf": 3, "art": 1, "arm": 2}},
        "damage": 0,
    }
    assert spaces["Sahara"] == spaces["SZ 64"] == {"owner": None, "units": {}, "damage": 0}


def test_json_names_the_line_and_the_rule():
    result = referee("--json", "illegal.txt")
    (answer,) = answers(result)
    assert "Belorussia" in answer.pop("message")
    assert answer.pop("notes") == []
    assert answer == {"ok": False, "kind": "illegal", "line": 7, "rule": "movement-range"}
    assert result.exit_code == 1


@pytest.mark.parametrize(("record", "status"), [(LEGAL, 0), (ILLEGAL, 1)], ids=["legal", "refused"])
def test_notes_come_with_either_answer(record, status):
    record = record.replace("Purchases: 3 inf", "Purchases: 3 inf, total 8")
    result = referee("--json", "-", stdin=record)
    assert result.exit_code == status
    assert answers(result)[0]["notes"] == [{"line": 5, "message": "The total price is 9, not 8."}]
    assert re.search("(?i)line 5: .*price is 9, not 8", referee("-", stdin=record).output)


def test_each_file_gets_its_own_line_in_order():
    result = referee("--json", "unreadable.txt", "-", "illegal.txt", "legal.txt", stdin=LEGAL)
    found = answers(result)
    assert [answer.get("kind") for answer in found] == ["unreadable", None, "illegal", None]
    assert found[1] == found[3]
    assert result.exit_code == 1


@pytest.mark.parametrize(
    "data",
    [b"", b"\x00\x01\x02\xff" * 50, b"#" * (limits.RECORD_BYTES + 1)],
    ids=["empty", "binary", "too-long"],
)
def test_what_is_no_record_is_refused_at_line_one(data):
    result = referee("--json", "-", stdin=data)
    (answer,) = answers(result)
    assert (result.exit_code, answer["kind"], answer["line"]) == (1, "unreadable", 1)


def test_a_file_from_notepad_is_read():
    Path("notepad.txt").write_bytes(LEGAL.replace("\n", "\r\n").encode("utf-16"))
    first, second = answers(referee("--json", "notepad.txt", "legal.txt"))
    assert first == second


def test_the_report_tells_of_the_turn():
    result = referee("legal.txt")
    assert result.exit_code == 0
    for words in ("USSR", "West Russia", "Caucasus", "41"):
        assert words in result.stdout


def test_reports_on_several_files_are_named():
    Path("again.txt").write_text(LEGAL, "utf-8")
    report = referee("legal.txt", "again.txt").stdout
    assert report.index("legal.txt") < report.index("again.txt")


@pytest.mark.parametrize(
    ("name", "source"), [("unreadable.txt", "unreadable.txt"), ("-", "standard input")]
)
def test_a_refusal_quotes_the_line(name, source):
    result = referee(name, stdin=UNREADABLE)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{source}, line 8: unreadable" in result.stderr
    assert "Placing: 3 inf in Kaukazus" in result.stderr
    assert "Did you mean Caucasus?" in result.stderr


def test_control_characters_do_not_reach_the_terminal():
    result = referee("-", stdin=LEGAL.replace("Caucasus", "\x07\x08nowhere"))
    assert "nowhere" in result.stderr
    assert result.stderr.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--json"], "FILE"),
        (["--jsno", "legal.txt"], "jsno"),
        (["--json", "legal.txt", "missing.txt"], "missing.txt"),
        (["--json", "."], "Cannot read"),
        (["--map", "map.png", "legal.txt", "legal.txt"], "one record"),
    ],
)
def test_a_wrong_call_exits_with_two(arguments, says):
    result = referee(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr


def test_the_map_is_drawn_beside_the_json():
    result = referee("--json", "--map", "map.png", "legal.txt")
    assert [answer["ok"] for answer in answers(result)] == [True]
    assert Path("map.png").read_bytes().startswith(b"\x89PNG\r\n\x1a\n")


def test_a_refused_record_draws_no_map():
    assert referee("--map", "map.png", "illegal.txt").exit_code == 1
    assert not Path("map.png").exists()


def test_the_installed_command_works_in_a_pipe():
    command = [Path(sys.executable).with_name("fieldpost"), "referee", "--json", "-"]
    done = subprocess.run(command, input=ILLEGAL, capture_output=True, text=True, check=False)
    assert (done.returncode, json.loads(done.stdout)["line"], done.stderr) == (1, 7, "")
    assert sorted(path.stem for path in Path().iterdir()) == ["illegal", "legal", "unreadable"]
