"""The Revised game between the two demo accounts, with Germany to move."""

from uuid import uuid4

from fieldpost.club.games import play
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.members.models import Member

BIDS = """
Bid Germany:
  1 inf in Libya
  1 inf in Ukraine S.S.R.
Bid Japan:
  1 inf in French Indochina
Done
"""

# The dice are real, so nothing after the battle depends on how it went.
SOVIET_TURN = """
Purchases: 3 inf, 3 arm
Combat movement:
  3 inf, 1 arm from Archangel to West Russia
  3 inf, 1 art, 2 arm from Russia to West Russia
  3 inf from Karelia S.S.R. to West Russia
Combat:
  West Russia: fight
Non-combat moves:
  1 ftr from Karelia S.S.R. to Russia
  2 inf from Kazakh S.S.R. to Caucasus
  2 inf from Novosibirsk to Russia
  2 inf from Evenki National Okrug to Russia
  1 sub from SZ 4 to SZ 2
Placing:
  3 inf in Caucasus
  3 arm in Russia
Done
"""


def begin(axis: Member, allies: Member) -> Game:
    game = seating.open_game(
        axis,
        edition="revised",
        options=["ladder"],
        side="Axis",
        opponent=allies,
        chain_end=seating.reserved_chain(axis).end,
        words="",
    )
    seating.join(game.number, allies, "")
    for member, orders in ((axis, BIDS), (allies, SOVIET_TURN)):
        game.refresh_from_db()
        play.submit(game.number, member, orders, step=game.step, key=uuid4().hex)
    return game
