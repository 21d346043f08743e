"""Capitals, factories and victory cities, and how many defenders each must keep."""

from collections.abc import Sequence

from fieldpost.bot.staff.forces import Piece, guess, piece_of
from fieldpost.bot.staff.survey import CAPITAL, CITY, Survey
from fieldpost.referee.factories import production_limits
from fieldpost.referee.units import Unit

CAPITAL_RISK, OTHER_RISK = 0.06, 0.3
"""The chance of losing one that the staff puts up with."""


def keeps(survey: Survey) -> list[str]:
    """Those of the mover's side that are under threat, the dearest first."""
    least = CITY if survey.temper.looks_ahead else CAPITAL
    names = [
        t for t in survey.friendly_land if survey.worth(t) > least and survey.threats.against(t)
    ]
    own = survey.game.board.capitals.get(survey.game.mover)
    return sorted(names, key=lambda name: (name != own, -survey.worth(name)))


def danger(survey: Survey, name: str, defenders: Sequence[Piece]) -> float:
    capital = survey.game.board[name].capital
    return guess(survey.threats.against(name, all_out=capital), defenders).chance


def is_safe(survey: Survey, name: str, defenders: Sequence[Piece]) -> bool:
    most = CAPITAL_RISK if survey.game.board[name].capital else OTHER_RISK
    return danger(survey, name, defenders) <= most


def recruits_for(survey: Survey, name: str) -> list[Piece]:
    """The units bought in this turn that could be placed there."""
    game = survey.game
    bought = [
        piece_of(traits)
        for kind, count in game.state.reserves.get(game.mover, {}).items()
        if (traits := game.movers_type(kind)).fights and traits.domain != "sea"
        for _ in range(count)
    ]
    return bought[: production_limits(game).get(name, 0)]


def defenders_needed(
    survey: Survey, name: str, standing: Sequence[Piece], candidates: Sequence[Unit]
) -> list[Unit]:
    """The first of the candidates that make it safe. Only a capital is held against the odds."""
    pieces = survey.pieces(candidates)
    if not is_safe(survey, name, [*standing, *pieces]):
        hopeless = danger(survey, name, [*standing, *pieces]) > 0.5
        return [] if hopeless and not survey.game.board[name].capital else list(candidates)
    fewest, enough = -1, len(pieces)
    while enough - fewest > 1:
        middle = (fewest + enough) // 2
        if is_safe(survey, name, [*standing, *pieces[:middle]]):
            enough = middle
        else:
            fewest = middle
    return list(candidates[:enough])


def guards(survey: Survey) -> dict[int, str]:
    """The mover's troops that stay where they are, each with its keep."""
    game, kept = survey.game, dict[int, str]()
    for name in keeps(survey):
        troops = [
            unit
            for unit in game.own_in(name)
            if game.type_of(unit).domain == "land" and game.type_of(unit).fights
        ]
        troops.sort(key=lambda unit: game.type_of(unit).cost)
        standing = survey.garrison(name, {unit.id for unit in troops}) + recruits_for(survey, name)
        kept |= {unit.id: name for unit in defenders_needed(survey, name, standing, troops)}
    return kept
