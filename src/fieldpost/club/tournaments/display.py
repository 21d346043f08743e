"""A draw as one visitor sees it. None of this asks the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fieldpost.club.members.models import Member
from fieldpost.club.tournaments.arithmetic import Score
from fieldpost.club.tournaments.draw import Draw
from fieldpost.club.tournaments.models import Entry, Pairing, Tournament


@dataclass(frozen=True)
class Line:
    """One player's half of a card."""

    entry: Entry | None
    vacancy: str = ""
    """What to show while there is no entry."""
    wins: int | None = None
    """Only in a match, once a game has a result."""
    won: bool = False
    lost: bool = False
    own: bool = False


@dataclass(frozen=True)
class Card:
    pairing: Pairing
    round: str
    lines: list[Line]
    status: str

    @property
    def own(self) -> bool:
        return any(line.own for line in self.lines)

    @property
    def own_win(self) -> bool:
        return any(line.own and line.won for line in self.lines)


@dataclass(frozen=True)
class Round:
    number: int
    title: str
    cards: list[Card]
    resting: list[Entry]

    @property
    def is_live(self) -> bool:
        return any(not c.pairing.outcome and c.pairing.games for c in self.cards)


@dataclass(frozen=True)
class Row:
    """Of a round robin's table and its cross table."""

    entry: Entry
    place: int | None
    score: Score
    lost: int
    meetings: Sequence[Pairing | None]
    """With each row in turn. None for their own."""

    @property
    def to_play(self) -> int:
        return sum(not pairing.outcome for pairing in self.meetings if pairing)


class Display:
    def __init__(self, draw: Draw, visitor: Member | None) -> None:
        self.draw = draw
        self.own = next((entry for entry in draw.entries if entry.member == visitor), None)
        self.cards = {pairing: self._card(pairing) for pairing in draw.pairings}

    @property
    def may_withdraw(self) -> bool:
        running = self.draw.tournament.stage == Tournament.Stage.RUNNING
        return running and self.own is not None and self.draw.is_still_in(self.own)

    @property
    def own_cards(self) -> list[Card]:
        """What the visitor has to play now, or else next."""
        unsettled = [card for card in self.cards.values() if card.own and not card.pairing.outcome]
        return [card for card in unsettled if card.pairing.games] or unsettled[:1]

    @property
    def matters(self) -> list[Card]:
        return [card for pairing, card in self.cards.items() if pairing.is_open_to_ruling]

    @cached_property
    def rounds(self) -> list[Round]:
        rounds = []
        for number, pairings in enumerate(self.draw.rounds, 1):
            name = self.draw.round_name(pairings[0]).capitalize()
            playing = {entry for pairing in pairings for entry in pairing.players}
            rounds.append(
                Round(
                    number,
                    f"{name}s" if name.endswith("-final") else name,
                    [self.cards[pairing] for pairing in pairings],
                    [entry for entry in self.draw.entries if entry not in playing],
                )
            )
        return rounds

    @cached_property
    def rows(self) -> list[Row]:
        table = self.draw.table()
        between = {frozenset(pairing.players): pairing for pairing in self.draw.pairings}
        rows = []
        for place, (entry, score) in enumerate(table, 1):
            meetings = [between.get(frozenset((entry, other))) for other, _ in table]
            lost = sum(entry in pairing.losers for pairing in meetings if pairing)
            rows.append(Row(entry, None if entry.gone else place, score, lost, meetings))
        return rows

    def _card(self, pairing: Pairing) -> Card:
        scored = self.draw.tournament.plays_matches and any(game.counts for game in pairing.games)
        lines = [
            Line(
                entry,
                wins=pairing.wins(entry) if scored else None,
                won=entry == pairing.winner,
                lost=entry in pairing.losers,
                own=entry == self.own,
            )
            if entry
            else Line(None, self._vacancy(pairing, seat))
            for seat, entry in enumerate((pairing.first, pairing.second))
        ]
        return Card(pairing, self.draw.round_name(pairing), lines, self._status(pairing))

    def _vacancy(self, pairing: Pairing, seat: int) -> str:
        if pairing.outcome == Pairing.Outcome.BYE:
            return "Bye"
        return "Nobody" if self.draw.feeders(pairing)[seat].outcome else "To be decided"

    def _status(self, pairing: Pairing) -> str:
        if pairing.is_disputed:
            return "Disputed"
        if pairing.matter:
            return "Ruling due"
        if pairing.outcome:
            plain = pairing.outcome in (Pairing.Outcome.PLAYED, Pairing.Outcome.BYE)
            return "" if plain else pairing.get_outcome_display()
        if self.draw.tournament.stage == Tournament.Stage.CALLED_OFF:
            return "Called off"
        if pairing.games:
            return "In play"
        if len(pairing.players) < 2:
            return ""
        return "Waits on a dispute" if self.draw.tournament.is_knockout else "When both are free"
