"""Any member may propose a rule. It passes with a majority of those who vote within 14 days."""

from datetime import timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.council import powers
from fieldpost.club.council.models import Proposal, Vote
from fieldpost.club.council.sanctions import tidy_reason
from fieldpost.club.guards import TooOften
from fieldpost.club.ladders import administration, matches, rule_sets
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.mail import outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.access import Forbidden, require_office, require_standing, require_voice
from fieldpost.club.members.models import Member, Standing
from fieldpost.club.officers.log import record
from fieldpost.club.talk import moderation, posting
from fieldpost.club.talk.voice import take_turn
from fieldpost.refusal import Refusal

VOTING = timedelta(days=14)
MOST_AT_A_TIME = 3
"""Withdrawn ones count, since each was a letter to every member."""

Stage = Proposal.Stage


@transactions.alone()
def propose(
    proposer: Member,
    title: str,
    text: str,
    ladder: Ladder | None = None,
    setting: str = "",
    value: str = "",
) -> Proposal:
    proposer, now = take_turn(proposer), timezone.now()
    require_voice(proposer)
    value = _new_value(ladder, setting, value) if ladder else ""
    topic = posting.open_discussion(proposer, title, text, link="")
    recent = Proposal.objects.filter(proposer=proposer, closes_at__gt=now)
    if twin := recent.filter(stage=Stage.OPEN, topic__title=topic.title).first():
        raise Refusal("duplicate", f"You have proposed this already, as proposal {twin.pk}.")
    if recent.count() >= MOST_AT_A_TIME:
        wait = recent.earliest("closes_at").closes_at - now
        message = f"The limit is {MOST_AT_A_TIME} proposals in {VOTING.days} days."
        raise TooOften(message, ceil(wait.total_seconds()))
    proposal = Proposal.objects.create(
        proposer=proposer,
        topic=topic,
        ladder=ladder,
        setting=setting if ladder else "",
        value=value,
        opened_at=now,
        closes_at=now + VOTING,
    )
    topic.proposal_link = proposal.get_absolute_url()
    topic.save()
    _tell(Member.objects.invitable(), "proposed", proposal, topic=proposal.mail_topic)
    return proposal


@transactions.alone()
def vote(number: int, member: Member, *, in_favour: bool) -> None:
    require_standing(member)
    _while_open(number).votes.update_or_create(member=member, defaults={"in_favour": in_favour})


def counted_votes(proposal: Proposal) -> QuerySet[Vote]:
    return proposal.votes.filter(member__is_active=True, member__standing=Standing.ACTIVE)


@transactions.alone()
def withdraw(number: int, member: Member) -> None:
    require_standing(member)
    proposal = _while_open(number)
    if member != proposal.proposer:
        raise Forbidden("not-yours", f"Only {proposal.proposer} can withdraw this proposal.")
    _cut_short(proposal, Stage.WITHDRAWN)


def withdraw_those_of(member: Member) -> None:
    for proposal in Proposal.objects.select_for_update().filter(proposer=member, stage=Stage.OPEN):
        _cut_short(proposal, Stage.WITHDRAWN)


def check_striker(officer: Member, proposal: Proposal) -> None:
    require_office(officer, *powers.KEEPERS, parties=[proposal.proposer])


@transactions.alone()
def strike(number: int, officer: Member, reason: str) -> None:
    """End an abusive proposal, and hide its words."""
    proposal = _while_open(number)
    check_striker(officer, proposal)
    proposal.note = reason = tidy_reason(reason)
    moderation.set_post_hidden(officer, proposal.topic.posts.get(number=1), True, reason)
    moderation.change_topic(officer, proposal.topic, "lock", reason)
    what = f"struck proposal {number}, by {proposal.proposer}"
    record(officer, what, reason=reason, link=proposal.get_absolute_url())
    _cut_short(proposal, Stage.STRUCK)
    outbox.post(proposal.proposer, Kind.ESSENTIAL, "council/mail/ended.txt", {"proposal": proposal})


def due() -> QuerySet[Proposal]:
    """In the order of their deadlines, so that the later of two changes prevails."""
    waiting = Proposal.objects.filter(stage=Stage.OPEN, closes_at__lte=timezone.now())
    return waiting.order_by("closes_at", "pk")


@transactions.alone()
def close(number: int) -> None:
    if not (proposal := due().select_for_update().filter(pk=number).first()):
        return
    votes = list(counted_votes(proposal).values_list("in_favour", flat=True))
    proposal.ayes, proposal.noes = votes.count(True), votes.count(False)
    proposal.stage = Stage.PASSED if proposal.ayes > proposal.noes else Stage.FAILED
    if proposal.stage == Stage.PASSED and proposal.ladder:
        why = f"{proposal}, passed by {proposal.ayes} to {proposal.noes}"
        try:
            administration.change_setting(
                proposal.ladder, proposal.setting, proposal.value, reason=why
            )
        except Refusal as refusal:
            proposal.stage, proposal.note = Stage.LAPSED, refusal.message
    proposal.save()
    outbox.withdraw(proposal.mail_topic)
    _tell(Member.objects.invitable(), "closed", proposal)


def _new_value(ladder: Ladder, setting: str, text: str) -> str:
    ladder = Ladder.objects.get(pk=ladder.pk)
    matches.require_open(ladder)
    value = administration.check_setting(ladder, setting, text)
    written = rule_sets.write(value)
    if value == ladder.rules[setting]:
        raise Refusal("setting", f"“{ladder.settings[setting].label}” is {written} already.")
    return written


def _while_open(number: int) -> Proposal:
    proposal = Proposal.objects.select_for_update().get(pk=number)
    if not proposal.takes_votes:
        ended_early = proposal.stage in (Stage.WITHDRAWN, Stage.STRUCK)
        fate = (
            f"was {proposal.stage}" if ended_early else f"is closed: its {VOTING.days} days are up"
        )
        raise Refusal("closed", f"{proposal} {fate}.")
    return proposal


def _cut_short(proposal: Proposal, stage: Proposal.Stage) -> None:
    proposal.stage = stage
    proposal.save()
    outbox.withdraw(proposal.mail_topic)
    voters = proposal.votes.exclude(member=proposal.proposer).values("member")
    # The administrators' list of letters is not to show who voted.
    _tell(Member.objects.filter(pk__in=voters), "ended", proposal, topic="private vote")


def _tell(members: QuerySet[Member], letter: str, proposal: Proposal, topic: str = "") -> None:
    template = f"council/mail/{letter}.txt"
    outbox.post_to_all(members, Kind.COUNCIL, template, {"proposal": proposal}, topic=topic)
