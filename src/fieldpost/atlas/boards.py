"""Whatever has a map: the referee's boards, and Allied's."""

from fieldpost.atlas.allied.fields import ALLIED, allied_board
from fieldpost.referee.board import Board, load_board


def board_of(name: str) -> Board:
    return allied_board() if name == ALLIED else load_board(name)
