from django import template

from fieldpost.club.council import desk, powers
from fieldpost.club.members.models import Member, Role

register = template.Library()


@register.simple_tag
def matters_waiting(user: object) -> int:
    if not (isinstance(user, Member) and user.holds_office and user.roles):
        return 0
    return desk.count(user)


@register.filter
def keeps_records(user: Member) -> bool:
    return user.holds_office and not user.roles.isdisjoint(powers.JUDGES_OF_CHEATING)


@register.inclusion_tag("council/powers.html")
def powers_of_officers() -> dict[str, object]:
    return {"rows": [(deed, [r.label for r in Role if r in roles]) for deed, roles in powers.TABLE]}


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, name: str, number: int) -> str:
    query = context["request"].GET.copy()
    query[name] = number
    return f"?{query.urlencode()}#{name}"
