from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from fieldpost import proof
from tests.browser.board import Board
from tests.club.letters import link_in

pytestmark = pytest.mark.slow


def test_a_take_back_from_the_board_to_the_history(club, axis, allies, visit):
    game = club.open_game(axis, allies)
    allies.order(game, "Purchases: 8 inf\nPlacing: 8 inf in Russia\nDone")

    asker = visit(f"/games/{game}/", allies)
    Board(asker).button("Game").click()
    asker.get_by_role("link", name="Corrections").click()
    asker.get_by_label("8 inf in Russia").check()
    asker.get_by_label("Why?").fill("Half were for the Caucasus.")
    asker.get_by_role("button", name="See what would change").click()
    expect(asker.get_by_role("row", name="Still to place for USSR")).to_contain_text("8 inf")
    asker.get_by_role("button", name="Propose it").click()
    expect(asker.get_by_text("Waiting for the players")).to_be_visible()

    other = visit(link_in(club.mail_to(axis, "proposes a correction")), axis, phone=True)
    other.get_by_role("button", name="Agree").tap()
    expect(other.get_by_text("The correction is made.")).to_be_visible()

    asker.goto(f"/games/{game}/")
    Board(asker).button("History").click()
    expect(asker.get_by_text("Half were for the Caucasus.").last).to_be_visible()

    # Eight answers at once make the next one once.
    asker.goto(f"/games/{game}/corrections/")
    asker.get_by_label("End of purchases").check()
    asker.get_by_label("Why?").fill("Tanks, rather.")
    asker.get_by_role("button", name="See what would change").click()
    asker.get_by_role("button", name="Propose it").click()
    expect(asker.get_by_text("Waiting for the players")).to_be_visible()
    case = asker.url
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda _: axis.submit(case, deed="agree"), range(8)))
    assert {answer.status_code for answer in answers} <= {200, 302}
    assert len(proof.verify(axis.http.get(f"/games/{game}/record.txt").text).corrections) == 2
