"""From a template to a letter that is ready to be filed."""

from collections.abc import Mapping

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.mail import envelope, layout, unsubscribing
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.mail.threads import Thread
from fieldpost.club.members.models import Member


def is_wanted(member: Member, kind: Kind) -> bool:
    if not member.email:
        return False
    if kind == Kind.ESSENTIAL:
        return True
    return member.in_good_standing and not member.is_unclaimed and kind not in member.unwanted_mail


def from_template(
    member: Member,
    kind: Kind,
    template: str,
    context: Mapping[str, object],
    thread: Thread | None = None,
    picture: envelope.Picture | None = None,
) -> Letter:
    with timezone.override(member.zone):
        text = render_to_string(template, {"member": member, **context, "club_url": layout.OWN_URL})
    subject, _, body = text.strip().partition("\n")
    unsubscribe_url = ""
    if thread and thread.is_answer:
        why = "You get this in answer to orders that were sent in your name."
    elif kind == Kind.ESSENTIAL:
        why = "Letters about your account at Fieldpost, and rulings that concern you, always come."
    else:
        why = f'You get this as a member of Fieldpost, because "{kind.label}" is switched on.'
        unsubscribe_url = settings.CLUB_URL + unsubscribing.path(member, kind)
    return _letter(member.email, subject, body, why, unsubscribe_url, thread, picture)


def about_an_account(address: str, subject: str, body: str) -> Letter:
    """For an address that need not be a member's yet."""
    return _letter(
        address, subject, body, "You get this because this address was given to Fieldpost."
    )


def _letter(
    address: str,
    subject: str,
    body: str,
    why: str,
    unsubscribe_url: str = "",
    thread: Thread | None = None,
    picture: envelope.Picture | None = None,
) -> Letter:
    links = {"Choose your mail": settings.CLUB_URL + reverse("members:settings")}
    if unsubscribe_url:
        links["Stop letters of this kind"] = unsubscribe_url
    footer = layout.Footer(why, links)
    subject = layout.one_line(subject)
    text, html = layout.as_text(body, footer), layout.as_html(subject, body, footer, picture)
    message = envelope.seal(address, subject, text, html, unsubscribe_url, thread, picture)
    return Letter(recipient=address, subject=subject, message=message)
