"""The clocks' parts of other pages. Those pages' apps know nothing of them."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django import template
from django.db.models import QuerySet
from django.template.loader import render_to_string

from fieldpost.club.clocks import absences, forfeits, slow_play, wording
from fieldpost.club.clocks.countdown import Countdown
from fieldpost.club.clocks.models import Absence, SlowPlayWarning
from fieldpost.club.clocks.pace import Pace
from fieldpost.club.clocks.silence import silences
from fieldpost.club.games.models import Game
from fieldpost.club.ladders.models import Match
from fieldpost.club.members.models import Member
from fieldpost.refusal import Refusal

register = template.Library()
register.filter("nicknames", wording.names)
register.filter("answer_due", absences.answer_due)

ON_THE_DESK = 10


@register.filter
def countdown(warning: SlowPlayWarning) -> Countdown:
    return Countdown(warning)


@register.filter
def on(time: datetime) -> str:
    return render_to_string("club/time.html", {"at": time})


@register.simple_tag
def absences_ahead(member: Member) -> QuerySet[Absence]:
    return absences.ahead([member])


@register.simple_tag
def clock_matters(officer: Member) -> dict[str, object]:
    if not getattr(officer, "roles", None):
        return {}
    return {"claims": forfeits.open_claims(officer), "clearers": slow_play.clearers()[:ON_THE_DESK]}


@register.inclusion_tag("clocks/clock.html", takes_context=True)
def game_clock(context: template.Context, game: Game) -> dict[str, object]:
    return _clock(context, [game], game.rated.match if hasattr(game, "rated") else None)


@register.inclusion_tag("clocks/clock.html", takes_context=True)
def match_clock(context: template.Context, match: Match) -> dict[str, object]:
    games = Game.objects.filter(rated__match=match).select_related("rated__match__rules")
    return _clock(context, list(games.prefetch_related("players__member").order_by("pk")), match)


@register.inclusion_tag("clocks/notices.html")
def clock_notices(member: Member) -> dict[str, object]:
    return {
        "user": member,
        "warnings": slow_play.concerning(member).filter(closed_at=None),
        "claims": forfeits.open_claims().filter(game__players__member=member),
        "own_absences": absences.ahead([member]),
        "absences": absences.ahead(absences.fellow_players(member)),
    }


def _clock(context: template.Context, games: list[Game], match: Match | None) -> dict[str, object]:
    games = [game for game in games if not game.is_over and len(game.members()) > 1]
    if not games or games[0].has_computer:
        return {}
    user = context["user"]
    paced = match and match.ladder.is_war_club
    return {
        "user": user,
        "csrf_token": context.get("csrf_token"),
        "match": match,
        "readings": [_reading(game, user) for game in games],
        "paces": [Pace(match, team) for team in (0, 1)] if match and paced else [],
        "absences": absences.ahead(games[0].members()),
        "plays": user in games[0].members(),
    }


def _reading(game: Game, user: Any) -> dict[str, object]:
    grounds = None
    if user in game.members():
        with suppress(Refusal):
            grounds = forfeits.grounds(game, user)
    claim = forfeits.open_claims().filter(game=game).first()
    return {"game": game, "silences": silences(game), "claim": claim, "may_claim": bool(grounds)}
