"""The game page, worked as a player works it: by mouse or by finger, and never by its insides."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playwright.sync_api import ConsoleMessage, Locator, Page, expect

from tests.club.server import Player

expect.set_options(timeout=30_000)

MARGIN = 60
PAN_PIXELS = 140


class Board:
    def __init__(self, page: Page, *, touch: bool = False) -> None:
        self.page, self.touch = page, touch
        self.root = page.locator("#board")
        self.panel = page.get_by_role("complementary", name="Orders")
        self.title = self.panel.get_by_role("heading", level=2)
        self.primary = self.panel.locator(".panel-foot .primary")
        self.outcome = self.panel.locator(".outcome p")
        self.dialog = page.locator("dialog")
        self.chooser = page.locator("#chooser")
        self.errors: list[str] = []
        page.on("console", self._note)
        expect(self.title).to_be_visible()

    @classmethod
    def open(
        cls, visit: Callable[..., Page], game: int, player: Player | None, *, phone: bool = False
    ) -> "Board":
        return cls(
            visit(f"/games/{game}/", player, phone=phone, reduced_motion="reduce"), touch=phone
        )

    @property
    def step(self) -> str:
        return self.root.get_attribute("data-step") or ""

    @property
    def has_the_move(self) -> bool:
        return self.panel.get_by_text("Your move", exact=True).is_visible()

    def button(self, name: str | re.Pattern[str]) -> Locator:
        return self.panel.get_by_role("button", name=name, exact=True)

    def spot(self, space: str) -> Locator:
        return self.page.locator(f'[data-spot="{space}"]')

    def counter(self, space: str, kind: str, power: str = "", *, movable: bool = False) -> Locator:
        marks = f'[data-power="{power}"]' * bool(power) + "[data-movable]" * movable
        return self.page.locator(f'[data-stack][data-in="{space}"][data-kind="{kind}"]{marks}')

    def cash(self, power: str) -> Locator:
        return self.page.locator(f'.money[data-power="{power}"] b')

    def income(self, power: str) -> Locator:
        return self.page.locator(f'.money[data-power="{power}"] small')

    def press(self, control: Locator) -> None:
        if self.touch:
            control.tap()
        else:
            control.click()

    @contextmanager
    def ordering(self) -> Iterator[None]:
        """Wait for the club to accept what is done inside."""
        before = self.step
        yield
        expect(self.root).not_to_have_attribute("data-step", before)

    def order(self, name: str | re.Pattern[str]) -> None:
        with self.ordering():
            self.press(self.button(name))

    def catch_up(self, other: "Board") -> None:
        expect(self.root).to_have_attribute("data-step", other.step)

    def bring_into_view(self, thing: Locator) -> Locator:
        """Pan with the arrow keys until it is clear of the edges and the panel."""
        window = self.page.locator(".map")
        for _ in range(3):
            free, box = self.page.locator("#over-map").bounding_box(), thing.bounding_box()
            for axis, size, keys in (("x", "width", "Right Left"), ("y", "height", "Down Up")):
                off = box[axis] + box[size] / 2 - free[axis] - free[size] / 2
                if abs(off) > free[size] / 2 - MARGIN:
                    for _ in range(round(abs(off) / PAN_PIXELS)):
                        window.press("Arrow" + keys.split()[off < 0])
            if thing.bounding_box() == box:
                break
        return thing

    def choose(self, space: str) -> None:
        self.press(self.bring_into_view(self.spot(space)))

    def pick(self, space: str, **army: int) -> None:
        for kind, count in army.items():
            counter = self.bring_into_view(self.counter(space, kind, movable=True).first)
            for picked in range(1, count + 1):
                self.press(counter)
                expect(counter).to_have_attribute("data-selected", str(picked))

    def move(self, origin: str, destination: str, how: str = "", **army: int) -> None:
        """`how` is the chooser's line, where the destination has several."""
        self.pick(origin, **army)
        with self.ordering():
            self.choose(destination)
            if how:
                self.press(self.chooser.get_by_role("button", name=how).first)

    def buy(self, **army: int) -> None:
        for name, count in army.items():
            for _ in range(count):
                self.press(self.button(f"More: {name.capitalize()}"))
        self.order(re.compile(r"^Buy "))

    def place(self, name: str, space: str) -> None:
        """As many of a kind as fit."""
        self.press(self.button(name))
        self.press(self.button("As many as fit"))
        with self.ordering():
            self.choose(space)

    def go_on(self) -> None:
        with self.ordering():
            self.press(self.primary)

    def go_on_anyway(self) -> None:
        self.press(self.primary)
        with self.ordering():
            self.press(self.dialog.get_by_role("button", name="Go on anyway"))

    def close_results(self) -> None:
        if self.button("Continue to non-combat moves").is_visible():
            self.go_on()
        elif self.outcome.count():
            self.press(self.primary)

    def land_aircraft(self) -> None:
        """Send whatever has survived to the first place that it is offered."""
        airborne = self.panel.locator('[data-key="Still in the air"]').get_by_role("button")
        while airborne.count():
            self.press(airborne.first)
            places = self.panel.get_by_role("group", name="Destinations").get_by_role("button")
            chooser = self.page.locator("#chooser .place")
            before = self.step
            with self.ordering():
                self.press(places.first)
                moved = self.page.locator(f'#board:not([data-step="{before}"])')
                expect(chooser.or_(moved).first).to_be_visible()
                if chooser.count():
                    self.press(chooser.first)

    def type(self, orders: str) -> None:
        self.press(self.button("Type"))
        self.panel.get_by_label("Typed orders").fill(orders)
        self.press(self.button("Send orders"))

    def _note(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(message.text)


def fight(attacker: Board, defender: Board) -> None:
    """Take the primary choice on both pages until the battle under way has a result."""
    while True:
        defender.catch_up(attacker)
        if attacker.outcome.count():
            return
        mover, other = (attacker, defender) if attacker.has_the_move else (defender, attacker)
        mover.go_on()
        other.catch_up(mover)
