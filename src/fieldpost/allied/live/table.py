"""Allied's `SimultaneousTable`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self, cast

import msgspec
from msgspec.structs import replace

from fieldpost.allied import charts, events, position
from fieldpost.allied.live import drafts, sealing, stored
from fieldpost.allied.live.briefing import briefing_of
from fieldpost.allied.live.report import arrows_of, report_for
from fieldpost.allied.live.stored import Stored
from fieldpost.allied.live.view import View, view_of
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.notation.writing import round_lines
from fieldpost.allied.opening import open_round, reseed
from fieldpost.allied.play import evaluate
from fieldpost.allied.settings import Settings
from fieldpost.allied.setup import new_game
from fieldpost.dice.verifiable import Chain, Terms
from fieldpost.tables import Entry, simultaneous
from fieldpost.tables.simultaneous import AlliedChart, Briefing, Names, SimultaneousTable

_DRAWN_AS: dict[str, Literal["move", "attack", "bombard"]] = {
    "move": "move",
    "board": "move",
    "help": "move",
    "attack": "attack",
    "bombard": "bombard",
}


def _storable(happened: tuple[events.Event, ...]) -> tuple[events.AnyEvent, ...]:
    return cast("tuple[events.AnyEvent, ...]", happened)


@dataclass(frozen=True)
class AlliedTable:
    stored: Stored

    @classmethod
    def deal(
        cls, settings: Settings, terms: Terms, chain: Chain, renewals: Sequence[Chain] = ()
    ) -> Self:
        """To the seats that have given entropy."""
        link = [chain, *renewals][-1].link(1)
        step = new_game(list(terms.entropy), sealing.seed(terms, link), settings)
        dealt = Stored(
            stored.VERSION,
            terms,
            step.state,
            sealing.seal(step.state),
            _storable(step.events),
            chain_ends=tuple(new.end.hex() for new in renewals),
            renewed_before_deal=len(renewals),
        )
        return cls(dealt)

    @property
    def round(self) -> int:
        return self.stored.round

    @property
    def status(self) -> str:
        if self.is_over:
            return f"Over after round {self.round - 1}"
        return f"Round {self.round}" if self.round else "Round 0: setting up"

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(name for name, one in self.stored.state.players.items() if not one.eliminated)

    @property
    def is_over(self) -> bool:
        return self.stored.state.over

    @property
    def places(self) -> Mapping[str, int]:
        state, out = self.stored.state, self.stored.eliminated_in
        merits = {
            name: (
                name in state.winners,
                out.get(name, self.round),
                () if name in state.winners else position.merit(state.provinces, name, one.points),
            )
            for name, one in state.players.items()
        }
        return {name: 1 + sum(m > own for m in merits.values()) for name, own in merits.items()}

    @property
    def entry(self) -> Entry:
        report = report_for(self.stored, None)
        return Entry(
            seat="",
            chapter=report.title,
            section="Evaluation" if self.round else "Set-up",
            lines=tuple(f"{one.player}: {one.text}" for one in report.orders),
            report=tuple(one.text for section in report.sections for one in section.sentences),
            events=tuple(msgspec.to_builtins(events.visible(self.stored.events, None))),
        )

    def preview(self, seat: str, text: str, names: Names) -> drafts.Preview:
        return drafts.preview_of(self.stored.state, seat, text, names)

    def evaluate(self, readings: Mapping[str, str]) -> Self:
        before = self.stored.state
        lines = {s: read_orders(before, s, readings[s]) for s in self.playing if s in readings}
        step = evaluate(before, lines)
        opening = open_round(step.state)
        fallen = (event.player for event in step.events if isinstance(event, events.Eliminated))
        kept = Stored(
            stored.VERSION,
            self.stored.terms,
            opening.state,
            sealing.seal(step.state),
            _storable((*step.events, *opening.events)),
            step.outcomes,
            tuple(arrows_of(step, lines)),
            tuple(round_lines(before.round, lines)),
            self.stored.eliminated_in | dict.fromkeys(fallen, before.round),
            self.stored.chain_ends,
        )
        return type(self)(kept)

    def renew(self, chain: Chain) -> Self:
        old, ends = self.stored, (*self.stored.chain_ends, chain.end.hex())
        step = reseed(old.state, sealing.seed(old.terms, chain.link(1)), len(ends))
        told = _storable((*old.events, *step.events))
        return type(self)(replace(old, state=step.state, events=told, chain_ends=ends))

    def view(self, seat: str | None) -> View:
        return view_of(self.stored, seat)

    def briefing(self, seat: str | None, names: Names) -> Briefing:
        return briefing_of(self.view(seat), seat, names)

    def chart(self, caption: str, names: Names) -> AlliedChart:
        arrows = (
            simultaneous.Arrow(one.seat, one.route, _DRAWN_AS[one.kind], one.failed)
            for one in self.stored.arrows
            if one.kind in _DRAWN_AS
        )
        players = {seat: names.get(seat, seat) for seat in self.playing}
        fields = charts.chart(self.stored.state).fields
        return AlliedChart(fields, tuple(dict.fromkeys(arrows)), caption, players)

    def record(
        self, past: Sequence[SimultaneousTable], opened_by: Sequence[Chain], *, drawn: bool = False
    ) -> str:
        rounds = [table.stored for table in (*past, self) if isinstance(table, AlliedTable)]
        if not opened_by:
            return sealing.sealed_record(rounds)
        links = [chain.link(1) for chain in opened_by]
        return sealing.open_record(rounds, links, drawn=drawn and not self.is_over)

    def snapshot(self) -> bytes:
        return msgspec.json.encode(self.stored)
