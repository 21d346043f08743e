"""Erasing a member. Their row stays, nameless, so that others' games and ratings stand."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from functools import partial

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.corrections import making
from fieldpost.club.corrections.models import Case
from fieldpost.club.council import farewells, membership, proposals
from fieldpost.club.council.models import Proposal, Report
from fieldpost.club.games.models import LogEntry, Submission
from fieldpost.club.mail.models import Letter
from fieldpost.club.members import addresses, nicknames
from fieldpost.club.members.access import require_office
from fieldpost.club.members.models import BARRED, Member, Role, Standing
from fieldpost.club.officers.appointing import require_successor
from fieldpost.club.officers.duplicates import likeness
from fieldpost.club.officers.log import record
from fieldpost.club.officers.models import Act
from fieldpost.club.privacy import mentions
from fieldpost.club.privacy.exporting import games_of
from fieldpost.club.privacy.holdings import HOLDINGS
from fieldpost.club.privacy.names import Names, addresses_of, aliases_of, is_distinctive, renamings
from fieldpost.club.rolls import fighting
from fieldpost.club.rolls import letters as dice_letters
from fieldpost.club.rolls.models import Battle, Roll
from fieldpost.club.rounds.models import Desk
from fieldpost.club.talk import letters as talk_letters
from fieldpost.club.talk.models import Channel, Listener, Post, Reader, Remark, Topic, Wording
from fieldpost.club.talk.voice import take_turn
from fieldpost.refusal import Refusal

ERASED = "(erased)"
SIGNED_WORDS = ("turn", "purpose", "forces", "orders", "entropy")


@transactions.alone()
def erase_for(officer: Member, member: Member) -> None:
    """At the request of someone who cannot sign in to do it."""
    require_office(officer, Role.ADMINISTRATOR, parties=[member])
    member = take_turn(member)
    if member.last_login and not member.is_barred:
        raise Refusal("can-sign-in", f"{member} can sign in, so only they can erase their details.")
    member = erase(member)
    record(officer, f"erased the personal details of {member}", link=member.get_absolute_url())


@transactions.alone()
def erase(member: Member) -> Member:
    member = take_turn(member)
    if member.erased_at:
        raise Refusal("erased", "These details have been erased already.")
    require_successor(member)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete = ON")
    former, own_addresses = list(renamings(member)), addresses_of(member)
    called = {name for name, _ in former} | aliases_of(member)
    names = Names([name for name in called if is_distinctive(name, member)], own_addresses)
    present, joined_at = member.nickname, member.joined_at
    offices = sorted(role.label for role in member.roles)
    mentions.in_allied_orders(Names([present]), member)
    mentions.in_imports(Names(called, own_addresses), member)
    mentions.withdraw_quoting(Names([present]), _words_of(member))
    _mark_addresses(member, own_addresses)

    # Before they leave, so that the notes and letters about it never have the nickname.
    _blank_account(member)
    membership.depart(
        member, Standing(member.standing) if member.standing in BARRED else Standing.LEFT
    )
    if offices:
        record(member, f"left the club, and so stepped down as {' and '.join(offices)}")
    proposals.withdraw_those_of(member)
    _leave_battles(member)

    _erase_talk(member)
    _erase_rows(member)
    Letter.objects.filter(recipient__in=own_addresses).delete()
    mentions.in_sessions(Names([], own_addresses), member)
    _rename_in_the_log(member, former)
    _rename_in_notes(member, present, joined_at)
    mentions.in_prose(names, member.nickname)
    mentions.in_orders(names, member.nickname, games_of(member))
    mentions.in_letters(names, member.nickname)
    _retell_corrections(member, names)
    return member


def rolls_that_name(member: Member) -> int:
    """Their dice follow from their words, so these cannot change."""
    names = Names([member.nickname])
    rolls = Roll.objects.filter(book__members=member).values_list(*SIGNED_WORDS)
    return sum(names.are_in(" ".join(words)) for words in rolls.iterator())


def _words_of(member: Member) -> Iterator[str]:
    for holding in HOLDINGS:
        for column in holding.words.split():
            yield from holding.rows(member).values_list(column, flat=True)


def _mark_addresses(member: Member, own: Collection[str]) -> None:
    if membership.may_stay_barred(member):
        exact = [addresses.mark(member.email)] if member.email else []
        for digest in (*exact, *map(likeness, own)):
            member.address_marks.get_or_create(digest=digest)


def _blank_account(member: Member) -> None:
    now = timezone.now()
    blank = Member(pk=member.pk, nickname=nicknames.of_erased(member), standing=member.standing)
    blank.is_active, blank.erased_at = False, now
    blank.last_login = now  # Without one, it would be an account that waits to be claimed.
    blank.set_unusable_password()
    blank.save()
    member.refresh_from_db()


def _leave_battles(member: Member) -> None:
    """With no defender left, the attacker enters the defence's answers too."""
    for battle in Battle.objects.filter(defenders=member).exclude(waits_for=""):
        battle.defenders.remove(member)
        dice_letters.call_deciders(battle, fighting.deciders(battle))


def _erase_talk(member: Member) -> None:
    """Rows stay, so that replies keep their numbers. A rule that was passed keeps its wording."""
    passed = Proposal.objects.filter(stage=Proposal.Stage.PASSED).values("topic")
    posts = Post.objects.filter(author=member)
    posts.exclude(topic__in=passed, number=1).update(text=ERASED)
    Topic.objects.filter(author=member).exclude(pk__in=passed).update(title=ERASED)
    Wording.objects.filter(post__author=member).delete()
    # An open report keeps its evidence, or erasing would be a way to be rid of it.
    decided = Report.objects.filter(member=member).exclude(outcome="")
    decided.exclude(quotation="").update(quotation=ERASED)
    for reader in Reader.objects.filter(topic__in=posts.values("topic"), told_of__gt=0):
        talk_letters.withdraw(reader)

    remarks = Remark.objects.filter(author=member)
    remarks.update(text=ERASED)
    Channel.objects.filter(game__in=games_of(member)).update(revision=F("revision") + 1)
    for listener in Listener.objects.filter(channel__in=remarks.values("channel")):
        talk_letters.recall(listener, remarks.filter(channel=listener.channel_id).latest("number"))


def _erase_rows(member: Member) -> None:
    for holding in HOLDINGS:
        rows = holding.rows(member)
        if holding.goes:
            rows.delete()
        for column in holding.words.split():
            rows.exclude(**{column: ""}).update(**{column: ERASED})
    Submission.objects.filter(member=member).update(text="", notes=[], refusal=None, remainder=None)
    Desk.objects.filter(player__member=member).update(text="", reading="")
    # Partners who play on keep the time that these took off their team's clock.
    if not farewells.unfinished(member).exists():
        member.absences.all().delete()


def _rename_in_the_log(member: Member, former: list[tuple[str, Q]]) -> None:
    """Where the club put a nickname, it goes even if it is a common word."""
    stand_in = member.nickname
    for name, theirs in former:
        for act in Act.objects.filter(theirs):
            if act.what.startswith("renamed "):
                act.what = f"renamed {stand_in}"
            act.what = re.sub(rf"(?<= ){re.escape(name)}(?![^ ,])", stand_in, act.what, count=1)
            act.link = member.get_absolute_url()
            act.save()


def _rename_in_notes(member: Member, name: str, joined_at: datetime) -> None:
    leads = "^appointed |^removed |, by |won by (?:.* and )?"
    named = re.compile(rf"({leads}){re.escape(name)}(?= as | and |$)")
    acts = Act.objects.filter(what__contains=name, done_at__gte=joined_at)
    mentions.rewrite(acts, "what", partial(named.sub, rf"\g<1>{member}"))
    notes = games_of(member).filter(ending_note__startswith=f"{name} is ")
    mentions.rewrite(notes, "ending_note", lambda note: note.replace(name, str(member), 1))


def _retell_corrections(member: Member, names: Names) -> None:
    cases = Case.objects.exclude(made_as=None)
    naming = LogEntry.objects.filter(
        names.perhaps_in("body"), game=OuterRef("game"), number=OuterRef("made_as")
    )
    for case in cases.filter(Q(game__in=games_of(member)) | Q(director=member) | Exists(naming)):
        making.retell(case)
