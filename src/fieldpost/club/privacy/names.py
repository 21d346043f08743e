"""Finding a member's nicknames and addresses in text."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from urllib.parse import quote

from allauth.account.models import EmailAddress
from django.db.models import Q
from django.utils.html import escape

from fieldpost import rulebook
from fieldpost.catalogue import EDITIONS
from fieldpost.club.imports.models import Import
from fieldpost.club.members import nicknames
from fieldpost.club.members.models import Member
from fieldpost.club.officers.models import Act
from fieldpost.club.talk.models import Post, Remark
from fieldpost.referee.board import load_board

NO_ADDRESS = "[address]"


class Names:
    """Finds whole nicknames in any case, also as a link or HTML spells them, and addresses."""

    def __init__(self, called: Collection[str], addresses: Collection[str] = ()) -> None:
        self._sought = (*called, *addresses)
        spelt = {one for name in called for one in (name, quote(name), str(escape(name)))}
        # "Red Baron" is somebody else than "Baron".
        own, longer = {name.casefold() for name in called}, []
        for other in Member.objects.values_list("nickname", flat=True):
            if other.casefold() not in own and any(name in other.casefold() for name in own):
                longer.append(other)
        self._pattern = re.compile(
            rf"(?<![\w.+-])(?P<address>{_any_of(addresses)})(?![\w-]|\.\w)"
            rf"|(?<!\w)(?:{_any_of(longer)}|(?P<name>{_any_of(spelt)}))(?!\w)",
            re.IGNORECASE,
        )

    def are_in(self, text: str) -> bool:
        return any(found.lastgroup for found in self._pattern.finditer(text))

    def replaced(self, text: str, name: str) -> str:
        def stand_in(found: re.Match[str]) -> str:
            if found["name"]:
                return quote(name) if text.endswith("/members/", 0, found.start()) else name
            return NO_ADDRESS if found["address"] else found[0]

        return self._pattern.sub(stand_in, text)

    def perhaps_in(self, column: str) -> Q:
        """Narrows a search by plain letters, which every database and JSON spell the same."""
        runs = {max(re.findall("[a-zA-Z0-9]*", one), key=len) for one in self._sought}
        return reduce(or_, (Q(**{f"{column}__icontains": run}) for run in runs), Q(pk__in=[]))


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


def addresses_of(member: Member) -> set[str]:
    """Present, former and unconfirmed ones, unless another member has one now."""
    own = {
        member.email,
        *member.former_addresses.values_list("email", flat=True),
        *EmailAddress.objects.filter(user=member).values_list("email", flat=True),
    }
    taken = Member.objects.filter(email__in=own).exclude(pk=member.pk)
    return own - {"", *taken.values_list("email", flat=True)}


def renamings(member: Member) -> Iterator[tuple[str, Q]]:
    """Their nicknames from the present one back, each with the log's lines about them under it."""
    name, until = member.nickname, Q()
    while True:
        theirs = until & Q(link=Member(nickname=name).get_absolute_url())
        act = Act.objects.filter(theirs, what__startswith="renamed ").first()
        if not (act and act.what.endswith(f" to {name}")):
            yield name, theirs & Q(done_at__gte=member.joined_at)
            return
        yield name, theirs & Q(pk__gte=act.pk)
        name, until = (
            act.what.removeprefix("renamed ").removesuffix(f" to {name}"),
            Q(pk__lt=act.pk),
        )


def aliases_of(member: Member) -> set[str]:
    """What an old ladder's files called them."""
    known = Import.objects.values_list("aliases", flat=True)
    return {name for aliases in known for name, pk in aliases.items() if pk == member.pk}


def is_distinctive(name: str, member: Member) -> bool:
    """Whether it can only mean them. Or a member called "the" could deface the whole board."""
    if sum(map(str.isalpha, name)) < 3 or nicknames.holder(name) not in (None, member):
        return False
    names = Names([name])
    if names.are_in(_words_of_the_games()):
        return False
    for model in (Post, Remark):
        older = model.objects.filter(names.perhaps_in("text"), written_at__lt=member.joined_at)
        if any(map(names.are_in, older.values_list("text", flat=True).iterator())):
            return False
    return True


@cache
def _words_of_the_games() -> str:
    """The rules, which have most common words too, and the names of all spaces."""
    rules = [rulebook.markdown(editions) for editions in rulebook.BOOKS.values()]
    spaces = [name for info in EDITIONS.values() for name in load_board(info.board).spaces]
    return "\n".join([*rules, *spaces])
