"""The odds in a real server, with its real processes."""

import os
import signal
from pathlib import Path

import pytest

from tests.club.calculator import chores
from tests.club.server import Club, eventually

SMALL = "/odds/?attacker={}+inf&defender=2+inf"
LARGE = "/odds/?attacker={}+inf&defender=200+inf"

pytestmark = pytest.mark.usefixtures("compiled")


def solvers_of(club):
    """Each with its parent, the background process."""
    living = chores.living()
    return {
        pid: parent
        for pid, (parent, command) in living.items()
        if "calculator.process" in command and living.get(parent, (0,))[0] == club.process.pid
    }


def answered(visitor, path):
    return eventually(lambda: visitor.http.get(path).status_code == 200, path)


@pytest.mark.costly
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_large_question_holds_up_nobody_and_no_process_outlives_the_server(tmp_path, how):
    with Club(tmp_path / "data") as club:
        player = club.sign_up("Solitaire")
        game = club.open_game(player, player)
        (ordinary,) = eventually(lambda: solvers_of(club), "the warm-up, unasked")
        answered(player, LARGE.format(300))
        solvers = solvers_of(club)
        (large,) = solvers.keys() - {ordinary}

        # Frozen, the large question is certain to be unfinished, however fast the computer.
        os.kill(large, signal.SIGSTOP)
        try:
            waiting = player.http.get(LARGE.format(301))
            assert waiting.status_code == 202
            assert "takes a little longer" in waiting.text
            assert 'http-equiv="refresh"' in waiting.text
            assert answered(player, SMALL.format(3))
            assert answered(club.visitor(), "/rules/")
            player.order(game, "Purchases: 8 inf")
            assert player.http.get(LARGE.format(301)).status_code == 202
        finally:
            os.kill(large, signal.SIGCONT)
        assert answered(player, LARGE.format(301))

        if (libraries := Path(f"/proc/{solvers[large]}/maps")).exists():
            assert "llvmlite" not in libraries.read_text()
            assert "llvmlite" in Path(f"/proc/{large}/maps").read_text()

        huge = player.http.get("/odds/?attacker=900+inf,30+ftr,30+bmb&defender=600+inf,1+aa")
        assert huge.is_success
        club.stop(how)
        eventually(lambda: not solvers.keys() & chores.living().keys(), "the processes to end")
    assert "Traceback" not in club.output
