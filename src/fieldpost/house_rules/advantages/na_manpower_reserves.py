from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, Memory, economy, page
from fieldpost.house_rules.advantages.advantage import advantage

CHEAP, DEAR = 2, 4

RULE = advantage(
    "na-manpower-reserves",
    7,
    "Manpower reserves",
    f"Once a game, infantry costs {CHEAP} for a turn. In all later turns it costs {DEAR}.",
    "Factories build no more than usual.",
)
CALLED_UP = Memory[dict[str, int]]("na-manpower-reserves", dict[str, int], {})
"""The round in which each power did so."""


@RULE.order(DECLARE, "manpower reserves", "manpower reserve", label="Call up the manpower reserves")
def call_up(game: Game) -> None:
    RULE.require_held(game)
    game.require_capital("buy")
    if game.mover in (called_up := CALLED_UP.of(game)):
        raise RULE.refusal(f"{game.mover} has called up its reserves already.")
    CALLED_UP.set(game, {**called_up, game.mover: game.state.round})
    game.announce(f"{game.mover} calls up its reserves: infantry costs {CHEAP} this turn.")


@RULE.at(economy.unit_price)
def price(game: Game, kind: str, usual: int) -> int:
    if kind != "inf" or not (then := CALLED_UP.of(game).get(game.mover)):
        return usual
    return CHEAP if then == game.state.round else DEAR


@RULE.at(page.status)
def _status(game: Game) -> Iterator[str]:
    for power, then in CALLED_UP.of(game).items():
        yield f"{power} called up its reserves in round {then}. Later infantry costs {DEAR}."
