"""A game's past, as its snapshots and entries give it. A position is numbered by its last entry."""

import re
from functools import cached_property

import msgspec

from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.members.models import Member
from fieldpost.referee.past.outline import Glimpse, Outline, Stop, outline_of, taken_back
from fieldpost.referee.past.retracing import Retraced, retrace, settled_in
from fieldpost.tables import Entry

_SPAN = re.compile(r"(?:([0-9]{1,9})-)?([0-9]{1,9})")


class Past:
    """Orders that are still open to undo are public too, and are numbered on from the locked."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._latest = game.snapshots.get(chapter=Snapshot.LATEST)
        self._open = self._latest.table.open_entries
        self.locked = self._latest.last_entry
        self.last = self.locked + len(self._open)

    @cached_property
    def start(self) -> int:
        return min(self.game.snapshots.values_list("last_entry", flat=True))

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.start, self._glimpses)

    @cached_property
    def _glimpses(self) -> list[Glimpse]:
        decode = msgspec.json.Decoder(Glimpse).decode
        locked = map(decode, self._bodies(self.start, self.locked))
        return [*locked, *(decode(msgspec.json.encode(entry)) for entry in self._open)]

    def turn_so_far(self, chapter: str, upto: int) -> list[Entry]:
        """The entries of a turn that stood at that position."""
        glimpses = self._glimpses[: upto - self.start]
        gone = taken_back(self.start, glimpses)
        numbers = {n for n, one in enumerate(glimpses, self.start + 1) if one.chapter == chapter}
        first = min(numbers, default=upto + 1)
        since = enumerate(self.entries(first - 1, upto), first)
        return [entry for number, entry in since if number in numbers and number not in gone]

    def entries(self, after: int, upto: int) -> list[Entry]:
        locked = map(msgspec.json.Decoder(Entry).decode, self._bodies(after, upto))
        return [*locked, *self._open[max(after - self.locked, 0) : max(upto - self.locked, 0)]]

    def position(self, entry: int) -> Retraced:
        base = self._latest
        if entry < self.locked:
            kept = self.game.snapshots.exclude(chapter=Snapshot.LATEST)
            base = kept.filter(last_entry__lte=entry).latest("last_entry", "pk")
        return retrace(settled_in(base.body.encode()), self.entries(base.last_entry, entry))

    def span(self, name: str) -> Stop | None:
        """`120` is one entry, and `120-180` all that follow the first up to the second."""
        if not (found := _SPAN.fullmatch(name)):
            return None
        entry = int(found[2])
        after = int(found[1]) if found[1] else max(entry - 1, self.start)
        return Stop(name, "", after, entry) if self.start <= after <= entry <= self.last else None

    def find(self, name: str, viewer: Member | None) -> Stop | None:
        if name == "now":
            after = self.outline.turns[-1].after if self.outline.turns else self.start
            return Stop(name, "The present position", after, self.last)
        if name == "since" and (player := self.game.player(viewer)):
            after = self.outline.since_turn_of(player.powers)
            return Stop(name, "Since your last turn", after, self.last)
        if name == "since":
            return self.find("now", viewer)
        return self.span(name) or self.outline.named(name)

    def _bodies(self, after: int, upto: int) -> list[str]:
        rows = self.game.log.filter(number__gt=after, number__lte=min(upto, self.locked))
        return list(rows.values_list("body", flat=True))
