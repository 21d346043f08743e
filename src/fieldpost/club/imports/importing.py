"""What officers do with an import: upload, answer, refer to another officer, confirm, discard."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.template.defaultfilters import pluralize
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.imports.models import Import, Upload
from fieldpost.club.imports.plan import Plan, footing, uncollected
from fieldpost.club.ladders import history
from fieldpost.club.ladders.history import KEEPERS
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_office
from fieldpost.club.members.models import Member
from fieldpost.club.officers.log import record
from fieldpost.refusal import Refusal

CHANGED = "The club or the answers have changed since that preview. Check this one, and confirm."


@transactions.alone()
def upload(officer: Member, ladder: Ladder, files: Sequence[tuple[str, bytes]]) -> Import:
    """Begin a draft, in place of any that this officer has for the ladder."""
    require_office(officer, *KEEPERS)
    ladder.imports.filter(officer=officer, done_at=None).delete()
    draft = ladder.imports.create(officer=officer)
    for name, content in files:
        draft.uploads.create(name=name, content=content, digest=sha256(content).hexdigest())
    return draft


def answer(officer: Member, draft: Import, answers: Mapping[str, str]) -> None:
    require_office(officer, *KEEPERS)
    Import.objects.filter(pk=draft.pk, done_at=None).update(answers={**draft.answers, **answers})


def discard(officer: Member, draft: Import) -> None:
    require_office(officer, *KEEPERS)
    Import.objects.filter(pk=draft.pk, done_at=None).delete()


def seconders(officer: Member, plan: Plan) -> list[Member]:
    """Those of whom one must confirm it in this officer's place. Nobody, if the officer may."""
    if not plan.concerns(officer):
        return []
    keepers = list(Member.objects.officers(*KEEPERS).exclude(pk=officer.pk))
    impartial = [keeper for keeper in keepers if not plan.concerns(keeper)]
    # Where every officer was on the old ladder, two of them must still have seen it.
    return impartial or (keepers if officer == plan.draft.officer else [])


def refer(officer: Member, draft: Import) -> list[Member]:
    require_office(officer, *KEEPERS)
    plan = Plan(draft)
    _require_ready(plan)
    if not (asked := seconders(officer, plan)):
        raise Refusal("import", "No other officer is needed: you can confirm this import.")
    with transactions.alone():
        if Import.objects.filter(pk=draft.pk, referred=False).update(referred=True):
            context = {"officer": officer, "draft": draft, "summary": summary(plan)}
            for keeper in asked:
                outbox.post(keeper, Kind.OFFICE, "imports/mail/referred.txt", context)
    return asked


@uncollected()
def confirm(officer: Member, draft: Import, fingerprint: str, *, invite: bool = False) -> None:
    """Import what the preview with this fingerprint showed: all of it, and once."""
    require_office(officer, *KEEPERS)
    plan = Plan(draft)  # This takes the longest, so it is done before anybody has to wait.
    _require_draft(draft)
    if plan.fingerprint != fingerprint:
        raise Refusal("import", CHANGED)
    _require_ready(plan)
    if others := seconders(officer, plan):
        names = " or ".join(map(str, others))
        raise Forbidden("own-matter", f"This import concerns you, so {names} must confirm it.")
    done, interests = summary(plan), _interests(officer, plan)
    try:
        with transactions.alone():
            ladder = Ladder.locked(draft.ladder_id)
            _require_draft(draft)
            if footing(ladder) != plan.footing:
                raise Refusal("import", CHANGED)
            _write(plan, done)
            what = f"imported {done} into the {ladder} ladder"
            record(officer, what, reason=interests, link=ladder.get_absolute_url())
            if invite:
                invited = [person.member for person in plan.addressed]
                context = {"officer": officer, "ladder": ladder}
                outbox.post_to_all(invited, Kind.ESSENTIAL, "imports/mail/invitation.txt", context)
    except IntegrityError:  # Somebody has just joined under one of the nicknames.
        raise Refusal("import", CHANGED) from None


def summary(plan: Plan) -> str:
    rated = {member.pk for member, _ in plan.openings if member.pk > 0}
    counts = {
        "new member{}": len(plan.newcomers),
        "rating{} for existing accounts": len(rated),
        "missing address{}": sum(not person.is_new for person in plan.addressed),
        "result{}": len(plan.results),
    }
    *most, last = [
        f"{count:,} {what.format(pluralize(count, 'es' if 'address' in what else 's'))}"
        for what, count in counts.items()
        if count
    ] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def _require_draft(draft: Import) -> None:
    if not Import.objects.filter(pk=draft.pk, done_at=None).exists():
        raise Refusal("imported", "This has been imported or discarded. Nothing more was added.")


def _require_ready(plan: Plan) -> None:
    if plan.faults:
        raise Refusal("import", "Mend the faults, and upload the files again.")
    if plan.questions.are_open:
        raise Refusal("import", "Answer the questions first.")
    if plan.is_empty:
        raise Refusal("import", "The ladder has all of this already, so there is nothing to add.")


def _interests(officer: Member, plan: Plan) -> str:
    """For the public log: who uploaded it, and what it does for any officer."""
    said = [] if officer == plan.draft.officer else [f"{plan.draft.officer} uploaded the files."]
    for party in filter(plan.concerns, Member.objects.officers().order_by("pk")):
        games, rating = plan.games_by_member[party.pk], plan.accounts[party.pk].rating
        was = plan.rating_of(party)
        said.append(
            f"It gives {party}, an officer, {games} result{pluralize(games)} and a rating of "
            f"{rating}{'' if was is None else f' in place of {was}'}."
        )
    if plan.concerns(officer):
        said.append("No officer without a part in it could confirm it.")
    return " ".join(said)


def _write(plan: Plan, done: str) -> None:
    for person in plan.addressed:
        if not person.is_new:
            Member.objects.filter(pk=person.member.pk).update(email=person.new_address)
    unusable = make_password(None)
    for member in plan.newcomers:
        member.pk, member.password = None, unusable
    Member.objects.bulk_create(plan.newcomers)
    history.enter(plan.ladder, dict(plan.openings), plan.matches, plan.settled)
    renamed = (p for p in plan.people if p.written.casefold() != p.member.nickname.casefold())
    aliases = {person.written.casefold(): person.member.pk for person in renamed}
    drafts = Import.objects.filter(pk=plan.draft.pk)
    drafts.update(done_at=timezone.now(), summary=done, aliases=aliases)
    Upload.objects.filter(draft=plan.draft).update(content=b"")
