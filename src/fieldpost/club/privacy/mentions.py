"""Taking a member's nicknames and addresses out of the texts that stay."""

import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.apps import apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from fieldpost.club.games.models import Game, Snapshot, Submission
from fieldpost.club.imports.models import Import
from fieldpost.club.mail import envelope
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member
from fieldpost.club.privacy.names import Names
from fieldpost.club.rounds.models import Desk

Change = Callable[[str], str]

# Columns that only people read. Nothing is signed over them, and no die follows from them.
PROSE = {
    "clocks.Absence": "note",
    "clocks.Answer": "words",
    "clocks.Claim": "words reason",
    "corrections.Case": "reason objection ruling edit",
    "correspondence.Receipt": "answer",
    "council.Proposal": "note",
    "council.Report": "words quotation reason",
    "council.Sanction": "reason",
    "games.Dispute": "words",
    "games.Game": "occasion ending_note",
    "imports.Import": "answers",
    "imports.Upload": "name",
    "ladders.Rules": "reason",
    "mail.Circular": "packed_context",
    "mail.Letter": "last_error",
    "officers.Act": "what reason link",
    "rolls.Battle": "turn place",
    "sandbox.Plan": "text",
    "talk.Post": "text hidden_for",
    "talk.Remark": "text hidden_for",
    "talk.Topic": "title",
    "talk.Wording": "title text",
    "tournaments.Pairing": "ruling",
    "tournaments.Tournament": "name words ending_note",
}


def rewrite(rows: QuerySet[Any], column: str, change: Change) -> None:
    """Change a column's text, or all the strings in its JSON."""
    longest = getattr(rows.model._meta.get_field(column), "max_length", None)
    for pk, value in list(rows.values_list("pk", column)):
        if (new := _changed(value, change)) != value:
            rows.filter(pk=pk).update(**{column: new[:longest] if longest else new})


def _changed(value: Any, change: Change) -> Any:
    match value:
        case str():
            return change(value)
        case list():
            return [_changed(one, change) for one in value]
        case dict():
            return {change(key): _changed(one, change) for key, one in value.items()}
    return value


def in_prose(names: Names, stand_in: str) -> None:
    change = partial(names.replaced, name=stand_in)
    for label, columns in PROSE.items():
        rows = apps.get_model(label)._default_manager
        for column in columns.split():
            rewrite(rows.filter(names.perhaps_in(column)), column, change)


def in_orders(names: Names, stand_in: str, games: QuerySet[Game]) -> None:
    """Orders as typed. Of those that have yet to be played, only comments change."""
    for column in ("text", "refusal", "notes", "remainder"):
        typed = Submission.objects.filter(names.perhaps_in(column), game__in=games)
        rewrite(typed, column, partial(names.replaced, name=stand_in))

    def in_comments(text: str) -> str:
        return re.sub("#.*", lambda comment: names.replaced(comment[0], stand_in), text)

    def in_what_waits(body: str) -> str:
        stored = json.loads(body)
        if not stored.get("waiting"):
            return body
        return json.dumps(stored | {"waiting": _changed(stored["waiting"], in_comments)})

    rewrite(
        Snapshot.objects.filter(names.perhaps_in("body"), game__in=games), "body", in_what_waits
    )


def in_allied_orders(names: Names, member: Member) -> None:
    """The colour takes the nickname's place, so that the line still reads as it did."""
    seats = (
        *member.plays.values_list("game", "side"),
        *member.departures.values_list("game", "seat"),
    )
    desks = Desk.objects.exclude(text="")
    writing = set(desks.values_list("player__game", flat=True))
    for game, seat in seats:
        if game in writing:
            rewrite(desks.filter(player__game=game), "text", partial(names.replaced, name=seat))


def withdraw_quoting(names: Names, words: Iterable[str]) -> None:
    """Waiting letters that pass on a member's own words, such as those of a claim."""
    quotations = set(map(_bare, words)) - {" "}
    for letter in Letter.objects.iterator(chunk_size=50):
        text = envelope.text_of(bytes(letter.message))
        if names.are_in(text) and any(map(_bare(text).__contains__, quotations)):
            letter.delete()


def _bare(text: str) -> str:
    """The same however its lines were wrapped or quoted."""
    return " ".join(["", *re.findall(r"\w+", text), ""])


def in_letters(names: Names, stand_in: str) -> None:
    """Those that wait to go to other members."""
    change = partial(names.replaced, name=stand_in)
    for letter in Letter.objects.iterator(chunk_size=50):
        message = envelope.reworded(bytes(letter.message), change)
        if message != bytes(letter.message):
            Letter.objects.filter(pk=letter.pk).update(
                subject=change(letter.subject), message=message
            )


def in_imports(names: Names, member: Member) -> None:
    """A draft whose files name them is discarded, since its officer must see what is imported."""
    for draft in Import.objects.filter(done_at=None):
        contents = (bytes(upload.content) for upload in draft.uploads.all())
        texts = (
            content.decode(encoding, "ignore")
            for content in contents
            for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")
        )
        if draft.officer_id == member.pk or any(map(names.are_in, texts)):
            draft.delete()
    for done in Import.objects.exclude(done_at=None):
        if member.pk in done.aliases.values():
            done.aliases = {name: pk for name, pk in done.aliases.items() if pk != member.pk}
            done.save(update_fields=["aliases"])


def in_sessions(addresses: Names, member: Member) -> None:
    """Theirs, and those in which a sign-up or a sign-in with their address is under way."""
    ended = []
    for session in Session.objects.iterator():
        held = session.get_decoded()
        if held.get(SESSION_KEY) == str(member.pk) or addresses.are_in(str(held)):
            ended.append(session.pk)
    Session.objects.filter(pk__in=ended).delete()
