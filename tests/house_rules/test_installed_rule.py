"""A rule in a package of its own, built and installed from the example in the docs."""

import json
import os
import subprocess
import sys
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest
from hatchling.build import build_wheel

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "scorched_earth"
RECORD = "Edition: aa50-1941\nOptions: scorched-earth\nGermany turn 1\nDeclare: burn Poland\nDone\n"


@pytest.fixture
def site(tmp_path):
    with chdir(EXAMPLE), zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


def referee(site):
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-c", "from fieldpost.cli import main; main()", "referee"]
    done = subprocess.run(
        [*command, "--json", "-"],
        input=RECORD,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": path},
    )
    return json.loads(done.stdout), done.stderr


def test_it_is_found_by_its_entry_point(site):
    position, _ = referee(site)
    assert (position["income"]["Germany"], position["cash"]["Germany"]) == (28, 59)


def test_a_broken_one_is_named_and_left_out(site):
    (site / "scorched_earth.py").write_text("import nothing_of_the_kind")
    refusal, log = referee(site)
    assert refusal["rule"] == "unknown-option"
    assert "scorched-earth is left out: No module named 'nothing_of_the_kind'" in log
