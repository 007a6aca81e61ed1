#!/usr/bin/env python3
"""A Bomb bot to start from. To debug it, print with file=sys.stderr."""

import random

from protocol import Cell, State, play

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
REACH = 2  # The cells that a blast goes in each direction.
ESCAPE_STEPS = 4  # The moves that we get after laying a bomb.


def neighbours(cell: Cell) -> dict[str, Cell]:
    """Return the cell that each move leads to."""
    return {move: (cell[0] + dx, cell[1] + dy) for move, (dx, dy) in STEPS.items()}


def is_open(state: State, cell: Cell) -> bool:
    """Tell whether we can step onto a cell."""
    taken = cell in state.bombs or cell in state.others
    return state.tile(cell) == "." and not taken


def blast(state: State, bomb: Cell) -> set[Cell]:
    """Return the cells that a bomb will burn."""
    cells = {bomb}
    for dx, dy in STEPS.values():
        for distance in range(1, REACH + 1):
            cell = (bomb[0] + dx * distance, bomb[1] + dy * distance)
            if state.tile(cell) != ".":
                break
            cells.add(cell)
    return cells


def escape(state: State, danger: set[Cell]) -> str | None:
    """Return the first move of the shortest way out of danger, if there is one."""
    first_move = {state.me: ""}  # For each cell that we have reached.
    for _ in range(ESCAPE_STEPS):
        for here, first in list(first_move.items()):
            for move, cell in neighbours(here).items():
                if is_open(state, cell):
                    first_move.setdefault(cell, first or move)
                    if cell not in danger:
                        return first_move[cell]
    return None


def choose(state: State) -> str:
    """Flee, or else bomb a stone, or else wander. This is the part to improve."""
    danger = {cell for bomb in state.bombs for cell in blast(state, bomb)}
    if state.me in danger:
        return escape(state, danger) or "WAIT"

    around = neighbours(state.me)
    by_a_stone = any(state.tile(cell) == "#" for cell in around.values())
    if by_a_stone and not state.bombs and escape(state, blast(state, state.me)):
        return "BOMB"

    safe = [
        move
        for move, cell in around.items()
        if is_open(state, cell) and cell not in danger
    ]
    return random.choice(safe) if safe else "WAIT"


if __name__ == "__main__":
    random.seed(1)  # So that the server's --seed repeats a game.
    play("Starter", choose)
