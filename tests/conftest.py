import gc
import os
from collections.abc import Iterator

import pytest
from django.conf import settings

from tests.club.postgres import INITDB, IS_UNDER_TEST, Postgres, shared
from tests.club.server import Club, Player

# Most of what the tests load stays for good, and the collector would go through it again and again.
gc.set_threshold(50_000, 10, 100)


def _belongs_to_this_run(test: pytest.Function) -> bool:
    """The run on PostgreSQL repeats only the tests to which the database can matter."""
    if test.get_closest_marker("postgresql"):
        return IS_UNDER_TEST
    if not IS_UNDER_TEST:
        return True
    if test.get_closest_marker("once") or "postgres" in test.fixturenames:
        return False
    return bool(
        {"db", "transactional_db", "club"} & set(test.fixturenames)
        or test.get_closest_marker("django_db")
        or hasattr(test.module, "Club")
    )


def pytest_itemcollected(item: pytest.Function) -> None:
    """The cases of a test differ in what they ask of the club, and hardly of its database."""
    is_a_later_case = hasattr(item, "callspec") and any(item.callspec.indices.values())
    if is_a_later_case and item.path.parent.name != "processes":
        item.add_marker("costly")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    config.hook.pytest_deselected(items=[item for item in items if not _belongs_to_this_run(item)])
    items[:] = filter(_belongs_to_this_run, items)
    # Once started, Playwright keeps an event loop running in this thread, and Django refuses to
    # use the database under one. So the browser's tests go last.
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


def pytest_collection_finish() -> None:
    gc.freeze()


@pytest.fixture(scope="session")
def club(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Club]:
    """One real server for all tests that leave it running."""
    with Club(tmp_path_factory.mktemp("club") / "data") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def postgres() -> Postgres:
    """For tests that choose their databases themselves, and so run only once."""
    _require_postgresql()
    return shared()


@pytest.fixture(scope="session", autouse=True)
def _database_under_test() -> None:
    if IS_UNDER_TEST:
        _require_postgresql()
        settings.DATABASES["default"]["PORT"] = shared().port


def _require_postgresql() -> None:
    if not INITDB:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")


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
        process.wait_until_warm(seconds=900)
    finally:
        process.close()
