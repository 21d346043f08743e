"""A tournament's entrants and pairings: drawn at the start, and read in a few queries."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Prefetch

from fieldpost.club.tournaments import arithmetic
from fieldpost.club.tournaments.models import Entry, Leg, Pairing, Tournament


def seeded(tournament: Tournament) -> list[Entry]:
    """Those who could start now, with the seeds that they would get. Nothing is saved."""
    entered = tournament.entries.select_related("member").order_by("pk")
    entries = [entry for entry in entered if entry.member.in_good_standing]
    ladder = tournament.ladder
    on_it = ladder.entrants.filter(member__in=[entry.member_id for entry in entries])
    ratings = dict(on_it.values_list("member", "rating"))
    for entry in entries:
        entry.rating = ratings.get(entry.member_id, ladder.rules["start"])
    entries.sort(key=lambda entry: -entry.rating)
    for seed, entry in enumerate(entries, 1):
        entry.seed = seed
    return entries


def make(tournament: Tournament, entries: list[Entry]) -> None:
    Entry.objects.bulk_update(entries, ["seed", "rating"])
    pairings = _bracket if tournament.is_knockout else _all_play_all
    Pairing.objects.bulk_create(pairings(tournament, entries))


def _bracket(tournament: Tournament, entries: list[Entry]) -> Iterator[Pairing]:
    openers = arithmetic.first_round(len(entries))
    for slot, (better, worse) in enumerate(openers):
        pairing = Pairing(tournament=tournament, round=1, slot=slot, first=entries[better - 1])
        if worse:
            pairing.second = entries[worse - 1]
        else:
            pairing.outcome, pairing.winner = Pairing.Outcome.BYE, pairing.first
        yield pairing
    for number in range(2, arithmetic.knockout_rounds(len(entries)) + 1):
        for slot in range(len(openers) // 2 ** (number - 1)):
            yield Pairing(tournament=tournament, round=number, slot=slot)


def _all_play_all(tournament: Tournament, entries: list[Entry]) -> Iterator[Pairing]:
    for number, pairs in enumerate(arithmetic.round_robin(len(entries)), 1):
        for slot, seeds in enumerate(pairs):
            first, second = (entries[seed - 1] for seed in seeds)
            yield Pairing(
                tournament=tournament, round=number, slot=slot, first=first, second=second
            )


class Draw:
    """As it stands, after the start. An entrant is one object, wherever they appear."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.entries = list(tournament.entries.select_related("member"))
        legs = Prefetch("legs", Leg.objects.select_related("game__dispute"))
        self.pairings = list(tournament.pairings.prefetch_related(legs, "legs__game__players"))
        known: dict[int | None, Entry] = {entry.pk: entry for entry in self.entries}
        for pairing in self.pairings:
            seats = pairing.first_id, pairing.second_id, pairing.winner_id
            pairing.first, pairing.second, pairing.winner = map(known.get, seats)
        self.rounds = [list(same) for _, same in groupby(self.pairings, lambda p: p.round)]

    def feeders(self, pairing: Pairing) -> list[Pairing]:
        """The two whose winners meet in this one."""
        if not self.tournament.is_knockout or pairing.round == 1:
            return []
        return self.rounds[pairing.round - 2][2 * pairing.slot : 2 * pairing.slot + 2]

    def onward(self, pairing: Pairing) -> list[Pairing]:
        """Its winner's way to the end of the final."""
        later = self.rounds[pairing.round :] if self.tournament.is_knockout else []
        return [same[pairing.slot // 2**steps] for steps, same in enumerate(later, 1)]

    def round_name(self, pairing: Pairing) -> str:
        if self.tournament.is_knockout:
            return arithmetic.round_name(pairing.round, len(self.rounds))
        return f"round {pairing.round}"

    def path(self, entry: Entry) -> list[Pairing]:
        return [pairing for pairing in self.pairings if entry in pairing.players]

    def is_still_in(self, entry: Entry) -> bool:
        return not entry.gone and any(not pairing.outcome for pairing in self.path(entry))

    def table(self) -> list[tuple[Entry, arithmetic.Score]]:
        wins = [(p.winner.seed, lost.seed) for p in self.pairings if p.winner for lost in p.losers]
        gone = {entry.seed for entry in self.entries if entry.gone}
        scores = arithmetic.table(len(self.entries), wins, gone)
        return [(self.entries[score.seed - 1], score) for score in scores]

    def places(self) -> dict[Entry, int]:
        """Once every pairing is settled. Those who did not see it through have none."""
        if not self.tournament.is_knockout:
            return {e: place for place, (e, _) in enumerate(self.table(), 1) if not e.gone}
        places = {
            loser: len(self.rounds[pairing.round - 1]) + 1
            for pairing in self.pairings
            for loser in pairing.losers
            if not loser.gone
        }
        champion = self.pairings[-1].winner
        return places | {champion: 1} if champion else places
