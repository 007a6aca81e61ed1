"""Talks to 42's Filler referee. The strategy is in bot.py."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

# A row and a column, both from 0 at the top left.
Cell = tuple[int, int]


@dataclass
class Turn:
    """A board, and the piece to put on it."""

    rows: int
    cols: int
    mine: set[Cell]
    theirs: set[Cell]
    free: set[Cell]
    piece: set[Cell]  # Counted from the top-left corner of the piece's box.


def find(marks: str, picture: list[str]) -> set[Cell]:
    """Return the cells of a picture that show one of the marks."""
    return {
        (row, col)
        for row, line in enumerate(picture)
        for col, mark in enumerate(line)
        if mark in marks
    }


def size(heading: str) -> tuple[int, int]:
    """Return the rows and columns of "Plateau 15 17:" or "Piece 2 3:"."""
    _, rows, cols = heading.strip(":\r\n").split()
    return int(rows), int(cols)


def draw(shape: str, cells: Iterable[Cell], *extras: object) -> None:
    """Draw in a replay: a "mark" or a "path", or on one cell a "label" or "heat"."""
    places = (f"{row} {col}" for row, col in cells)
    print(f"@{shape}", *places, *extras, file=sys.stderr)


def play(choose: Callable[[Turn], Cell | None]) -> None:
    """Answer each turn with the move that `choose` gives, until the input ends."""
    # Lower case marks the last piece that was placed.
    first = sys.stdin.readline().startswith("$$$ exec p1")
    mine, theirs = ("Oo", "Xx") if first else ("Xx", "Oo")

    while heading := sys.stdin.readline():
        rows, cols = size(heading)
        sys.stdin.readline()  # The numbers of the columns.
        board = [sys.stdin.readline()[4:] for _ in range(rows)]  # After "007 ".
        height, _ = size(sys.stdin.readline())
        piece = [sys.stdin.readline() for _ in range(height)]
        turn = Turn(
            rows=rows,
            cols=cols,
            mine=find(mine, board),
            theirs=find(theirs, board),
            free=find(".", board),
            piece=find("*", piece),
        )
        # The referee waits for an answer even if the piece fits nowhere.
        row, col = choose(turn) or (0, 0)
        sys.stdout.write(f"{row} {col}\n")
        sys.stdout.flush()  # Or the answer would wait in Python's buffer.
