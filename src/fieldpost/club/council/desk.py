"""What waits for an officer. Their own matters are never among it."""

from django.db.models import QuerySet

from fieldpost.club.clocks.forfeits import open_claims
from fieldpost.club.corrections.directing import open_cases
from fieldpost.club.council import inactivity, powers
from fieldpost.club.council.models import Report
from fieldpost.club.games.reported import open_disputes
from fieldpost.club.members.models import Member, Role
from fieldpost.club.tournaments.models import ORGANISERS, Pairing


def open_reports(officer: Member) -> QuerySet[Report]:
    return powers.reports_for(officer).filter(outcome="").order_by("pk")


def inactive_members(officer: Member) -> QuerySet[Member]:
    members = inactivity.noticed().exclude(pk=officer.pk)
    if officer.roles.isdisjoint(powers.KEEPERS):
        return members.none()
    return members if Role.ADMINISTRATOR in officer.roles else members.filter(offices=None)


def stuck_pairings(officer: Member) -> QuerySet[Pairing]:
    pairings = Pairing.objects.exclude(matter="").exclude(tournament__entries__member=officer)
    return pairings.none() if officer.roles.isdisjoint(ORGANISERS) else pairings.order_by("pk")


def count(officer: Member) -> int:
    """The matters in which somebody waits for an answer. Every page asks, so it is one query."""
    lists = (open_reports, open_disputes, open_claims, open_cases, stuck_pairings)
    first, *rest = (rows(officer).order_by().prefetch_related(None).values("pk") for rows in lists)
    return first.union(*rest, all=True).count()
