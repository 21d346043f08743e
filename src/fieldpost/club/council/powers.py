"""Which officer may decide what, and about whom."""

from django.db.models import Q, QuerySet

from fieldpost.club.council.models import Deed, Offence, Report
from fieldpost.club.members.access import Forbidden, require_office
from fieldpost.club.members.models import Member, Role
from fieldpost.club.talk import moderation

KEEPERS = moderation.ROLES
"""Those who keep order on the board keep it in the club."""
JUDGES_OF_CHEATING = (*KEEPERS, Role.COMMANDER)

ROLES: dict[Deed, tuple[Role, ...]] = {
    Deed.WARN: KEEPERS,
    Deed.MUTE: KEEPERS,
    Deed.DISMISS: KEEPERS,
    Deed.BAN: JUDGES_OF_CHEATING,
    Deed.RETIRE: KEEPERS,
    Deed.UNMUTE: KEEPERS,
    Deed.REINSTATE: (Role.ADMINISTRATOR,),
    Deed.UNBAN: (Role.ADMINISTRATOR,),
}
CLOSINGS = (Deed.REJECT, Deed.SETTLE)
PENALTIES = (Deed.WARN, Deed.MUTE, Deed.DISMISS, Deed.BAN)

TABLE = (
    ("Hear a report of cheating, and ban a cheat", JUDGES_OF_CHEATING),
    ("Hear any other report", KEEPERS),
    ("Warn, mute or dismiss a member, and lift a mute", KEEPERS),
    ("Retire an account after 90 days without activity", KEEPERS),
    ("Strike an abusive proposal", KEEPERS),
    ("Do more to an officer than warn them", (Role.ADMINISTRATOR,)),
    ("Reinstate a dismissed member, and lift a ban", ROLES[Deed.UNBAN]),
)


def hearers(offence: str) -> tuple[Role, ...]:
    return JUDGES_OF_CHEATING if offence == Offence.CHEATING else KEEPERS


def _with_party(member: Member) -> Q:
    seated = Q(game__in=member.plays.values("game")) | Q(game__in=member.departures.values("game"))
    return Q(reporter=member) | Q(member=member) | seated


def reports_for(officer: Member) -> QuerySet[Report]:
    """All that this officer may read and decide."""
    offences = [offence for offence in Offence if not officer.roles.isdisjoint(hearers(offence))]
    return Report.objects.filter(offence__in=offences).exclude(_with_party(officer))


def require_hearer(officer: Member, report: Report) -> None:
    require_office(officer, *hearers(report.offence), parties=report.parties)


def require_power(officer: Member, deed: Deed, member: Member, report: Report | None) -> None:
    require_office(officer, *ROLES[deed], parties=[member])
    if report:
        require_hearer(officer, report)
    elif deed in PENALTIES:
        # Or a party could decide a report by acting as if there were none.
        waiting = Report.objects.filter(_with_party(officer), member=member, outcome="")
        require_office(officer, *ROLES[deed], parties=[officer] if waiting.exists() else [])
    # Or one officer could silence the colleagues who would judge them.
    if deed != Deed.WARN and Role.ADMINISTRATOR not in officer.roles and member.offices.exists():
        message = f"{member} is an officer. To do more than warn one takes an Administrator."
        raise Forbidden("officer", message)
