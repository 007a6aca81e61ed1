#!/usr/bin/env python3
"""A Filler bot to start from. To debug it, print with file=sys.stderr."""

from protocol import Cell, Turn, play


def is_legal(turn: Turn, corner: Cell) -> bool:
    """Tell whether the piece covers one cell of ours, and otherwise only free cells."""
    overlap = 0
    for row, col in turn.piece:
        cell = (corner[0] + row, corner[1] + col)
        if cell not in turn.free:
            overlap += 1
            if cell not in turn.mine or overlap > 1:
                return False
    return overlap == 1


def legal_moves(turn: Turn) -> list[Cell]:
    """List the places for the corner of the piece's box. They may be negative."""
    corners = {
        (row - piece_row, col - piece_col)
        for row, col in turn.mine
        for piece_row, piece_col in turn.piece
    }
    return sorted(corner for corner in corners if is_legal(turn, corner))


def choose(turn: Turn) -> Cell | None:
    """Pick a move. This is the part to improve."""
    moves = legal_moves(turn)
    if not moves:
        return None
    return moves[0]


if __name__ == "__main__":
    play(choose)
