import tomllib
from pathlib import Path

import pytest

from fieldpost.allied import replay
from tests.allied.scenes import misses

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"][:3])
def test_case(case):
    replayed = replay(case["record"])
    assert misses(replayed.position, case["result"]) == []
    assert replayed.notes == ()


def test_all_cases_are_here():
    assert [case["title"][:3] for case in CASES] == [f"A{n:02}" for n in range(1, 43)]
