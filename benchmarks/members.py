"""A club of 10,000 members: a letter to all of them, and the search for duplicates."""

from collections.abc import Iterable

from benchmarks.club import milliseconds, run

MEMBERS = 10_000


def measure() -> Iterable[tuple[str, str]]:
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
    }.items()


if __name__ == "__main__":
    run(measure)
