"""What the two bidding systems share."""

from fieldpost.referee.game import Game
from fieldpost.referee.house.rule import Setting

BID_VALUE = Setting(
    "Bid value", "[0-9]{1,3}", "6", "The number that won the auction.", bid_for="Axis"
)
ORDINARY_BIDS = ("axis-bid", "allies-bid")


def bid_value(game: Game) -> int:
    return int(BID_VALUE.of(game.rules))
