"""A seed that nobody chose, and the records that prove it. docs/allied-games.md gives the scheme.

Stored games depend on every byte.
"""

import hmac
from collections.abc import Iterator, Sequence

from fieldpost.allied import events
from fieldpost.allied.live.stored import Stored
from fieldpost.allied.notation.head import WITHHELD
from fieldpost.allied.notation.renewals import Reseeding
from fieldpost.allied.notation.writing import DRAW
from fieldpost.allied.settings import written_options
from fieldpost.allied.state import State
from fieldpost.dice.verifiable import Terms


def seed(terms: Terms, link: bytes) -> str:
    entropy = b"".join(map(bytes.fromhex, terms.entropy.values()))
    return hmac.digest(link, b"fieldpost shuffle 1" + entropy, "sha256").hex()


def seal(state: State) -> str:
    """It binds the club to a position and its secrets, and without the seed shows none of them."""
    rows: list[tuple[object, ...]] = [
        (code, one.owner or "-", one.armies, one.farmers, one.workers, *sorted(one.buildings))
        for code, one in sorted(state.provinces.items())
    ]
    rows += ((c, s.owner or "-", s.fleets, s.armies) for c, s in sorted(state.seas.items()))
    for name, one in state.players.items():
        facing = sorted(laid.card for laid in one.facing)
        rows.append((name, one.stock, one.points, *sorted(one.hand), "|", *facing))
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    return hmac.digest(
        state.seed.encode(), f"fieldpost position 1\n{text}".encode(), "sha256"
    ).hex()


def seal_name(rounds_played: int) -> str:
    return f"Seal of round {rounds_played - 1}" if rounds_played else "Seal of the deal"


def open_record(rounds: Sequence[Stored], links: Sequence[bytes], *, drawn: bool) -> str:
    """`links` has the first link of the head's chain, and that of each renewal's."""
    terms, dealt_from = rounds[0].terms, links[rounds[0].renewed_before_deal]
    lines = [*_head(rounds[0]), f"Link: {dealt_from.hex()}", f"Seed: {seed(terms, dealt_from)}"]
    for one, renewals in _with_renewals(rounds):
        lines += (*one.record, f"{seal_name(one.round)}: {one.seal}")
        for new in renewals:
            link = links[new.number]
            lines.append(str(Reseeding(new.number, new.chain_end, link.hex(), seed(terms, link))))
        lines.append("")
    return "\n".join([*lines, *[DRAW] * drawn])


def sealed_record(rounds: Sequence[Stored]) -> str:
    """Only what a spectator has seen."""
    lines = [*_head(rounds[0]), f"Seed: {WITHHELD}"]
    for one, renewals in _with_renewals(rounds):
        seal_line = f"{seal_name(one.round)}: {one.seal}"
        lines += (*_public_orders(one), seal_line, *map(str, renewals), "")
    return "\n".join(lines)


def _renewals(stored: Stored) -> list[Reseeding]:
    return [Reseeding(number, end) for number, end in enumerate(stored.chain_ends, 1)]


def _with_renewals(rounds: Sequence[Stored]) -> Iterator[tuple[Stored, list[Reseeding]]]:
    """Each with those that came while it was open."""
    told = rounds[0].renewed_before_deal
    for one in rounds:
        yield one, _renewals(one)[told:]
        told = len(one.chain_ends)


def _head(first: Stored) -> list[str]:
    options = ", ".join(written_options(first.state.settings))
    return [
        "Edition: allied",
        f"Players: {', '.join(first.state.players)}",
        *[f"Options: {options}"] * bool(options),
        *first.terms.head_lines(),
        *map(str, _renewals(first)[: first.renewed_before_deal]),
    ]


def _public_orders(stored: Stored) -> Iterator[str]:
    player = None
    if stored.round:
        yield f"Round {stored.round - 1}"
    for event in events.visible(stored.events, None):
        if isinstance(event, events.Ordered):
            if event.outcome.player != player:
                player = event.outcome.player
                yield f"{player}:"
            yield f"  {event.outcome.text.replace('# ', 'trade ', 1)}"
