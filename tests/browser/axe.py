"""axe-core's verdict on a page, and a walk over one page of each kind that links lead to."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import Page

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ impact, html, any }) =>
      `${impact} ${id}: ${html.slice(0, 160)} ${any[0]?.message ?? ""}`));
}"""
NO_PAGE = re.compile(r"\.\w{3,10}$")


@cache
def source() -> str:
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("These tests need axe-core: run `npm ci`.")
    return AXE.read_text()


def faults(page: Page) -> list[str]:
    """Of any weight, and with them a page that is wider than its window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    spare = page.viewport_size["width"] - page.evaluate("document.documentElement.scrollWidth")
    return page.evaluate(RUN) + [f"{-spare} pixels too wide"] * (spare < 0)


def walk(page: Page, seen: set[object], *starts: str) -> Iterator[str]:
    """Opens each path that it gives. `seen` holds the views that need no further visit."""
    waiting = list(starts)
    while waiting:
        answer = page.goto(path := waiting.pop(0))
        assert answer.status < 404, path
        page.locator("#loading").wait_for(state="detached")
        yield path
        for link in page.eval_on_selector_all("a[href^='/']", "all => all.map(a => a.href)"):
            target = urlsplit(link).path
            if not NO_PAGE.search(target) and (view := resolve(target).func) not in seen:
                seen.add(view)
                waiting.append(target)
