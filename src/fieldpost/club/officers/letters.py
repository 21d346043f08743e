"""Telling officers that a matter waits for them."""

from collections.abc import Collection, Mapping

from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.outbox import post
from fieldpost.club.members.models import Member, Role


def tell(
    roles: Role | Collection[Role],
    template: str,
    context: Mapping[str, object],
    *,
    except_: Collection[Member] = (),
    topic: str = "",
) -> list[Member]:
    """Write to the holders of `roles` who are no party to the matter, and return them.

    If there are none, the administrators hear of it, even one who is a party: only they can
    appoint someone to decide. Their letter says so below the template's own words.
    """
    roles = [roles] if isinstance(roles, Role) else roles
    parties = [party.pk for party in except_]
    told = list(Member.objects.officers(*roles).exclude(pk__in=parties))
    if told:
        for officer in told:
            post(officer, Kind.OFFICE, template, context, topic=topic)
        return told

    administrators = list(Member.objects.officers(Role.ADMINISTRATOR))
    impartial = [member for member in administrators if member.pk not in parties]
    vacancy = {
        # A party learns that an officer is needed, but not what was said of them.
        "letter": template if impartial else None,
        "titles": " or ".join(role.label for role in roles or Role),
    }
    context = {**context, "vacancy": vacancy}
    for administrator in (told := impartial or administrators):
        post(administrator, Kind.OFFICE, "officers/mail/vacancy.txt", context, topic=topic)
    return told
