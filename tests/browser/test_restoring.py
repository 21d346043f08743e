"""Pages that stay open while their club is lost and restored."""

import pytest
from playwright.sync_api import expect

from tests.browser import allied
from tests.browser.board import Board
from tests.club.renewals.test_restoring import RESEARCH, fieldpost
from tests.club.server import Club

pytestmark = [pytest.mark.slow, pytest.mark.once]


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "data") as running:
        yield running


def test_open_pages_forget_the_lost_play(club, visit, tmp_path):
    players = [club.sign_up(name) for name in ("Panzer", "Katyusha", "Malte")]
    player, backup = players[0], tmp_path / "backup"
    game, rounds = club.open_game(player, player), allied.open_game(*players)
    fieldpost("backup", "--data", club.data, backup, env=club.environment)
    player.order(game, RESEARCH)
    for one in players:
        allied.send(one, rounds, ready=True)
    board, seat = Board.open(visit, game, player), visit(f"/games/{rounds}/", player)
    expect(board.cash("USSR")).to_have_text("14")
    expect(seat.locator("#board")).to_contain_text("Round 1")

    club.stop()
    club.data.rename(tmp_path / "lost")
    fieldpost("restore", "--data", club.data, backup, env=club.environment)
    club.start()

    expect(board.cash("USSR")).to_have_text("24", timeout=60_000)
    board.button("History").click()
    expect(board.panel.get_by_text("restored from a backup")).to_be_visible()
    expect(board.panel.get_by_text("rockets")).to_have_count(0)
    expect(seat.locator("#board")).to_contain_text("Round 0", timeout=60_000)
