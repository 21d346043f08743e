"""A club of 10,000 members: a letter to all of them, and the search for duplicates.

It sets Django up on a data folder of its own, so run it alone: `python -m benchmarks.members`.
"""

import os
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import django
from django.core.management import call_command

from fieldpost.club.folder import DataFolder

MEMBERS = 10_000
RUNS = 11


def milliseconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = perf_counter()
        work()
        return (perf_counter() - start) * 1000

    return median(once() for _ in range(RUNS))


def measure() -> dict[str, float]:
    from django.test import Client
    from django.utils import timezone

    from fieldpost.club.mail import circulars, outbox
    from fieldpost.club.mail.kinds import Kind
    from fieldpost.club.members.models import Member, Role

    # One in fifty shares a mailbox with the member before.
    names = (f"m{n - 1}+again" if n % 50 == 1 else f"m{n}" for n in range(MEMBERS))
    moderator, *_ = Member.objects.bulk_create(
        Member(nickname=f"m{n}", email=f"{name}@example.org", last_login=timezone.now())
        for n, name in enumerate(names)
    )
    moderator.offices.create(role=Role.MODERATOR)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(moderator)

    def look_for_duplicates() -> None:
        assert "+again@example.org" in browser.get("/officers/duplicates/").text

    def write_to_all() -> None:
        outbox.post_to_all(Member.objects.invitable(), Kind.COUNCIL, "members/mail/welcome.txt", {})

    return {
        "The page of likely duplicates": milliseconds(look_for_duplicates),
        "Posting a letter to all members": milliseconds(write_to_all),
        f"The worker writing {circulars.BATCH} of them": milliseconds(circulars.write_next_batch),
    }


def main(measure: Callable[[], dict[str, float]]) -> None:
    with TemporaryDirectory() as data:
        folder = DataFolder(Path(data))
        folder.session_key.make()
        folder.signing_key.make()
        os.environ.update(FIELDPOST_DATA=data, DJANGO_SETTINGS_MODULE="fieldpost.club.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        for what, figure in measure().items():
            print(f"{what}: {figure:.0f} ms")


if __name__ == "__main__":
    main(measure)
