"""axe on the main pages. test_keyboard.py has the boards, and test_every_page.py all the rest."""

import pytest

from tests.browser import axe

pytestmark = pytest.mark.once

FOR_STRANGERS = ("/", "/accounts/signup/", "/odds/", "/nowhere/")
FOR_MEMBERS = (
    *("/", "/games/new/", "/ladders/revised/", "/dice/", "/board/", "/settings/"),
    *("/settings/tokens/", "/settings/data/erase/"),
)


def faults_by_path(page, paths):
    found = {}
    for path in paths:
        page.goto(path)
        found[path] = axe.faults(page)
    return {path: faults for path, faults in found.items() if faults}


def test_a_strangers_pages_on_a_desktop(visit):
    page = visit("about:blank")
    assert faults_by_path(page, FOR_STRANGERS) == {}
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert axe.faults(page)[0].startswith("critical button-name")


def test_a_members_pages_on_a_phone(axis, visit):
    assert faults_by_path(visit("about:blank", axis, phone=True), FOR_MEMBERS) == {}
