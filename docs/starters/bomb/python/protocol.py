"""Talks to the Bomb server. The strategy is in bot.py."""

import os
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TextIO

# x counts to the right and y down, both from 0.
Cell = tuple[int, int]


@dataclass
class State:
    """What the server tells us in one tick."""

    me: Cell = (0, 0)
    others: list[Cell] = field(default_factory=list)
    bombs: dict[Cell, int] = field(default_factory=dict)  # Fuses count from 5 to 1.
    rows: list[str] = field(default_factory=list)

    def tile(self, cell: Cell) -> str:
        """Return "." for floor, "#" for a stone, and "+" for a wall or the outside."""
        x, y = cell
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])
        return self.rows[y][x] if inside else "+"


def read_states(server: TextIO) -> Iterator[State]:
    """Yield each state. DEAD and ENDOFROUND need no answer, so they are skipped."""
    state, section = State(), ""
    for line in server:
        match line.replace(",", " ").split():
            case ["PLAYERS" | "BOMBS" | "MAP" as heading]:
                section = heading
            case ["ENDMAP"]:
                yield state
                state, section = State(), ""
            case ["X", x]:
                state.me = (int(x), state.me[1])
            case ["Y", y]:
                state.me = (state.me[0], int(y))
            case [_, x, y] if section == "PLAYERS":
                state.others.append((int(x), int(y)))
            case [x, y, fuse] if section == "BOMBS":
                state.bombs[int(x), int(y)] = int(fuse)
            case [row] if section == "MAP":
                state.rows.append(row)


def connect() -> tuple[TextIO, TextIO]:
    """Use TCP if the server gave us a port, and otherwise stdin and stdout."""
    if "BOMB_PORT" not in os.environ:
        return sys.stdin, sys.stdout
    host = os.environ.get("BOMB_HOST", "127.0.0.1")
    server = socket.create_connection((host, int(os.environ["BOMB_PORT"])))
    return server.makefile("r"), server.makefile("w")


def draw(shape: str, cells: Iterable[Cell], *extras: object) -> None:
    """Draw in a replay: a "mark" or a "path", or on one cell a "label" or "heat"."""
    places = (f"{x} {y}" for x, y in cells)
    print(f"@{shape}", *places, *extras, file=sys.stderr)


def play(name: str, choose: Callable[[State], str]) -> None:
    """Answer each state with the command that `choose` gives, until the server ends."""
    incoming, outgoing = connect()
    with suppress(ConnectionError):
        # Without the flush, a line would wait in Python's buffer.
        print("NAME", name, file=outgoing, flush=True)
        for state in read_states(incoming):
            print(choose(state), file=outgoing, flush=True)
