"""Who has won each pairing, worked out afresh from its games and its players' standing.

Doing it again changes nothing, so it does not matter how often or in what order news arrives.
"""

from fieldpost.club.members.models import Standing
from fieldpost.club.tournaments import legs, letters
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import Entry, Pairing

Outcome, Matter = Pairing.Outcome, Pairing.Matter
Verdict = tuple[str, Entry | None]
UNDECIDED: Verdict = ("", None)


def settle(draw: Draw) -> None:
    for entry in draw.entries:
        if (banned := entry.member.standing == Standing.BANNED) != entry.is_cheat:
            _mark(entry, Entry.Gone.BANNED if banned else "")
    for pairing in draw.pairings:
        before = _state(pairing)
        former_matter = pairing.matter
        _settle(draw, pairing)
        if _state(pairing) != before:
            pairing.save()
        if pairing.matter and pairing.matter != former_matter:
            letters.ask_for_a_ruling(draw, pairing)


def _state(pairing: Pairing) -> tuple[object, ...]:
    return pairing.first, pairing.second, pairing.winner, pairing.outcome, pairing.matter


def _settle(draw: Draw, pairing: Pairing) -> None:
    if feeders := draw.feeders(pairing):
        _seat(pairing, feeders[0].winner, feeders[1].winner)
    if all(feeder.outcome for feeder in feeders):
        outcome, winner = _verdict(draw, pairing)
    else:
        _note_absences(pairing)
        outcome, winner = UNDECIDED

    pairing.matter = ""
    overturned = pairing.outcome and (winner != pairing.winner or not outcome)
    if overturned and _is_built_upon(draw, pairing):
        # A cheat needs no ruling: whoever met them last has a walkover.
        if len(pairing.players) == 2 and not any(entry.is_cheat for entry in pairing.players):
            pairing.matter = Matter.CORRECTED
        return

    pairing.outcome, pairing.winner = outcome, winner
    quitters = [entry for entry in pairing.losers if entry.gone]
    if quitters and outcome in (Outcome.WALKOVER, Outcome.NOBODY):
        legs.give_up(pairing, quitters[0])
    elif outcome:
        legs.stop(pairing, "The pairing has been decided without this game.")
    elif legs.needs_an_officer(draw.tournament, pairing):
        pairing.matter = Matter.VOID


def _seat(pairing: Pairing, first: Entry | None, second: Entry | None) -> None:
    """With other players it is another pairing, and what was played in it is set aside."""
    if (first, second) == (pairing.first, pairing.second):
        return
    if pairing.games:
        legs.stop(pairing, "An earlier result has changed, so the pairing is drawn again.")
        pairing.legs.all().delete()
        pairing.refresh_from_db(fields=["legs"])
    pairing.first, pairing.second = first, second
    pairing.outcome, pairing.winner, pairing.ruling = "", None, ""


def _verdict(draw: Draw, pairing: Pairing) -> Verdict:
    standing = pairing.outcome, pairing.winner
    if pairing.outcome == Outcome.BYE:
        return standing
    tainted = any(entry.is_cheat for entry in pairing.players)
    if not tainted and pairing.outcome == Outcome.RULED:
        return standing
    if not tainted and (victor := legs.victor(draw.tournament, pairing)):
        return Outcome.PLAYED, victor
    # What someone has been given, or took from a cheat, is theirs even if they leave later.
    keeps = tainted or pairing.outcome == Outcome.WALKOVER
    if keeps and pairing.winner and not pairing.winner.is_cheat:
        return Outcome.WALKOVER, pairing.winner
    _note_absences(pairing)
    match [entry for entry in pairing.players if not entry.gone]:
        case []:
            return Outcome.NOBODY, None
        case [alone]:
            return Outcome.WALKOVER, alone
    claimant = legs.stood_up(pairing)
    return (Outcome.WALKOVER, claimant) if claimant else UNDECIDED


def _is_built_upon(draw: Draw, pairing: Pairing) -> bool:
    return any(later.has_begun for later in draw.onward(pairing))


def _note_absences(pairing: Pairing) -> None:
    """Only someone with a game still to play drops out. Coming back does not put them in again."""
    for entry in pairing.players:
        if not entry.gone and not entry.member.in_good_standing:
            _mark(entry, Entry.Gone.LEFT)


def _mark(entry: Entry, gone: str) -> None:
    entry.gone = gone
    entry.save(update_fields=["gone"])
