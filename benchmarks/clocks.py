"""The worker's idle polls in a club with 10,000 running games."""

from collections.abc import Iterable

from benchmarks.club import milliseconds, run

GAMES = 10_000


def measure() -> Iterable[tuple[str, str]]:
    from django.utils import timezone

    from fieldpost.club.clocks import jobs, waits
    from fieldpost.club.clocks.models import Wait
    from fieldpost.club.games.models import Game, Player
    from fieldpost.club.members.models import Member
    from fieldpost.club.worker import JOBS

    now = timezone.now()
    members = Member.objects.bulk_create(Member(nickname=f"m{n}") for n in range(GAMES))
    games = Game.objects.bulk_create(
        Game(edition="revised", stage=Game.Stage.RUNNING, started_at=now) for _ in members
    )
    Player.objects.bulk_create(
        Player(game=game, member=members[n - team], team=team, waiting_since=now if team else None)
        for n, game in enumerate(games)
        for team in (0, 1)
    )
    due_at = now + waits.SOONEST_REMINDER
    Wait.objects.bulk_create(
        Wait(game=game, team=1, began_at=now, silent_since=now, due_at=due_at) for game in games
    )
    return {
        f"`{job.work.__name__}`, every {job.every:g} s": milliseconds(job.work)
        for job in JOBS
        if job.work.__module__ == jobs.__name__
    }.items()


if __name__ == "__main__":
    run(measure)
