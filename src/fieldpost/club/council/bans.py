"""A cheat's games count as never played. Everyone who was in one gets a single letter."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from fieldpost.club.council import farewells, membership
from fieldpost.club.games import results
from fieldpost.club.games.models import Game, Player
from fieldpost.club.ladders import ledger
from fieldpost.club.ladders.models import Entrant
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.rounds.models import Departure


@dataclass(frozen=True)
class Shift:
    entrant: Entrant
    before: int
    after: int

    @property
    def points(self) -> int:
        return self.after - self.before


@dataclass(frozen=True)
class Forecast:
    won: int
    lost: int
    stopped: int
    shifts: list[Shift]
    """For the cheat, and those who played with or against them."""
    bystanders: int
    """How many other ratings change, because later games are revalued."""


def foresee(cheat: Member) -> Forecast:
    decided = _decided(_games_of(cheat).filter(nulled=False))
    numbers = set(decided.values_list("pk", flat=True))
    players = set(Player.objects.filter(game__in=decided).values_list("member", flat=True))
    shifts, bystanders = [], 0
    for ladder in (entry.ladder for entry in cheat.entries.select_related("ladder")):
        ratings = ledger.ratings_without(ladder, numbers)
        for entrant in ladder.entrants.select_related("member").order_by("-rating"):
            after = ratings.get(entrant.pk, entrant.rating)
            if after != entrant.rating and entrant.member_id in players:
                shifts.append(Shift(entrant, entrant.rating, after))
            elif after != entrant.rating:
                bystanders += 1
    won = cheat.plays.filter(game__in=decided, side=F("game__winner")).count()
    stopped = farewells.unfinished(cheat).count()
    return Forecast(won, len(numbers) - won, stopped, shifts, bystanders)


def ban(cheat: Member) -> None:
    games = _games_of(cheat).filter(nulled=False)
    with _telling(cheat, _decided(games) | farewells.unfinished(cheat), "nulled"):
        membership.take_out(cheat, Standing.BANNED, lambda _: results.null(games, quietly=True))


def lift(member: Member, standing: Standing) -> None:
    cheats = Player.objects.filter(member__standing=Standing.BANNED).exclude(member=member)
    games = _games_of(member).filter(nulled=True).exclude(pk__in=cheats.values("game"))
    gone = Departure.objects.filter(member__standing=Standing.BANNED).exclude(member=member)
    games = games.exclude(pk__in=gone.values("game"))
    with _telling(member, _decided(games), "restored"):
        results.restore(games)
        membership.readmit(member, standing)


def _games_of(member: Member) -> QuerySet[Game]:
    return Game.objects.filter(
        Q(pk__in=member.plays.values("game")) | Q(pk__in=member.departures.values("game"))
    )


def _decided(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(stage=Game.Stage.FINISHED).exclude(winner="")


@contextmanager
def _telling(accused: Member, games: QuerySet[Game], letter: str) -> Iterator[None]:
    """Write to the other players of `games`, with their ratings before and after the block."""
    numbers = defaultdict(list)
    players = Player.objects.filter(game__in=games).exclude(member=accused)
    for player in players.select_related("member").order_by("game"):
        numbers[player.member].append(str(player.game_id))
    entrants = Entrant.objects.filter(
        member__in=list(numbers), ladder__in=accused.entries.values("ladder")
    )
    before = dict(entrants.values_list("pk", "rating"))
    yield
    shifts = defaultdict(list)
    for entrant in entrants.filter(pk__in=before).select_related("ladder"):
        shifts[entrant.member_id].append(Shift(entrant, before[entrant.pk], entrant.rating))
    for member, own in numbers.items():
        if not (member.is_barred or member.is_unclaimed):
            context = {"accused": accused, "games": own, "shifts": shifts[member.pk]}
            outbox.post(member, Kind.ESSENTIAL, f"council/mail/{letter}.txt", context)
