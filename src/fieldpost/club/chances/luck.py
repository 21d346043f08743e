"""A game's luck: for the board, battle by battle; and as a page."""

from dataclasses import dataclass
from math import sqrt

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import Struct

from fieldpost.club.chances import wording
from fieldpost.club.charts.line import Axis, Band, LineChart, Series
from fieldpost.club.games.api import entries_after, game_route
from fieldpost.club.games.models import Game, Side
from fieldpost.club.games.pages import find
from fieldpost.odds.chronicle import BattleLuck, Chronicle, SideLuck
from fieldpost.odds.results import Z_95
from fieldpost.referee.battle.volleys import FACES
from fieldpost.referee.editions import rules_for
from fieldpost.referee.events import Event
from fieldpost.tables import Corrected, undone

EXTREMES = 5


class _Told(Struct):
    """The part of an entry that luck is read from."""

    chapter: str
    events: list[Event]
    correction: Corrected | None = None


class Reports(Struct):
    reports: list[wording.Report]


@dataclass(frozen=True)
class Face:
    pips: int
    count: int
    height: float
    """In percent of the chart's."""


@dataclass(frozen=True)
class SideSheet:
    side: Side
    luck: SideLuck
    lead: str
    verdict: str
    dice: int
    faces: list[Face]
    even_height: float
    evenness: str
    best_battles: list[tuple[BattleLuck, str]]
    """Each with the share of such battles that go worse for this side."""


@require_safe
@game_route
def reports(request: HttpRequest, game: Game) -> Reports:
    after, chronicle = entries_after(request) or 0, chronicle_of(game)
    battles = [wording.of_battle(one) for one in chronicle.battles if one.entry > after]
    strikes = [wording.of_strike(*one) for one in chronicle.strikes.items() if one[0] > after]
    return Reports(battles + strikes)


@require_safe
def page(request: HttpRequest, number: int) -> HttpResponse:
    game = find(number)
    if not game.has_board:
        raise Http404
    chronicle = chronicle_of(game)
    ranked = [(share, one) for one in chronicle.battles if (share := one.percentile) is not None]
    sheets = [_sheet(chronicle, side, ranked) for side in game.sides()]
    context = {
        "game": game,
        "sheets": sheets if any(sheet.dice for sheet in sheets) else [],
        "chart": _chart(chronicle, sheets),
    }
    return render(request, "chances/luck.html", context)


def chronicle_of(game: Game) -> Chronicle:
    chronicle = Chronicle(rules_for(game.edition, tuple(game.options)))
    decoder = msgspec.json.Decoder(_Told)
    log = [decoder.decode(body) for body in game.log.values_list("body", flat=True)]
    gone = undone(log)
    for number, told in enumerate(log, 1):
        if number not in gone:
            chronicle.read(number, told.chapter, told.events)
    return chronicle


def _sheet(chronicle: Chronicle, side: Side, ranked: list[tuple[float, BattleLuck]]) -> SideSheet:
    luck, own = chronicle.sides[side.name], chronicle.rules.sides[side.name]
    counts = [luck.faces[pips] for pips in range(1, FACES + 1)]
    tallest = max(*counts, 1)
    shares = [(share if one.power in own else 1 - share, one) for share, one in ranked]
    best = sorted(shares, key=lambda pair: -pair[0])[:EXTREMES]
    return SideSheet(
        side,
        luck,
        lead=wording.signed(luck.hits.luck),
        verdict=wording.of_side(luck.hits),
        dice=sum(counts),
        faces=[Face(pips, n, round(100 * n / tallest, 1)) for pips, n in enumerate(counts, 1)],
        even_height=round(100 * sum(counts) / FACES / tallest, 1),
        evenness=wording.of_faces(counts),
        best_battles=[(one, wording.percent(share)) for share, one in best if share > 0.5],
    )


def _chart(chronicle: Chronicle, sheets: list[SideSheet]) -> LineChart:
    """Each turn takes an equal part of its round, in the order in which they were played."""
    turns, powers = list(sheets[0].luck.by_turn), len(chronicle.rules.powers)
    played: dict[int, int] = {}
    times = []
    for round_, _ in turns:
        played[round_] = played.get(round_, 0) + 1
        times.append(round_ - 1 + played[round_] / powers)
    times.insert(0, turns[0][0] - 1 if turns else 0)
    figures = [[(0.0, 0.0), *sheet.luck.by_turn.values()] for sheet in sheets]
    series = [
        Series(sheet.side.name, [(time, luck) for time, (luck, _) in zip(times, own, strict=True)])
        for sheet, own in zip(sheets, figures, strict=True)
    ]
    edge = [
        (time, Z_95 * sqrt(max(variance for _, variance in both)))
        for time, *both in zip(times, *figures, strict=True)
    ]
    return LineChart(
        "Hits above or below the expected, added up",
        Axis("Rounds played", lambda time: f"{round(time, 2):g}"),
        Axis("Hits", lambda hits: wording.signed(hits).removesuffix(".0")),
        series,
        summary=" ".join(f"The {sheet.side.name} stand at {sheet.lead} hits." for sheet in sheets),
        band=Band("Ordinary: about 19 games in 20", [(x, -y) for x, y in edge], edge),
    )
