"""Short ways to act in the council, and to see what came of it."""

from fieldpost.club.council import reports, sanctions
from fieldpost.club.council.jobs import close_proposals, notice_inactivity
from fieldpost.club.council.models import Offence
from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.members.models import Member


def fresh(one) -> Member:
    return Member.objects.get(pk=getattr(one, "member", one).pk)


def impose(officer, deed, one, reason="For good cause.", **more):
    return sanctions.impose(fresh(officer), fresh(one), deed, reason, **more)


def report(reporter, one, offence=Offence.CHEATING, **more):
    return reports.make(fresh(reporter), fresh(one), offence, "See for yourselves.", **more)


def work():
    while close_proposals() or notice_inactivity() or write_next_batch():
        pass
