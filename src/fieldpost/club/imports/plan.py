"""All that an import would do, worked out without writing anything."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from fieldpost.club.imports import questions, results
from fieldpost.club.imports.models import Import, Upload
from fieldpost.club.imports.people import Person, Roster
from fieldpost.club.imports.reading import records, sheet
from fieldpost.club.imports.reading.headings import Column
from fieldpost.club.imports.reading.sheet import Remark, Sheet
from fieldpost.club.ladders import history
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members.models import Member
from fieldpost.ratings.ledger import Account
from fieldpost.refusal import Unreadable


@contextmanager
def uncollected() -> Iterator[None]:
    """A large plan is millions of live objects, which the collector would search many times."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Place(NamedTuple):
    place: int
    member: Member
    account: Account
    was: int | None


class Plan:
    def __init__(self, draft: Import) -> None:
        self.draft, self.ladder = draft, Ladder.objects.get(pk=draft.ladder_id)
        self.footing = footing(self.ladder)
        self.questions = questions.Questions(draft.answers)
        self.calendars: list[records.Calendar] = []
        self.results: list[results.Result] = []
        self.repeated = 0
        """How many rows of results the ladder has already."""
        self.openings: list[tuple[Member, int]] = []
        self.settled: list[int] = []
        self._unreadable: list[Remark] = []
        self._imported_before: set[bool] = set()
        self._roster = Roster(self.ladder, self.questions, draft.made_at)
        self._entrants = {entrant.member_id: entrant for entrant in self.ladder.entrants.all()}
        self._record = results.Record(self.ladder)

        for upload in draft.uploads.all():
            self._open(upload)
        self.calendars.sort(key=lambda calendar: not calendar.sheet.holds_members)
        grouped: list[list[results.Result]] = []
        for calendar in self.calendars:
            if calendar.doubtful:
                self.questions.ask(questions.date_order(calendar))
            if (table := calendar.sheet).holds_members:
                self._roster.add_members(table, records.members(table, calendar))
                self._set_openings(table)
            else:
                self._find_new_results(table, calendar)
                grouped = results.group(table, self.results, self.ladder.rules.match_games)
        final = self._ratings_are_final()
        self.matches = [results.old_match(match, moves_ratings=not final) for match in grouped]

    def _open(self, upload: Upload) -> None:
        try:
            table = sheet.read(upload.name, bytes(upload.content))
            if any(c.sheet.holds_members == table.holds_members for c in self.calendars):
                kind = "members" if table.holds_members else "results"
                raise Unreadable("file", f"Both files hold {kind}. Import one after the other.")
        except Unreadable as refusal:
            self._unreadable.append(Remark(upload.name, refusal.line, "", "", refusal.message))
            return
        chosen = self.draft.answers.get("joined" if table.holds_members else "dates", "")
        self.calendars.append(records.Calendar(table, self.draft.made_at, chosen))
        done = self.ladder.imports.exclude(done_at=None)
        if done.filter(uploads__digest=upload.digest).exists():
            self._imported_before.add(table.holds_members)
            table.notes.append(Remark(upload.name, None, "", "", "This file was imported before."))

    def _find_new_results(self, table: Sheet, calendar: records.Calendar) -> None:
        lines = records.results(table, calendar, self._roster.known)
        if table.holds_members in self._imported_before:
            self.repeated = len(lines)
            self.questions.asked.pop("dates", None)
            return
        for result in results.identify(table, lines, self._roster):
            if self._record.accounts_for(result):
                self.repeated += 1
                table.skip(result.line.row, "the ladder has this game already")
            else:
                self.results.append(result)

    def _set_openings(self, table: Sheet) -> None:
        start = self.ladder.rules["start"]
        for person in self.people:
            if not (line := person.line):
                continue
            member, rating = person.member, line.rating
            if not (entrant := self._entrants.get(member.pk)):
                self.openings.append((member, start if rating is None else rating))
            elif rating is not None and rating not in (entrant.opening, entrant.rating):
                if entrant.opening != start or member.pk in self._record.played:
                    replace = self.questions.ask(questions.EARNED) == "replace"
                    fate = "This one replaces it" if replace else "That is kept"
                    words = f"{member} has a rating of {entrant.rating} here. {fate}."
                    table.note(line.row, Column.RATING, words)
                    if not replace:
                        continue
                self.openings.append((member, rating))

    def _ratings_are_final(self) -> bool:
        """Ask wherever old ratings meet old results, whichever of them came first."""
        given = {p.member.pk for p in self.people if p.line and p.line.rating is not None}
        rated = given & {member.pk for member, _ in self.openings}
        earlier = [pk for pk, ids in self._record.imported.items() if not rated.isdisjoint(ids)]
        start = self.ladder.rules["start"]
        given |= {pk for pk, entrant in self._entrants.items() if entrant.opening != start}
        if not earlier and given.isdisjoint(self.games_by_member):
            return False
        if self.questions.ask(questions.RATINGS) != "final":
            return False
        self.settled = sorted(earlier)
        return True

    @property
    def people(self) -> list[Person]:
        return list(self._roster.people.values())

    @cached_property
    def newcomers(self) -> list[Member]:
        return [person.member for person in self.people if person.is_new]

    @cached_property
    def addressed(self) -> list[Person]:
        """Those who could be invited."""
        return [person for person in self.people if person.new_address]

    @cached_property
    def games_by_member(self) -> Counter[int]:
        return Counter(m.pk for result in self.results for m in result.winners + result.losers)

    @cached_property
    def faults(self) -> list[Remark]:
        return self._unreadable + [r for c in self.calendars for r in _by_row(c.sheet.faults)]

    @cached_property
    def notes(self) -> list[Remark]:
        return [note for calendar in self.calendars for note in _by_row(calendar.sheet.notes)]

    @property
    def is_empty(self) -> bool:
        return not (self.newcomers or self.addressed or self.openings or self.matches)

    @property
    def is_settled(self) -> bool:
        return not (self.faults or self.questions.are_open)

    @cached_property
    def accounts(self) -> dict[int, Account]:
        return history.foresee(self.ladder, dict(self.openings), self.matches, self.settled)

    @cached_property
    def standings(self) -> list[Place]:
        members = self._roster.members | {member.pk: member for member in self.newcomers}
        listed = [(members[pk], a) for pk, a in self.accounts.items() if pk in members]
        listed = [(member, account) for member, account in listed if member.in_good_standing]
        listed.sort(key=lambda row: (-row[1].rating, row[1].since))
        places: dict[int, int] = {}
        return [
            Place(places.setdefault(account.rating, line), member, account, self.rating_of(member))
            for line, (member, account) in enumerate(listed, 1)
        ]

    def rating_of(self, member: Member) -> int | None:
        """As it is now."""
        return entrant.rating if (entrant := self._entrants.get(member.pk)) else None

    def concerns(self, member: Member) -> bool:
        """Whether it gives them results, or another rating than they have or would start with."""
        if not (account := self.accounts.get(member.pk)):
            return False
        was = self.rating_of(member)
        unmoved = account.rating == (self.ladder.rules["start"] if was is None else was)
        return member.pk in self.games_by_member or not unmoved

    @cached_property
    def fingerprint(self) -> str:
        """Differs whenever something else would be written."""
        people = [(p.written, p.member.pk, p.member.nickname, p.new_address) for p in self.people]
        parts = (
            (self.draft.pk, self.ladder.rules.pk, sorted(self.draft.answers.items())),
            (people, [(member.pk, rating) for member, rating in self.openings], self.settled),
            [result.line.row.number for result in self.results],
        )
        return sha256(repr(parts).encode()).hexdigest()


def footing(ladder: Ladder) -> list[object]:
    """What a plan rests on, in a form that is quick to compare while others wait."""
    return [
        ladder.versions.count(),
        ladder.imports.exclude(done_at=None).count(),
        list(ladder.entrants.order_by("pk").values_list("pk", "opening", "won", "lost")),
        list(Member.objects.order_by("pk").values_list("pk", "nickname", "email")),
    ]


def _by_row(remarks: list[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda remark: remark.row or 0)
