from pathlib import Path

import pytest

from tests.referee.checking import cases_in, check


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("cases")), ids=lambda c: c["id"])
def test_case(case):
    check(case)
