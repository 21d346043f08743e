"""The only code that changes a game in play. Orders from any source go through `submit`."""

from hashlib import sha256

import msgspec
from django.conf import settings
from django.utils import timezone

from fieldpost import catalogue, proof
from fieldpost.club import transactions
from fieldpost.club.games import results, rows, teams, turns
from fieldpost.club.games.models import KEY_LENGTH, Game, LogEntry, Player, Snapshot, Submission
from fieldpost.club.games.outcomes import Undo as Undo
from fieldpost.club.games.outcomes import outcome_of, work_ahead
from fieldpost.club.games.signals import played
from fieldpost.club.guards import refusal_fields
from fieldpost.club.members.models import Member
from fieldpost.dice.verifiable import Terms
from fieldpost.refusal import Refusal, Unreadable
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS, Amendment, Faulty, Outcome, Table

SECONDS_OF_CLICKS = 30


class Stale(Refusal):
    """An answer to a position that has since changed."""


def entropy_of(words: str) -> str:
    return sha256(words.encode()).hexdigest()


def start(game: Game, starter: Member) -> None:
    """Fix the terms and set up the board. Call it in the transaction that fills the seats."""
    chain, *renewals = game.chains()
    entropy = {side: entropy_of(game.entropy_words[side]) for side in game.edition_info.sides}
    terms = Terms(game.number, proof.public_key(settings.SIGNING_KEY), chain.end.hex(), entropy)
    outcome = catalogue.open_table(game.edition, game.options, terms, chain, renewals, game.step)
    _store(Snapshot(game=game, last_entry=0), outcome, None)
    played.send(Game, game=game, after=0, part_done=True, by_letter=False)
    _publish(game, outcome, starter)


def submit(
    number: int,
    member: Member,
    orders: str | Undo,
    *,
    step: int,
    key: str,
    by_letter: bool = False,
    answers: bool = True,
) -> Submission:
    """Play orders that answer `step`: they, their dice and their mail are stored all or none.

    A `Refusal` means that nothing changed. Orders sent again under the same key are not played
    again: they get the submission that was stored the first time.

    A letter is tried as a whole first, and raises `Faulty`. It is a consulted defender's reply,
    unless it was written without knowing of the question and so `answers` nothing.
    """
    _check_limits("" if isinstance(orders, Undo) else orders, key)
    if isinstance(orders, str):
        orders = orders.replace("\0", "\N{REPLACEMENT CHARACTER}")  # as PostgreSQL would store it
    if not by_letter:
        work_ahead(number, member, orders, step)
    return _submit(number, member, orders, step, key, by_letter, answers)


@transactions.alongside()
def _submit(
    number: int,
    member: Member,
    orders: str | Undo,
    step: int,
    key: str,
    by_letter: bool,
    answers: bool,
) -> Submission:
    text, undoes = ("", orders.number) if isinstance(orders, Undo) else (orders, None)
    game = rows.locked_game(number)
    player = teams.require_player(game, member)
    if not game.has_board or not game.dice:
        raise Refusal("not-started", f"Game {number} has no board to give orders on.")
    for first in rows.submissions(number, member.pk, key):
        if (first.step, first.text, first.undoes) != (step, text, undoes):
            raise Refusal("key-reused", "Other orders were sent with this key. Use a new one.")
        first.game = game
        return first
    turns.require_running(game)
    if step != game.step:
        raise Stale(
            "stale",
            f"The game has moved on: these orders answer step {step}, and it is at step "
            f"{game.step}. Look at the position, and send them again if they still fit.",
        )

    latest = rows.latest(game)
    table, after, seats = latest.table, latest.last_entry, teams.require_seats(game, member)
    if undoes is None:
        _check_resignation(game, player, table, text, by_letter)
        if by_letter and not answers and (review := table.review(seats, text)).faults:
            raise Faulty(review)
    if undoes is None and by_letter and answers:
        outcome = table.post(seats, text, game.dice.chain)
    else:
        outcome = outcome_of(table, seats, orders, game.dice)
    submission = Submission(
        game=game,
        member=member,
        key=key,
        step=step,
        text=text,
        undoes=undoes,
        by_letter=by_letter,
        refusal=refusal_fields(outcome.refusal) if outcome.refusal else None,
        notes=msgspec.to_builtins(list(outcome.notes)),
        remainder=msgspec.to_builtins(outcome.remainder),
    )
    submission.save()
    _keep_start_of_turn(latest, outcome)
    _store(latest, outcome, submission)
    # A secret order leaves the step alone, and must leave no other trace that anyone could see.
    if outcome.table.step != step:
        _move_on(game, table, outcome, submission, after, seats)
    return submission


def _check_resignation(
    game: Game, player: Player, table: Table, text: str, by_letter: bool
) -> None:
    """Asked before anything is played: a refusal afterwards could take back dice."""
    if (holdouts := teams.holdouts(game, player)) and table.would_resign(text):
        how = "as a message by itself" if by_letter else "in the Game tab"
        raise Refusal(
            "team-resigns",
            f"A team resigns together, and {' and '.join(map(str, holdouts))} must agree. "
            f"Propose it with Resign, {how}.",
        )


def _move_on(
    game: Game, before: Table, outcome: Outcome, sent: Submission, after: int, seats: list[str]
) -> None:
    table, now = outcome.table, timezone.now()
    part_done = bool(outcome.locked) or table.part != before.part
    finished = outcome.finished_turns or outcome.extra_turns
    same_wait = not finished and table.waiting_for == before.waiting_for
    # Most orders are clicks that follow the same player's last. Mail and clocks need few of them.
    follows = any(entry.seat in seats for entry in before.open_entries[-1:])
    just_told = (
        now.timestamp() // SECONDS_OF_CLICKS == game.moved_at.timestamp() // SECONDS_OF_CLICKS
    )
    is_minor = same_wait and follows and just_told and not (part_done or sent.by_letter)
    game.has_begun = True
    if not is_minor:
        played.send(Game, game=game, after=after, part_done=part_done, by_letter=sent.by_letter)
    if same_wait:
        game.step, game.status, game.moved_at = table.step, table.status, now
        rows.store_move(game.number, game.step, game.status, now)
    else:
        _publish(game, outcome, sent.member)
    turns.note_move(game, sent.member, is_minor=is_minor)


def amend(game: Game, by: Member, amendment: Amendment) -> int:
    """Make a correction that is agreed or ruled, and give its entry. The caller holds the row."""
    assert game.dice, "only a game with a board is corrected"
    latest, corrected = game.snapshots.get(chapter=Snapshot.LATEST), amendment.outcome
    after = latest.last_entry
    _keep_start_of_turn(latest, corrected)
    _store(latest, corrected, None)
    # No order leads to this position, so whoever retraces the game goes on from here.
    entry = latest.last_entry
    game.snapshots.create(chapter=f"Correction at {entry}", last_entry=entry, body=latest.body)
    for power, change in amendment.turns.items():
        teams.relieve(game, power, change)
    outcome = corrected.table.resume(game.dice.chain)
    _store(latest, outcome, None)
    played.send(Game, game=game, after=after, part_done=True, by_letter=False)
    _publish(game, outcome, by)
    turns.note_move(game, by)
    return entry


def renew(game: Game) -> None:
    """Go on with the game's new chain and step. The caller holds the row."""
    assert game.dice, "only a game with a board has a record to announce it in"
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    after, outcome = latest.last_entry, latest.table.renew(game.dice.chain, game.step)
    _keep_start_of_turn(latest, outcome)
    _store(latest, outcome, None)
    played.send(Game, game=game, after=after, part_done=True, by_letter=True)


def _check_limits(text: str, key: str) -> None:
    if len(text) > MAX_SUBMISSION_CHARACTERS:
        raise Unreadable(
            "limit", f"Send at most {MAX_SUBMISSION_CHARACTERS:,} characters of orders at a time."
        )
    if not 0 < len(key) <= KEY_LENGTH or not key.isprintable():
        raise Unreadable("limit", f"A submission's key is 1 to {KEY_LENGTH} printable characters.")


def _keep_start_of_turn(latest: Snapshot, outcome: Outcome) -> None:
    """Keep the table as it was before the first order of a turn."""
    entries = outcome.locked + outcome.table.open_entries
    if entries and all(one.chapter != entries[-1].chapter for one in latest.table.open_entries):
        latest.game.snapshots.get_or_create(
            chapter=entries[-1].chapter,
            defaults={"last_entry": latest.last_entry, "body": latest.body},
        )


def _store(latest: Snapshot, outcome: Outcome, submission: Submission | None) -> None:
    LogEntry.objects.bulk_create(
        LogEntry(
            game=latest.game,
            number=number,
            body=msgspec.json.encode(entry).decode(),
            locked_by=submission,
        )
        for number, entry in enumerate(outcome.locked, latest.last_entry + 1)
    )
    latest.last_entry += len(outcome.locked)
    latest.table = outcome.table
    if latest.pk:
        rows.store_snapshot(latest.pk, latest.last_entry, latest.body)
    else:
        latest.save()


def _publish(game: Game, outcome: Outcome, mover: Member) -> None:
    """Let lists, live pages and the other players know where the game stands."""
    table, game.held_players = outcome.table, None
    game.stage, game.step, game.status = Game.Stage.RUNNING, table.step, table.status
    game.moved_at = timezone.now()
    game.save()

    finished = (*outcome.finished_turns, *outcome.extra_turns)
    for power in finished:
        # The defender's answer can be what finishes the attacker's turn.
        game.moves.create(member=game.seats.get(name=power).member)
    for power in outcome.finished_turns:
        teams.relieve(game, power)
    if table.waiting_for:
        turns.wait_for_seats(game, table.waiting_for, mover, afresh=bool(finished))
    else:
        ending = Game.Ending.CONCEDED if outcome.resigned else Game.Ending.PLAYED
        results.finish(game, table.winner or "", ending)
