"""Territories that both sides have units in, and nobody owns."""

from collections import Counter
from collections.abc import Iterator

from fieldpost.house_rules import Game, page
from fieldpost.referee.battle.capture import capture
from fieldpost.referee.state import Phase


def holders(game: Game, territory: str) -> dict[str, str]:
    """For each side that has units there, its power with the dearest."""
    worth: Counter[str] = Counter()
    for unit in game.garrison_of(territory):
        worth[unit.power] += game.type_of(unit).cost
    powers = sorted(filter(worth.get, reversed(game.rules.powers)), key=worth.__getitem__)
    return {game.rules.side_of[power]: power for power in powers}


def contest(game: Game, territory: str) -> None:
    del game.state.owners[territory]
    game.state.contested += (territory,)
    game.announce(f"{territory} is contested: both sides are in it, and nobody owns it.")


def settle(game: Game, phase: Phase) -> None:
    """A side that is left alone takes control, once any battle there has been fought."""
    for territory in game.state.contested:
        alone = list(holders(game, territory).values())
        if len(alone) == 1 and not any(one.space == territory for one in game.turn.engagements):
            capture(game, territory, alone[0])


def markers(game: Game) -> Iterator[page.Marker]:
    text = (
        "Contested: it pays nobody and builds nothing. Either side may enter, leave or attack, "
        "but not pass through. A side that is left alone takes it."
    )
    return (page.Marker(territory, "contested", text) for territory in game.state.contested)
