"""A view in words, for a letter or a page without a map to click."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from fieldpost.allied.board import PROVINCES
from fieldpost.allied.cards import CARDS
from fieldpost.allied.live.report import Report
from fieldpost.allied.live.view import View
from fieldpost.allied.notation.writing import card_form
from fieldpost.allied.pieces import counted
from fieldpost.allied.telling import verdict
from fieldpost.tables import Passage
from fieldpost.tables.simultaneous import Briefing, Holding, Names

_COLUMNS = ("Player", "Units", "Nutrition", "Industry", "Production", "Capital", "Actions")
_MORE_COLUMNS = ("Points", "Cards")


def briefing_of(view: View, seat: str | None, names: Names) -> Briefing:
    own = _own(view, seat) if seat and view.offers else ()
    return Briefing(tuple(news(view.report)), tuple(_position(view, names)), tuple(own))


def news(report: Report) -> Iterator[Passage]:
    heading = report.title
    for player, outcomes in groupby(report.orders, key=lambda outcome: outcome.player):
        lines = (
            one.text if one.status == "done" else f"{one.text}  // {verdict(one)}"
            for one in outcomes
        )
        yield Passage(f"{player}'s orders:", tuple(lines), heading)
        heading = ""
    for section in report.sections:
        sentences = (one.text + " (In private.)" * one.private for one in section.sentences)
        yield Passage(f"{section.title}:", tuple(sentences), heading)
        heading = ""


def _position(view: View, names: Names) -> Iterator[Passage]:
    rows = [
        (
            f"{one.player} ({names[one.player]})" if one.player in names else one.player,
            *(one.units, one.nutrition, one.industry, one.production, one.capital or "-"),
            *(one.actions, one.points, one.cards),
        )
        for one in view.players
        if not one.eliminated
    ]
    words = f"Escalation stands at {view.level}; a Reckoning comes at "
    words += f"{view.settings.reckoning_level}. So far: {view.reckonings or 'none'}."
    if interval := view.settings.reckoning_interval:
        words += f" One also comes every {counted(interval, 'round')}."
    if marked := [one.player for one in view.players if one.marked]:
        words += f" Out of supply: {', '.join(marked)}."
    for one in view.players:
        words += f" Before {one.player}: {counted(one.facing, 'card')}." * bool(one.facing)
    yield Passage(words, _aligned([(*_COLUMNS, *_MORE_COLUMNS), *rows]), "The position")
    for owner in (*(one.player for one in view.players), None):
        held = (
            _field(code, one)
            for code, one in view.fields.items()
            if one.owner == owner and (owner or code in PROVINCES)
        )
        if lines := tuple(held):
            yield Passage(f"{owner or 'Neutral'}:", lines)


def _aligned(rows: Sequence[Sequence[object]]) -> tuple[str, ...]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return tuple(
        " ".join(
            str(cell).rjust(width) if place else str(cell).ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )


def _field(code: str, held: Holding) -> str:
    counts = {"army": held.armies, "fleet": held.fleets, "farmer": held.farmers}
    counts |= {"worker": held.workers} | {one: held.buildings.count(one) for one in held.buildings}
    parts = [counted(count, thing) for thing, count in counts.items() if count] or ["empty"]
    parts += [f"{held.manned} manned"] * bool(held.manned)
    notes = [f"{held.capital}'s capital"] * bool(held.capital)
    notes += [f"bonus {held.bonus}"] * bool(held.bonus)
    return f"{code}: {', '.join(parts)}" + f" ({'; '.join(notes)})" * bool(notes)


def _own(view: View, seat: str) -> Iterator[Passage]:
    (row,) = (one for one in view.players if one.player == seat)
    if view.round:
        words = (
            f"You have {counted(row.actions, 'action')} and {row.industry} I, and your provinces "
            f"will add {row.production} I. They yield {row.nutrition} N, and you need {row.need}."
        )
    else:
        words = (
            f"You have {row.industry} I to equip your provinces with. Civilians are free, and no "
            "action is counted. If you send nothing, you get a barracks and civilians."
        )
    words += f" The event is {view.event.name}: {view.event.text}" if view.event else ""
    yield Passage(words, heading=f"You play {seat}")
    for laid in view.laid:
        where = f" ({laid.field})" if laid.field else ""
        target = "you" if laid.target == seat else laid.target
        yield Passage(f"{laid.user}'s {laid.name}{where} lies before {target}. {laid.text}")
    for card in view.hand:
        optional = any(blank.optional for blank in card.blanks)
        hint = f" It can take {card_form(CARDS[card.name])}." if optional else ""
        yield Passage(f"You hold {card.name}. {card.text}{hint}", (card.example,))
    yield Passage("Lines to copy, one of each kind:", _examples(view, seat))


def _examples(view: View, seat: str) -> tuple[str, ...]:
    lines: dict[tuple[str, str, bool], str] = {}
    for offer in (offer for offers in view.offers.values() for offer in offers):
        if not (offer.obstacle or offer.needs or offer.kind == "demolish"):
            lines.setdefault((offer.kind, offer.thing, offer.hostile), offer.line)
    other = next(one.player for one in view.players if one.player != seat and not one.eliminated)
    gifts = (f"card: {card.name} (to {other})" for card in view.hand if not card.negative)
    parting = [*islice(gifts, 1), *(card.discard for card in view.hand[:1])]
    return (*lines.values(), *[f"# 1 I to {other}"] * bool(view.round), *parting)
