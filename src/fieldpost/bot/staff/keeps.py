"""Capitals, factories and victory cities, and how many defenders each must keep."""

from collections.abc import Collection, Sequence

from fieldpost.bot.staff.forces import Piece, guess, piece_of
from fieldpost.bot.staff.survey import Survey
from fieldpost.referee.factories import cannot_found_factory, has_factory
from fieldpost.referee.units import Unit

CAPITAL_RISK, OTHER_RISK = 0.1, 0.35
"""The chance of losing one that the staff puts up with."""


def keeps(survey: Survey) -> list[str]:
    """Those of the mover's side that are under threat, the dearest first."""
    game, own = survey.game, survey.game.board.capitals.get(survey.game.mover, "")
    # With the capital at stake, no troops are spared for the others.
    thorough = survey.temper.looks_ahead and not is_besieged(survey, own)
    site = building_site(survey)

    def matters(name: str) -> bool:
        space = game.board[name]
        city = space.city and game.rules.victory.cities
        return space.capital or bool(thorough and (city or name == site or has_factory(game, name)))

    names = [
        name for name in survey.friendly_land if matters(name) and survey.threats.against(name)
    ]
    return sorted(names, key=lambda name: (name != own, -survey.worth(name)))


def factory_sites(survey: Survey) -> list[str]:
    """Safe places for a new factory, the best first."""
    game, front = survey.game, survey.to_the_front
    sites = [
        name
        for name in survey.friendly_land
        if game.held_all_turn(name) and not cannot_found_factory(game, name)
        if is_safe(survey, name, survey.garrison(name)) and survey.peril(name) < 0.3
    ]
    return sorted(
        sites, key=lambda t: (t not in front, game.board[t].value * (front.get(t, 0) - 8))
    )


def building_site(survey: Survey) -> str | None:
    """Where a factory that has been bought is to stand."""
    game = survey.game
    bought = map(game.movers_type, game.state.reserves.get(game.mover, {}))
    return next(iter(factory_sites(survey)), None) if any(t.factory for t in bought) else None


def is_besieged(survey: Survey, name: str) -> bool:
    return name in survey.besieged and survey.besieged[name] > survey.worth(name)


def danger(
    survey: Survey, name: str, defenders: Sequence[Piece], spent: Collection[str] = ()
) -> float:
    capital = survey.game.board[name].capital
    return guess(survey.threats.against(name, spent, all_out=capital), defenders).chance


def is_safe(
    survey: Survey, name: str, defenders: Sequence[Piece], spent: Collection[str] = ()
) -> bool:
    most = CAPITAL_RISK if survey.game.board[name].capital else OTHER_RISK
    return danger(survey, name, defenders, spent) <= most


def recruits_for(survey: Survey, name: str) -> list[Piece]:
    """The units bought in this turn that could be placed there."""
    game = survey.game
    bought = [
        piece_of(traits)
        for kind, count in game.state.reserves.get(game.mover, {}).items()
        if (traits := game.movers_type(kind)).fights and traits.domain != "sea"
        for _ in range(count)
    ]
    return bought[: survey.outputs.get(name, 0)]


def defenders_needed(
    survey: Survey,
    name: str,
    standing: Sequence[Piece],
    candidates: Sequence[Unit],
    spent: Collection[str] = (),
) -> list[Unit]:
    """The first of the candidates that make it safe. Only a capital is held against the odds."""
    pieces = survey.pieces(candidates)
    if not is_safe(survey, name, [*standing, *pieces], spent):
        hopeless = danger(survey, name, [*standing, *pieces], spent) > 0.5
        return [] if hopeless and not survey.game.board[name].capital else list(candidates)
    fewest, enough = -1, len(pieces)
    while enough - fewest > 1:
        middle = (fewest + enough) // 2
        if is_safe(survey, name, [*standing, *pieces[:middle]], spent):
            enough = middle
        else:
            fewest = middle
    return list(candidates[:enough])
