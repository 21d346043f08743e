"""Working out a correction, and making it. Whoever makes one holds the game's row."""

from dataclasses import replace

import msgspec

from fieldpost.club.clocks import forfeits, slow_play
from fieldpost.club.corrections import letters
from fieldpost.club.corrections.models import MAX_WORDS, Case
from fieldpost.club.games import play, turns
from fieldpost.club.games.models import Game, Snapshot
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal
from fieldpost.tables import Amendment, Correction, Entry, Table


def table_and_log(game: Game) -> tuple[Table, list[Entry]]:
    latest = game.snapshots.get(chapter=Snapshot.LATEST)
    return latest.table, [row.entry for row in game.log.filter(number__lte=latest.last_entry)]


def work_out(game: Game, correction: Correction) -> Amendment:
    """It changes nothing, and has no use of the game's dice."""
    turns.require_running(game)
    if not game.has_board:
        raise Refusal("not-started", f"{game} has no board to correct.")
    table, log = table_and_log(game)
    return table.correct(log, correction)


def require_step(game: Game, step: int) -> None:
    if step != game.step:
        raise play.Stale("stale", "The game has moved on. Look again at what this would change.")


def checked_words(words: str, *, needed: bool = True) -> str:
    words = words.strip()
    if not needed <= len(words) <= MAX_WORDS:
        raise Refusal("reason", f"Give your reason, in at most {MAX_WORDS:,} characters.")
    return words


def new_case(
    game: Game, member: Member, correction: Correction, reason: str, amendment: Amendment
) -> Case:
    case = Case(game=game, proposer=member, reason=reason, **msgspec.structs.asdict(correction))
    describe(case, amendment)
    case.save()
    return case


def describe(case: Case, amendment: Amendment) -> None:
    case.step, case.summary = case.game.step, amendment.summary
    case.differences = msgspec.to_builtins(amendment.differences)


def make(case: Case, amendment: Amendment, by: Member) -> None:
    game, outcome = case.game, amendment.outcome
    *before, entry = outcome.locked
    describe(case, amendment)
    case.stage = Case.Stage.MADE
    case.save()
    outcome = replace(outcome, locked=(*before, entry.remarked(_remarks(case))))
    case.made_as = play.amend(game, by, replace(amendment, outcome=outcome))
    case.save()
    # Nobody is slow or silent in a game that no longer waits for them.
    parts = list(game.players.values_list("team", "waiting_since"))
    forfeits.lapse(game, {team for team, _ in parts} - {team for team, since in parts if since})
    slow_play.lapse([game])
    letters.made(case, by)


def retell(case: Case) -> None:
    """Bring the history's remarks in line with the case. No signature or die depends on them."""
    if case.made_as:
        row = case.game.log.get(number=case.made_as)
        row.body = msgspec.json.encode(row.entry.remarked(_remarks(case))).decode()
        row.save(update_fields=["body"])


def _remarks(case: Case) -> list[str]:
    reason = f"“{case.reason}”" if case.reason else "(erased)"
    remarks = [f"The reason of {case.proposer}: {reason}"]
    if not case.director:
        return [*remarks, f"Agreed by {' and '.join(map(str, case.agreed.order_by('pk')))}."]
    ruling = f": “{case.ruling}”" if case.ruling else "."
    return [*remarks, f"Decided by {case.director}, Director of Rules{ruling}"]
