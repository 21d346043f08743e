"""Who the names in the files are: members of the club, or accounts to be made."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from fieldpost.club.imports import questions
from fieldpost.club.imports.reading.headings import Column
from fieldpost.club.imports.reading.records import MemberRow
from fieldpost.club.imports.reading.sheet import Row, Sheet
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.members import nicknames
from fieldpost.club.members.models import NICKNAME_LENGTH, Member

ADDRESS_LENGTH = 254


@dataclass
class Person:
    written: str
    member: Member
    """A new one is not saved, and has a negative id for the time being."""
    how: str
    line: MemberRow | None = None
    new_address: str = ""

    @property
    def is_new(self) -> bool:
        return self.member.pk < 0


class Roster:
    def __init__(self, ladder: Ladder, asking: questions.Questions, now: datetime) -> None:
        self.people: dict[str, Person] = {}
        """By the name in the files, case-folded."""
        self._asking, self._now = asking, now
        self.members = members = Member.objects.in_bulk()
        self._by_nickname = {member.nickname.casefold(): member for member in members.values()}
        self._by_address = {m.email.lower(): m for m in members.values() if m.email}
        earlier = ladder.imports.exclude(done_at=None).reverse().values_list("aliases", flat=True)
        self._aliases = {n: members[pk] for a in earlier for n, pk in a.items() if pk in members}
        self._taken = set(self._by_nickname)
        self._ids = count(-1, -1)
        self._has_list = False

    @property
    def known(self) -> set[str]:
        return {*self.people, *self._by_nickname, *self._aliases}

    def reserve(self, names: set[str]) -> None:
        """Keep adapted nicknames clear of these."""
        self._taken |= {name.casefold() for name in names}

    def add_members(self, sheet: Sheet, lines: list[MemberRow]) -> None:
        self.reserve({line.nickname for line in lines})
        self._has_list = True
        names: dict[str, MemberRow] = {}
        addresses: dict[str, MemberRow] = {}
        matched: dict[int, MemberRow] = {}
        for line in lines:
            row, name = line.row, line.nickname.casefold()
            if (first := names.setdefault(name, line)) is not line:
                if first[2:] == line[2:]:
                    sheet.skip(row, f"it repeats row {first.row.number}")
                else:
                    words = f"Row {first.row.number} has this nickname too. Delete or rename one."
                    sheet.fault(row, Column.NICKNAME, words)
                continue
            if line.address and not _is_address(line.address):
                words = "This is not one e-mail address. Correct it, or leave it empty."
                sheet.fault(row, Column.ADDRESS, words)
            elif line.address and (first := addresses.setdefault(line.address, line)) is not line:
                words = f"Row {first.row.number} has this address too. Leave one of them empty."
                sheet.fault(row, Column.ADDRESS, words)
                self.people[name] = self._create(sheet, row, Column.NICKNAME, line.nickname)
                continue
            person = self.people[name] = self._identify(sheet, line)
            person.line = line
            if (first := matched.setdefault(person.member.pk, line)) is not line:
                words = f"This and row {first.row.number} both match {person.member}. Delete one."
                sheet.fault(row, Column.NICKNAME, words)

    def player(self, sheet: Sheet, row: Row, column: Column, written: str) -> Member:
        name = written.casefold()
        if name not in self.people:
            if member := self._called(name):
                self.people[name] = _matched(sheet, row, column, written, member, "nickname")
            else:
                if self._has_list:
                    words = f"{written} is not in the file of members, and gets an account with "
                    sheet.note(row, column, words + "no address. If it is misspelt, correct it.")
                self.people[name] = self._create(sheet, row, column, written)
        return self.people[name].member

    def _called(self, name: str) -> Member | None:
        return self._aliases.get(name) or self._by_nickname.get(name)

    def _identify(self, sheet: Sheet, line: MemberRow) -> Person:
        row, written, address = line.row, line.nickname, line.address
        namesake = self._called(written.casefold())
        if owner := self._by_address.get(address):
            if namesake not in (None, owner):
                words = (
                    f"This address is {owner}'s, but {namesake} is another member here. "
                    f"Change the nickname to {owner} in the files, or correct the address."
                )
                sheet.fault(row, Column.ADDRESS, words)
            return _matched(sheet, row, Column.NICKNAME, written, owner, "address")
        if namesake:
            person = _matched(sheet, row, Column.NICKNAME, written, namesake, "nickname")
            if not address:
                return person
            if not namesake.email and namesake.is_unclaimed and not namesake.is_barred:
                person.new_address = address
                person.how += ", and gets this address"
                return person
            words = f"{namesake} is a member here with another address, which is not changed."
            sheet.note(row, Column.ADDRESS, words)
            if self._asking.ask(questions.NAMESAKES) != "other":
                return person
        person = self._create(sheet, row, Column.NICKNAME, written)
        person.member.email = person.new_address = address
        person.member.joined_at = line.joined.time if line.joined else self._now
        return person

    def _create(self, sheet: Sheet, row: Row, column: Column, written: str) -> Person:
        nickname = written
        objection = _objection(written)
        if not objection and written.casefold() in self._by_nickname:
            objection = "Another member has this nickname"
        if objection:
            nickname = self._adapt(written)
            words = (
                f"{objection.rstrip('.')}. So {written[:60]} becomes {nickname}. To choose "
                "another, change the files, or have an administrator rename the member afterwards."
            )
            sheet.note(row, column, words)
        self._taken.add(nickname.casefold())
        member = Member(pk=next(self._ids), nickname=nickname, joined_at=self._now)
        return Person(written, member, "New, under an adapted nickname" if objection else "New")

    def _adapt(self, written: str) -> str:
        stem = " ".join(re.sub(r"[^\w.'-]", " ", written).split()).lstrip(".'- ")
        for number in count(1):
            ending = f" {number}" if number > 1 else ""
            nickname = stem[: NICKNAME_LENGTH - len(ending)].rstrip() + ending
            if nickname.casefold() not in self._taken:
                if not _objection(nickname):
                    break
                stem = "Member" if ending else stem
        return nickname


def _matched(
    sheet: Sheet, row: Row, column: Column, written: str, member: Member, by: str
) -> Person:
    if member.nickname.casefold() != written.casefold():
        sheet.note(row, column, f"{written[:60]} is called {member} here, and keeps that nickname.")
    if not member.in_good_standing:
        sheet.note(
            row, column, f"{member} is not an active member, and stays out of the standings."
        )
    return Person(written, member, f"Matched by {by}")


def _objection(nickname: str) -> str:
    try:
        nicknames.clean(nickname)
    except ValidationError as error:
        if error.code == "max_length":
            return f"A nickname has at most {NICKNAME_LENGTH} characters"
        return error.messages[0].removesuffix(" Choose another nickname.")
    return ""


def _is_address(address: str) -> bool:
    try:
        validate_email(address)
    except ValidationError:
        return False
    return len(address) <= ADDRESS_LENGTH
