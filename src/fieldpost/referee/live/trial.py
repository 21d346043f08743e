"""Combat moves that are only being thought about."""

from fieldpost.referee.game import Game
from fieldpost.referee.notation.body import BodyReader
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import Move
from fieldpost.referee.play import apply
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

MOST_MOVES = 12


def after_moves(game: Game, text: str) -> Game:
    """The game as an offer's orders would leave it. Moves roll no die and consult nobody."""
    if game.state.phase is not Phase.COMBAT_MOVEMENT:
        raise Refusal("phase", f"Attacks are tried in combat movement, not {game.state.phase}.")
    lines = list(BodyReader(game.rules, game.state.phase, None).read(clean_lines(text)))
    if not 0 < len(lines) <= MOST_MOVES:
        raise Unreadable("order", f"Try from 1 to {MOST_MOVES} moves at a time.")
    for line in lines:
        if isinstance(line.item, Refusal):
            raise line.item
        if not isinstance(line.item, Move):
            raise Unreadable("order", "Only moves can be tried.", line=line.number)
        game = apply(game, line.item)
    return game
