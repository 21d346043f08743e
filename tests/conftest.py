import os
from collections.abc import Iterator

import pytest

from tests.club.postgres import INITDB, Postgres
from tests.club.server import Club, Player


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # Once started, Playwright keeps an event loop running in this thread, and Django refuses to
    # use the database under one. So the browser's tests go last.
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


@pytest.fixture(scope="session")
def club(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Club]:
    """One real server for all tests that leave it running."""
    with Club(tmp_path_factory.mktemp("club") / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    if not INITDB:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def axis(club: Club) -> Player:
    return club.sign_up("Panzer")


@pytest.fixture(scope="session")
def allies(club: Club) -> Player:
    return club.sign_up("Spitfire")


@pytest.fixture(scope="session")
def compiled() -> None:
    """The odds' kernels are in their cache, so that no server spends a test's patience on them."""
    from fieldpost.club.calculator.process import Process

    process = Process(niceness=0)
    try:
        process.receive(seconds=900)
    finally:
        process.close()
