"""Answers as JSON, for the command line and for pages."""

from typing import Any

from fieldpost.odds.cheapest import Force
from fieldpost.odds.raids import RaidOdds
from fieldpost.odds.results import Odds, Survivors

Document = dict[str, Any]

_LOSSES = ("attacker_loss", "defender_loss", "swing")
_METHOD = ("exact", "samples", "margin")
_BATTLE = ("attacker_wins", "defender_wins", "both_destroyed", "undecided", "takes")


def of_battle(odds: Odds) -> Document:
    return _fields(odds, *_BATTLE, "expected_rounds", *_LOSSES, *_METHOD)


def of_waves(waves: list[Odds]) -> Document:
    """How it stands in the end, and under `waves` after each."""
    documents = list(map(of_battle, waves))
    return documents[-1] | ({"waves": documents} if len(waves) > 1 else {})


def of_raid(odds: RaidOdds) -> Document:
    return _fields(odds, "expected_harm", "harm", "expected_plunder", *_LOSSES, *_METHOD)


def of_force(force: Force | None) -> Document:
    if force is None:
        return {"force": None}
    return {"force": force.units, "cost": force.cost, "proven": force.proven} | of_battle(
        force.odds
    )


def _fields(odds: Odds | RaidOdds, *names: str) -> Document:
    return {name: getattr(odds, name) for name in names} | {
        "attacker_survivors": _table(odds.attacker_survivors),
        "defender_survivors": _table(odds.defender_survivors),
    }


def _table(survivors: Survivors) -> list[Document]:
    return [remnant._asdict() for remnant in survivors]
