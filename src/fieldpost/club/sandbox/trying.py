"""The only code that changes a sandbox. None of it touches the game, or tells anyone."""

import zlib
from collections.abc import Callable, Sequence

import msgspec
from django.utils import timezone

from fieldpost.club import transactions
from fieldpost.club.games.models import Game
from fieldpost.club.games.play import Stale
from fieldpost.club.history.positions import Past
from fieldpost.club.members.access import require_standing
from fieldpost.club.members.models import Member
from fieldpost.club.sandbox.models import Jotting, Sandbox
from fieldpost.referee.past.tables import PRACTICE_CHAIN, bare_table
from fieldpost.refusal import Refusal
from fieldpost.tables import Entry, Outcome, Table

MOST_SANDBOXES = 10
MOST_STEPS_BACK = 100
MOST_ENTRIES = 3000

Change = Callable[[Sandbox], Outcome | None]
"""Going back has no outcome."""


@transactions.alongside()
def open_sandbox(owner: Member, game: Game, name: str) -> Sandbox:
    require_standing(Member.objects.select_for_update(no_key=True).get(pk=owner.pk))
    past = Past(game)
    if not (stop := past.find(name, owner)):
        raise Refusal("no-position", f"{game} has no such position.")
    found = past.position(stop.entry)
    if found.missed:
        raise Refusal(
            "no-position", "The rules have changed since that turn. Open one from a later turn."
        )
    if found.game.state.winner:
        raise Refusal("game-over", "The game is won by then. Open one from an earlier position.")
    if owner.sandboxes.count() >= MOST_SANDBOXES:
        raise Refusal(
            "limit", f"You have {MOST_SANDBOXES} sandboxes, the most there can be. Close one first."
        )
    table = bare_table(found.game)
    sandbox = owner.sandboxes.create(game=game, entry=stop.entry, origin=table.status)
    # A battle under way needs its dice so far, and a plan needs the whole of its turn.
    turn = f"{found.game.mover} turn {found.game.state.round}"
    _add_frame(sandbox, table, 0, past.turn_so_far(turn, stop.entry))
    return sandbox


@transactions.alongside()
def change(sandbox: Sandbox, how: Change, *, step: int, key: str) -> Outcome | None:
    sandbox.refresh_from_db(from_queryset=Sandbox.objects.select_for_update())
    require_standing(sandbox.owner)
    if key == sandbox.last_key:
        return None
    if step != sandbox.step:
        raise Stale("stale", "This sandbox has been changed in another window.")
    outcome = how(sandbox)
    sandbox.step, sandbox.last_key, sandbox.used_at = step + 1, key, timezone.now()
    sandbox.save()
    return outcome


def orders(text: str) -> Change:
    return _playing(lambda table: table.play(seats_at(table), text, PRACTICE_CHAIN))


def undo(number: int) -> Change:
    return _playing(lambda table: table.undo(seats_at(table), number))


def step_back(sandbox: Sandbox) -> None:
    """Unlike an undo, it takes back dice and whole turns too."""
    if sandbox.frames.count() == 1:
        raise Refusal("undo", "This is the position that the sandbox was opened from.")
    sandbox.frame.delete()
    sandbox.log.filter(number__gt=sandbox.frame.last_entry).delete()


def reset(sandbox: Sandbox) -> None:
    first = sandbox.frames.earliest("pk")
    sandbox.frames.exclude(pk=first.pk).delete()
    sandbox.log.filter(number__gt=first.last_entry).delete()


def seats_at(table: Table) -> list[str]:
    return [seat for seats in table.sides.values() for seat in seats]


def entries_in(sandbox: Sandbox, after: int, upto: int) -> list[Entry]:
    rows = sandbox.log.filter(number__gt=after, number__lte=upto).values_list("body", flat=True)
    return list(map(msgspec.json.Decoder(Entry).decode, rows))


def _playing(play: Callable[[Table], Outcome]) -> Change:
    def how(sandbox: Sandbox) -> Outcome:
        frame = sandbox.frame
        outcome = play(sandbox.table_in(frame))
        if frame.last_entry + len(outcome.locked) > MOST_ENTRIES:
            raise Refusal("limit", f"A sandbox holds {MOST_ENTRIES:,} orders. Reset it to go on.")
        _add_frame(sandbox, outcome.table, frame.last_entry, outcome.locked)
        return outcome

    return how


def _add_frame(sandbox: Sandbox, table: Table, after: int, entries: Sequence[Entry]) -> None:
    Jotting.objects.bulk_create(
        Jotting(sandbox=sandbox, number=number, body=msgspec.json.encode(entry).decode())
        for number, entry in enumerate(entries, after + 1)
    )
    sandbox.frames.create(packed=zlib.compress(table.snapshot()), last_entry=after + len(entries))
    kept = list(sandbox.frames.order_by("pk").values_list("pk", flat=True))
    sandbox.frames.filter(pk__in=kept[1:-MOST_STEPS_BACK]).delete()
