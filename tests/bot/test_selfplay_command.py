import pytest
from click.testing import CliRunner

from fieldpost.cli import main
from fieldpost.referee import replay


def selfplay(folder, words):
    return CliRunner().invoke(main, ["selfplay", "--out", str(folder), *words.split()])


def test_it_writes_a_record_that_replays_to_the_winner_that_it_counts(tmp_path):
    result = selfplay(tmp_path / "games", "--edition europe --seed 3 --allies random")
    assert "Axis (strong): 1 of 1 won\nAllies (random): 0 of 1 won\nRounds:" in result.stdout
    assert replay((tmp_path / "games" / "europe-3.txt").read_text()).position["winner"] == "Axis"


def test_a_game_that_is_stopped_is_undecided(tmp_path):
    result = selfplay(tmp_path, "--edition europe --axis random --allies random --max-rounds 1")
    assert "Undecided after round 1: 1" in result.stdout


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--edition revized", "Did you mean revised?"),
        ("--edition revised --options partisans", "has no option `partisans`"),
        ("--edition revised --players 4", "--players is for Allied"),
    ],
)
def test_a_wrong_call_is_explained(tmp_path, words, says):
    result = selfplay(tmp_path, words)
    assert (result.exit_code, says in result.stderr) == (2, True)
