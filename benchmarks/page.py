"""What a browser with an empty cache downloads to show a game."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from fieldpost.catalogue import EDITIONS
from tests.browser.conftest import FLAGS, NAMES
from tests.club.server import Club, Player


def transferred(browser: Browser, club: Club, player: Player, game: int) -> int:
    """Bytes on the wire, headers included, until the units are on the board."""
    window = browser.new_context(base_url=club.url)
    cookies = player.http.cookies.items()
    window.add_cookies([{"name": n, "value": v, "url": club.url} for n, v in cookies])
    page, requests = window.new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/games/{game}/")
    page.wait_for_selector("[data-stack]")
    sizes = [request.sizes() for request in requests]
    window.close()
    return sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)


def figures() -> Iterator[tuple[str, str]]:
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        yield "The game page", "not measured: Chromium is not on PATH"
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        Club(Path(folder, "data")) as club,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        player = club.sign_up("Benchmark")
        for name, edition in EDITIONS.items():
            game = club.open_game(player, player, edition=name)
            size = transferred(browser, club, player, game)
            yield f"The game page of {edition.title}, transferred", f"{size / 1000:.0f} KB"
