"""The system's Chromium, pointed at the `club` fixture's real server.

def test_a_spectator_sees_the_board(club, axis, allies, visit):
    game = club.open_game(axis, allies, ["low-luck"])
    allies.order(game, "Purchases: 8 inf")
    page = visit(f"/games/{game}/", phone=True)
"""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, sync_playwright

from tests.club.server import Club, Player

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else NAMES
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium: put it on PATH, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser: Browser, club: Club) -> Iterator[Callable[..., Page]]:
    """Open a path in a fresh window, as a player or a stranger.

    A script's error fails the test, and so does anything that the page's policy blocks.
    """
    windows: list[BrowserContext] = []
    faults: list[str] = []

    def note_blocked(message: ConsoleMessage) -> None:
        if re.search("Content.Security.Policy|Permissions.Policy", message.text):
            faults.append(message.text)

    def open_page(
        path: str, player: Player | None = None, *, phone: bool = False, **options: Any
    ) -> Page:
        window = browser.new_context(base_url=club.url, **(PHONE if phone else DESKTOP) | options)
        windows.append(window)
        if player:
            cookies = player.http.cookies.items()
            window.add_cookies([{"name": n, "value": v, "url": club.url} for n, v in cookies])
        # Heard for the window, so that tabs which a page opens count too.
        window.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
        window.on("console", note_blocked)
        page = window.new_page()
        page.goto(path)
        return page

    yield open_page
    for window in windows:
        window.close()
    assert not faults
