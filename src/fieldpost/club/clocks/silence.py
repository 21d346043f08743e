"""Reading a game's clock: how long a team has been silent, and what follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone

from fieldpost.club.clocks import absences, spans
from fieldpost.club.clocks.models import Wait
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import rule_sets
from fieldpost.club.members.models import Member


def rules_of(game: Game) -> Mapping[str, Any]:
    """Its match's, or outside the ladders those that a members' club starts with."""
    if hasattr(game, "rated"):
        return dict(game.rated.match.rules.values)
    return rule_sets.defaults(rule_sets.RuleSet.MEMBERS, game.edition)


def can_be_forfeited(game: Game) -> bool:
    """An invitation binds nobody, and a war club has its warnings instead."""
    return (game.has_started or not game.opened_by_id) and "claim_days" in rules_of(game)


@dataclass(frozen=True)
class Silence:
    game: Game
    wait: Wait

    @cached_property
    def members(self) -> list[Member]:
        """Those of the team who are to act."""
        side = self.game.side(self.wait.team)
        return [part.member for part in side.parts if part.waiting_since] or side.players

    @property
    def is_their_move(self) -> bool:
        """Not so in a game played elsewhere, until a player announces a move."""
        return self.game.side(self.wait.team).is_awaited

    @property
    def stopped_until(self) -> datetime | None:
        return spans.end_of_stop(timezone.now(), self._stops)

    @property
    def remind_at(self) -> datetime:
        return self._after(self.wait.silent_since, "remind_days")

    @cached_property
    def claim_at(self) -> datetime | None:
        """A claim that came to nothing starts the count again."""
        if not can_be_forfeited(self.game):
            return None
        closed = self.game.claims.filter(team=self.wait.team).values_list("closed_at", flat=True)
        return self._after(max([self.wait.silent_since, *filter(None, closed)]), "claim_days")

    @property
    def may_be_claimed(self) -> bool:
        return self.claim_at is not None and self.claim_at <= timezone.now()

    @cached_property
    def _stops(self) -> list[spans.Span]:
        return absences.stops(self.members, self.wait.silent_since)

    def _after(self, start: datetime, setting: str) -> datetime:
        return spans.after(start, timedelta(days=rules_of(self.game)[setting]), self._stops)


def silences(game: Game) -> list[Silence]:
    return [Silence(game, wait) for wait in game.waits.filter(ended_at=None).order_by("team")]
