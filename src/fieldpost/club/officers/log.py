from fieldpost.club.members.models import Member
from fieldpost.club.officers.models import Act


def record(officer: Member, what: str, *, reason: str = "", link: str = "") -> Act:
    """Call it in the transaction that does the deed. Every member can read the words."""
    return Act.objects.create(officer=officer, what=what, reason=reason, link=link)
