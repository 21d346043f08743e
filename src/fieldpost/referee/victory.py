"""Winning by victory cities."""

from fieldpost.referee.game import Game
from fieldpost.referee.rules import Victory


def by_cities(needed: int) -> Victory:
    def verdict(game: Game) -> tuple[str, str] | None:
        for side in game.rules.sides if game.ends_round() else ():
            if (held := len(game.cities(side))) >= needed:
                return side, f"with {held} victory cities"
        return None

    def standings(game: Game) -> list[str]:
        held = ", ".join(f"{side} {len(game.cities(side))}" for side in game.rules.sides)
        return [f"Victory cities: {held}. A side wins by holding {needed} when a round ends."]

    return Victory(standings=standings, after_turn=verdict, cities=needed)
