"""Neutral countries as a part of play, for the rules that let them be attacked or won over.

Each belongs to a power that nobody plays. An untouched one is at war with all, and one that has
been attacked is on the side of its attacker's enemies.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from fieldpost.dice import Hand
from fieldpost.house_rules import Game, HouseRule, economy, movement, page
from fieldpost.house_rules.reinforcements import bring_in
from fieldpost.referee.board import Board
from fieldpost.referee.rules import Rules
from fieldpost.referee.units import UnitType
from fieldpost.refusal import Refusal

NEUTRAL = "Neutral"
LEANING = {"Axis": "Pro-Axis", "Allies": "Pro-Allied"}
VALUES = {
    "Afghanistan": 1,
    "Angola": 1,
    "Argentina-Chile": 1,
    "Eire": 1,
    "Mongolia": 1,
    "Mozambique": 1,
    "Northern South America": 1,
    "Peruvian Central": 1,
    "Saudi Arabia": 1,
    "Spain": 3,
    "Sweden": 2,
    "Switzerland": 1,
    "Turkey": 3,
}
"""In alphabetical order."""
BOSPORUS = {"Turkey", "Bulgaria-Romania"}


def is_untouched(game: Game, name: str) -> bool:
    """Neither attacked nor won over so far."""
    unowned = game.state.owners.get(name, NEUTRAL) == NEUTRAL and name not in game.state.contested
    return name in VALUES and unowned and not _has_army(game, name)


def raise_army(game: Game, name: str, power: str, hand: Hand) -> None:
    faces = game.roll(hand, VALUES[name])
    game.announce(f"{name} rolls {' '.join(map(str, faces))} for its army.")
    bring_in(game, power, {"inf": sum(faces)}, name)


def bring_into_play(rule: HouseRule) -> None:
    """By itself this lets nobody in: it only gives neutrals a value, and room for an owner."""
    rule.powers = (NEUTRAL,)
    rule.changes(_with_neutrals)
    rule.at(movement.entry_veto)(_keep_out)
    rule.at(movement.closed_skies)(_untouched)
    rule.at(economy.pays)(_has_an_owner)


def markers(game: Game) -> Iterator[page.Marker]:
    for name, value in VALUES.items():
        if is_untouched(game, name):
            text = f"Neutral, worth {value}. If attacked, it rolls {value}d6 for its infantry."
            yield page.Marker(name, "neutral", text, NEUTRAL, str(value))
        elif (owner := game.state.owners.get(name)) in (NEUTRAL, *LEANING.values()):
            text = f"An armed neutral, worth {value} to whoever conquers it."
            yield page.Marker(name, "neutral", text, owner, str(value))


def _has_army(game: Game, name: str) -> bool:
    return any(unit.power == NEUTRAL for unit in game.units_in(name))


def _with_neutrals(rules: Rules) -> Rules:
    if NEUTRAL in rules.side_of:
        return rules
    for side, power in {NEUTRAL: NEUTRAL, **LEANING}.items():
        rules = rules.with_power(power, side, after="UK")
    listed_as = {**rules.listed_as, **dict.fromkeys(LEANING.values(), NEUTRAL)}
    return replace(rules, board=_opened(rules.board), listed_as=listed_as)


@cache
def _opened(board: Board) -> Board:
    opened = {
        name: replace(board[name], impassable=False, owner=NEUTRAL, value=value)
        for name, value in VALUES.items()
    }
    return replace(board, spaces={**board.spaces, **opened})


def _untouched(game: Game) -> Iterator[str]:
    return (name for name in VALUES if is_untouched(game, name))


def _has_an_owner(game: Game, space: str) -> bool:
    return game.state.owners.get(space) not in (NEUTRAL, *LEANING.values())


def _keep_out(game: Game, traits: UnitType, here: str, there: str) -> Refusal | None:
    if is_untouched(game, there) and "neutral-forces" not in game.rules.house:
        return Refusal("movement-neutral", f"{there} is neutral: nothing enters or flies over it.")
    if is_untouched(game, here):
        return Refusal("movement-neutral", f"Nothing passes through or over neutral {here}.")
    bridged = "turkey-land-bridge" in game.rules.house
    if traits.domain == "land" and {here, there} == BOSPORUS and not bridged:
        return Refusal("movement-terrain", "Land units cross the Bosporus only by transport.")
    return None
