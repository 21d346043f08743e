"""Working a page with no mouse."""

from playwright.sync_api import Locator, Page, expect

MOST_TABS = 60
# Whether the control has the focus and, if not, on which side of the focus it lies.
WHERE = """control => control === document.activeElement ? "" :
  control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
    ? "Shift+Tab" : "Tab" """


def reach(control: Locator) -> None:
    """By Tab alone, and it must show that it has the focus."""
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if not (key := control.evaluate(WHERE)):
            assert control.evaluate("control => control.matches(':focus-visible')")
            return
        control.page.keyboard.press(key)
    raise AssertionError(f"{MOST_TABS} presses of Tab do not reach {control}.")


def use(control: Locator, key: str = "Enter") -> None:
    reach(control)
    control.page.keyboard.press(key)


def has_focus(page: Page) -> bool:
    """A page that has lost it sends the keyboard back to its start."""
    return page.evaluate("document.activeElement !== document.body")


class ByKeyboard:
    """For a `Board`, whose every press is then made with keys."""

    page: Page

    def press(self, control: Locator) -> None:
        assert has_focus(self.page)
        use(control)

    def skip_to_the_orders(self) -> None:
        self.page.keyboard.press("Tab")
        expect(self.page.get_by_role("link", name="Skip to the orders")).to_be_focused()
        self.page.keyboard.press("Enter")

    def find(self, typed: str) -> None:
        self.page.keyboard.type(f"/{typed}\n")
