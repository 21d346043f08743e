"""Allied's game page, worked as a player works it. The deal is random, so tests look it up."""

import re
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page, expect

from tests.browser.board import Board
from tests.club.server import Player

SMALL_DESK = {"width": 1120, "height": 600}
"""It still opens on the whole world, and is cheaper to paint."""


def open_game(host: Player, *guests: Player, **settings: int) -> int:
    chosen = {f"setting-{name.replace('_', '-')}": value for name, value in settings.items()}
    terms = {"size": 1 + len(guests), "hours": 48, "entropy": "first words"}
    opened = host.submit("/games/new/allied/", **terms, **chosen)
    assert opened.is_redirect, opened.text
    address = opened.headers["location"]
    for guest in guests:
        assert guest.submit(address, f"{address}seats/join", entropy="more words").is_redirect
    return int(address.split("/")[2])


def state_of(player: Player, game: int) -> dict[str, Any]:
    return player.http.get(f"/games/{game}/rounds/state").raise_for_status().json()


def send(player: Player, game: int, **orders: Any) -> None:
    """As from another window."""
    round_ = state_of(player, game)["round"]
    player.post(f"/games/{game}/rounds/orders", round=round_, **orders).raise_for_status()


class Seat(Board):
    def __init__(
        self, visit: Callable[..., Page], game: int, player: Player, *, phone: bool = False
    ) -> None:
        window = {} if phone else {"viewport": SMALL_DESK}
        page = visit(f"/games/{game}/", player, phone=phone, reduced_motion="reduce", **window)
        super().__init__(page, touch=phone)
        self.game, self.player = game, player
        self.lines = self.panel.locator(".order-list li:not([data-new]) textarea")
        self.new_line = self.panel.get_by_label("Type an order")

    @property
    def view(self) -> dict[str, Any]:
        return state_of(self.player, self.game)["view"]

    def offers(self, **traits: Any) -> list[dict[str, Any]]:
        offered = (offer for some in self.view["offers"].values() for offer in some)
        return [offer for offer in offered if traits.items() <= offer.items()]

    def turn_to(self, tab: str) -> None:
        self.press(self.panel.get_by_role("navigation").get_by_role("button", name=tab))

    def click(self, name: str) -> None:
        """The button whose name begins so."""
        self.press(self.button(re.compile(f"^{re.escape(name)}")).first)

    def write(self, *lines: str) -> None:
        for line in lines:
            self.new_line.fill(line)

    def has_saved(self, *lines: str) -> None:
        expect(self.root).to_have_attribute("data-saved", "true")
        assert state_of(self.player, self.game)["draft"]["text"].splitlines() == list(lines)

    def ready(self, *, anyway: bool = False) -> None:
        self.press(self.button("Ready"))
        if anyway:
            self.press(self.dialog.get_by_role("button", name="Ready anyway"))

    def reaches(self, round_: int) -> None:
        expect(self.root).to_have_attribute("data-round", str(round_))
