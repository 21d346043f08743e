"""The only code that changes a member's presets."""

from collections.abc import Sequence

from fieldpost.club import transactions
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.presets.models import NAME_LENGTH, Preset
from fieldpost.house_rules.presets import SHIPPED
from fieldpost.refusal import Refusal

MOST_PRESETS = 30


def presets_for(member: Member) -> dict[str, Sequence[str]]:
    """The shipped ones, and then the member's own."""
    return {**SHIPPED, **{one.name: one.options for one in member.presets.all()}}


@transactions.alone()
def save(member: Member, name: str, options: Sequence[str]) -> Preset:
    """It replaces the member's preset of that name."""
    name = _checked(member, name)
    if not options:
        raise Refusal("preset", "Tick the house rules that the preset is to have.")
    preset = _called(member, name) or Preset(member=member)
    if not preset.pk and member.presets.count() >= MOST_PRESETS:
        raise Refusal("limit", f"You have {MOST_PRESETS} presets. Delete or replace one.")
    preset.name, preset.options = name, list(options)
    preset.save()
    return preset


@transactions.alone()
def rename(preset: Preset, name: str) -> None:
    name = _checked(preset.member, name)
    if _called(preset.member, name) not in (None, preset):
        raise Refusal("preset", f"Another of your presets is called “{name}”.")
    Preset.objects.filter(pk=preset.pk).update(name=name)


def _checked(member: Member, name: str) -> str:
    """It also holds the member's row, so that two windows cannot take one name."""
    require_standing(Member.objects.select_for_update().get(pk=member.pk))
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LENGTH or not name.isprintable():
        raise Refusal("preset", f"Give the preset a name of up to {NAME_LENGTH} characters.")
    if name.casefold() in map(str.casefold, SHIPPED):
        raise Refusal("preset", f"“{name}” comes with the club. Choose another name.")
    return name


def _called(member: Member, name: str) -> Preset | None:
    own = member.presets.all()
    return next((preset for preset in own if preset.name.casefold() == name.casefold()), None)
