"""Plans: kept in private, checked when their turn comes, and played only on their owner's word."""

from collections.abc import Iterable
from hashlib import sha256

from django.utils import timezone
from msgspec import Struct

from fieldpost.club import transactions
from fieldpost.club.games import play, teams, turns
from fieldpost.club.games.models import Game, Snapshot, Submission
from fieldpost.club.members.models import Member
from fieldpost.club.sandbox import trying
from fieldpost.club.sandbox.models import Plan, Sandbox
from fieldpost.referee.game import Game as Position
from fieldpost.referee.live.table import RefereedTable
from fieldpost.referee.notation.body import TurnHeading
from fieldpost.referee.past.plans import proofread, write_plan
from fieldpost.referee.phases.turns import sits_out
from fieldpost.referee.play import waiting_for
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS, Fault

TURNS_AHEAD = 2
"""For each power."""

Turn = tuple[str, int]


class Misfit(Struct):
    line: int
    text: str
    message: str


class Offer(Struct):
    title: str
    address: str
    text: str
    version: str
    """So that what is played is what was shown."""
    misfits: list[Misfit]
    notes: list[str]


def coming_turns(game: Game, member: Member) -> list[Turn]:
    """The member's, in order, with the one under way if it is theirs."""
    player = game.player(member)
    if not player or game.is_over or not game.has_board:
        return []
    position = _table(game).game
    now, powers = position.state.round, position.rules.powers
    left = _left_to_play(position)
    ahead = [(power, now) for power in left]
    ahead += [(power, now + later) for later in range(1, TURNS_AHEAD + 1) for power in powers]
    own = [p for p in position.rules.played_from(player.powers) if not sits_out(position, p)]
    return [turn for turn in ahead[: TURNS_AHEAD * len(powers)] if turn[0] in own]


def tried_in(sandbox: Sandbox) -> dict[Turn, str]:
    """A plan for each of its owner's coming turns that has orders in the sandbox."""
    frame = sandbox.frame
    table = sandbox.table_in(frame)
    entries = [*trying.entries_in(sandbox, 0, frame.last_entry), *table.open_entries]
    coming = coming_turns(sandbox.game, sandbox.owner)
    drafts = {
        turn: write_plan(table.game.rules, *turn, entries, table.secrets_of(turn[0]))
        for turn in coming
    }
    return {turn: text for turn, text in drafts.items() if "\n" in text}


@transactions.alone()
def keep(game: Game, member: Member, turn: Turn, text: str) -> Plan:
    teams.require_player(game, member)
    turns.require_running(game)
    if turn not in (coming := coming_turns(game, member)):
        raise Refusal("plan", "{} turn {} is not one of your next turns.".format(*turn))
    text, heading = text.replace("\r\n", "\n").strip(), "{} turn {}".format(*turn)
    items = [line.item for line in proofread(_table(game).game.rules, text)]
    named = [(item.power, item.round) for item in items if isinstance(item, TurnHeading)]
    if named not in ([], [turn]):
        raise Refusal("plan", f"This plan is for one turn, so its only heading is `{heading}`.")
    text = text if named else f"{heading}\n{text}"
    if len(text) > MAX_SUBMISSION_CHARACTERS:
        raise Refusal("limit", f"A plan has at most {MAX_SUBMISSION_CHARACTERS:,} characters.")
    own = member.plans.filter(game=game)
    own.filter(pk__in=[one.pk for one in own if (one.power, one.round) not in coming]).delete()
    kept = {"text": text, "kept_at": timezone.now()}
    plan, _ = member.plans.update_or_create(game=game, power=turn[0], round=turn[1], defaults=kept)
    return plan


def offer(game: Game, member: Member | None) -> Offer | None:
    """The plan for the turn that the game now waits for from this member."""
    table = _table(game)
    if not member or not (plan := _due(game, member, table)):
        return None
    review = table.review(game.seats_of(member), plan.text)
    notes = [f"Line {note.line}: {note.message}" for note in review.notes]
    misfits = _misfits(plan, review.faults)
    return Offer(str(plan), plan.get_absolute_url(), plan.text, _version(plan), misfits, notes)


def unreadable_lines(plan: Plan) -> list[Misfit]:
    """All that can be said of a plan before its turn."""
    lines = proofread(_table(plan.game).game.rules, plan.text)
    refused = ((line.number, line.item) for line in lines if isinstance(line.item, Refusal))
    return _misfits(plan, (Fault(n, one.kind, one.rule, one.message) for n, one in refused))


@transactions.alone()
def submit(game: Game, member: Member, version: str, *, step: int, key: str) -> Submission:
    """If the dice stop it part of the way, what is left of it becomes the plan."""
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())
    if first := game.submissions.filter(
        member=member, key=key if key.isprintable() else ""
    ).first():
        return first
    plan = _due(game, member, _table(game))
    if not plan or _version(plan) != version:
        raise Refusal("plan", "Your plan or the turn has changed since. Look at it again.")
    submission = play.submit(game.number, member, plan.text, step=step, key=key, by_letter=True)
    if submission.refusal and submission.remainder:
        plan.text = f"{plan}\n{submission.remainder['text']}"
        plan.save()
    else:
        plan.delete()
    return submission


def _due(game: Game, member: Member, table: RefereedTable) -> Plan | None:
    position = table.game
    state, own = position.state, position.rules.played_from(game.seats_of(member))
    if game.is_over or state.phase is Phase.BID or state.power not in own:
        return None
    if waiting_for(position) != (state.power,):
        return None
    return member.plans.filter(game=game, power=state.power, round=state.round).first()


def _left_to_play(position: Position) -> list[str]:
    """In this round. Partners who share a turn play their parts in either order."""
    rules, state = position.rules, position.state
    later = rules.powers[rules.powers.index(state.power) + 1 :]
    if state.power in rules.partners:
        later = tuple(power for power in later if power not in rules.partners)
    return [state.power, *filter(None, [state.partner_to_come]), *later]


def _misfits(plan: Plan, faults: Iterable[Fault]) -> list[Misfit]:
    lines = dict(enumerate(plan.text.split("\n"), 1))
    return [Misfit(one.line, lines.get(one.line, "").strip(), one.message) for one in faults]


def _version(plan: Plan) -> str:
    return sha256(plan.text.encode()).hexdigest()


def _table(game: Game) -> RefereedTable:
    table = game.snapshots.get(chapter=Snapshot.LATEST).table
    assert isinstance(table, RefereedTable)
    return table
