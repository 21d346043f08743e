"""Groups of powers and territories that several rules speak of."""

from fieldpost.referee.game import Game

MAJOR_POWERS = ("Germany", "USSR", "Japan", "UK", "Italy", "USA")
WESTERN_ALLIES = ("UK", "USA")

AFRICA = frozenset(
    (
        "Morocco-Algeria",
        "Libya",
        "Egypt",
        "Anglo-Egypt Sudan",
        "Italian Africa",
        "French West Africa",
        "French Equatorial Africa",
        "Belgian Congo",
        "Rhodesia",
        "Union of South Africa",
        "French Madagascar",
        "Angola",
        "Mozambique",
    )
)
"""The last two are neutral, and count only where neutrals can be taken."""


def territories_of(game: Game, power: str) -> list[str]:
    owners = game.state.owners
    return [name for name in owners if owners[name] == power and not game.board[name].sea]
