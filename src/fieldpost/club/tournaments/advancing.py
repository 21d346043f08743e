"""Moving a tournament on: its start, its next games and its end. Callers hold its row."""

from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.tournaments import draw as drawing
from fieldpost.club.tournaments import legs, letters, settling
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import FEWEST_ENTRANTS, Entry, Pairing, Tournament

Stage = Tournament.Stage


def start(tournament: Tournament) -> None:
    entries = drawing.seeded(tournament)
    if len(entries) < FEWEST_ENTRANTS:
        call_off(tournament, f"Entry closed with fewer than {FEWEST_ENTRANTS} entrants.")
        return
    tournament.entries.exclude(pk__in=[entry.pk for entry in entries]).delete()
    drawing.make(tournament, entries)
    tournament.stage, tournament.started_at = Stage.RUNNING, timezone.now()
    tournament.save()
    advance(tournament)
    letters.started(Draw(tournament))


def call_off(tournament: Tournament, why: str) -> None:
    for pairing in held(tournament).pairings:
        legs.stop(pairing, f"{tournament} was called off.")
    tournament.pairings.update(matter="")
    tournament.stage, tournament.ending_note = Stage.CALLED_OFF, why
    tournament.ended_at = timezone.now()
    tournament.save()
    letters.called_off(tournament)


def advance(tournament: Tournament) -> None:
    draw = held(tournament)
    settling.settle(draw)
    if tournament.is_knockout:
        over = _play_knockout(draw)
        _note_eliminations(draw)
    else:
        over = _play_round_robin(draw)
    if over:
        _finish(draw)
    elif tournament.stage == Stage.FINISHED:
        tournament.stage = Stage.RUNNING
        tournament.save()
        tournament.entries.update(place=None)


def held(tournament: Tournament) -> Draw:
    """The draw, with its unfinished games locked: ending or numbering one locks the ladder."""
    unfinished = Game.objects.filter(
        pk__in=tournament.pairings.values("legs"),
        stage__in=(Game.Stage.WAITING, Game.Stage.RUNNING),
    )
    list(unfinished.select_for_update().order_by("number").values_list("pk"))
    return Draw(tournament)


def _play_knockout(draw: Draw) -> bool:
    """Number the games that can be played, and say whether it is all over."""
    in_doubt: set[Pairing] = set()
    for pairing in draw.pairings:
        waits = not pairing.games and not in_doubt.isdisjoint(draw.feeders(pairing))
        if waits or pairing.is_disputed:
            in_doubt.add(pairing)
        elif len(pairing.players) == 2:
            _play(draw, pairing)
    final = draw.pairings[-1]
    return bool(final.outcome) and final not in in_doubt


def _play_round_robin(draw: Draw) -> bool:
    """No round waits for its slowest game: two players meet once both are free."""
    busy: set[Entry] = set()
    for pairing in draw.pairings:
        if not pairing.outcome and not pairing.matter:
            if pairing.games or busy.isdisjoint(pairing.players):
                _play(draw, pairing)
            busy.update(pairing.players)
    return all(pairing.outcome and not pairing.is_disputed for pairing in draw.pairings)


def _play(draw: Draw, pairing: Pairing) -> None:
    if not pairing.outcome and not pairing.matter:
        legs.begin(draw, pairing, legs.lacking(draw.tournament, pairing))


def _note_eliminations(draw: Draw) -> None:
    lost = {loser: pairing for pairing in draw.pairings for loser in pairing.losers}
    for entry in draw.entries:
        if entry.knocked_out == (entry in lost):
            continue
        entry.knocked_out = entry in lost
        entry.save(update_fields=["knocked_out"])
        if entry.gone:
            continue
        if not entry.knocked_out:
            letters.back_in(draw, entry)
        elif lost[entry] != draw.pairings[-1]:  # The final's loser hears who won.
            letters.knocked_out(draw, entry, lost[entry])


def _finish(draw: Draw) -> None:
    tournament, places = draw.tournament, draw.places()
    for entry in draw.entries:
        entry.place = places.get(entry)
    Entry.objects.bulk_update(draw.entries, ["place"])
    champion = next((entry.member for entry in draw.entries if entry.place == 1), None)
    corrected = tournament.ended_at is not None
    is_news = not corrected or champion != tournament.champion
    tournament.stage, tournament.champion = Stage.FINISHED, champion
    tournament.ended_at = tournament.ended_at or timezone.now()
    tournament.save()
    if is_news:
        letters.finished(draw, corrected=corrected)
