"""An army is its text. Steppers count what it says, and change it without losing the rest."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from fieldpost.dice import Hand
from fieldpost.referee.battle.volleys import shooter_of
from fieldpost.referee.notation.armies import write_lots
from fieldpost.referee.notation.skirmishes import read_army
from fieldpost.referee.orders import Lot
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import rank_of
from fieldpost.refusal import Refusal


def read(rules: Rules, text: str) -> list[Lot]:
    """Each lot with the power whose name holds for it, and aircraft off their decks."""
    lots, power = list[Lot](), None
    for lot in read_army(rules, text):
        power = lot.power or power
        flying = lot.cargo or ()
        if flying and rules.units[lot.kind].deck:
            lots.append(replace(lot, power=power, cargo=None))
            lots += (Lot(lot.count * one.count, one.kind, one.power or power) for one in flying)
        else:
            lots.append(replace(lot, power=power))
    return lots


def read_if_possible(rules: Rules, text: str) -> list[Lot] | None:
    try:
        return read(rules, text)
    except Refusal:
        return None


def write(lots: Sequence[Lot]) -> str:
    """A power is named only where it changes."""
    lots = sorted(lots, key=lambda lot: lot.power is not None)
    before = (None, *(lot.power for lot in lots))
    return write_lots(
        replace(lot, power=None) if lot.power == last else lot
        for lot, last in zip(lots, before, strict=False)
    )


def counts(lots: Sequence[Lot]) -> Counter[str]:
    return sum((Counter({lot.kind: lot.count}) for lot in lots), Counter())


def with_counts(lots: Sequence[Lot], wanted: Mapping[str, int]) -> list[Lot]:
    """New units are sound and empty. The damaged go first, and otherwise the last named."""
    lots = list(lots)
    for kind, count in wanted.items():
        more = count - counts(lots)[kind]
        if more > 0:
            _add(lots, kind, more)
        alike = [place for place, lot in enumerate(lots) if lot.kind == kind]
        for place in sorted(alike, key=lambda p: (lots[p].damaged, p), reverse=True):
            gone = min(max(-more, 0), lots[place].count)
            lots[place], more = replace(lots[place], count=lots[place].count - gone), more + gone
    return [lot for lot in lots if lot.count]


def _add(lots: list[Lot], kind: str, more: int) -> None:
    for place, lot in enumerate(lots):
        if lot.kind == kind and not lot.damaged and not lot.cargo:
            lots[place] = replace(lot, count=lot.count + more)
            return
    power, rank = lots[0].power if lots else None, rank_of(kind)
    after = [n for n, lot in enumerate(lots, 1) if lot.power == power and _rank(lot) <= rank]
    lots.insert(max(after, default=0), Lot(more, kind, power))


def _rank(lot: Lot) -> tuple[int, str]:
    return rank_of(lot.kind)


def fit_for(rules: Rules, lots: Sequence[Lot], kinds: Collection[str]) -> list[Lot]:
    """What is left of an army in another edition or another kind of battle."""
    known = all(lot.power in (None, *rules.powers) for lot in lots)
    return [
        replace(
            lot,
            power=lot.power if known else None,
            damaged=lot.damaged and rules.units[lot.kind].hits > 1,
            cargo=tuple(item for item in lot.cargo or () if item.kind in rules.units) or None,
        )
        for lot in lots
        if lot.kind in kinds
    ]


@dataclass(frozen=True)
class Totals:
    units: int
    cost: int
    punch: int
    """The combat values of the first round, added up as for low luck."""


def totals(
    rules: Rules, lots: Sequence[Lot], hand: Hand, technology: Mapping[str | None, tuple[str, ...]]
) -> Totals:
    """Guns and factories are no part of them. `technology[None]` is that of the whole side."""
    tables = [rules.units_with(technology.get(lot.power, technology[None])) for lot in lots]
    support = sum(lot.count * of[lot.kind].supports for lot, of in zip(lots, tables, strict=True))
    units = cost = punch = 0
    for lot, table in zip(lots, tables, strict=True):
        if not (traits := table[lot.kind]).fights:
            continue
        helped = min(support, lot.count) if traits.takes_support else 0
        support -= helped
        units += lot.count
        cost += lot.count * (
            traits.cost + sum(c.count * table[c.kind].cost for c in lot.cargo or ())
        )
        punch += helped * shooter_of(traits, hand, supported=True).strength
        punch += (lot.count - helped) * shooter_of(traits, hand).strength
    return Totals(units, cost, punch)
